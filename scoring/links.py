"""Links that another phone can open."""

from ipaddress import IPv4Address

import ifaddr
import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString, mark_safe

LOOPBACK = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")
VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "virtual",
    "vmware",
    "vmnet",
    "tun",
    "tailscale",
    "hyper-v",
)


def wifi_addresses() -> list[str]:
    """This computer's addresses, the likeliest to be the hall's Wi-Fi first."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = any(word in adapter.nice_name.lower() for word in VIRTUAL)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not address.is_loopback and not address.is_link_local:
                found.append((virtual, not str(address).startswith("192.168."), str(address)))
    return [address for *_, address in sorted(found)]


def shareable(request: HttpRequest, path: str) -> str:
    """The organiser's own browser says localhost, which means nothing to a phone."""
    domain, port = split_domain_port(request.get_host())
    if settings.SERVES_WIFI and domain in LOOPBACK and (addresses := wifi_addresses()):
        return f"http://{addresses[0]}{':' if port else ''}{port}{path}"
    return request.build_absolute_uri(path)


def qr_svg(url: str) -> SafeString:
    code = segno.make_qr(url, error="m")
    return mark_safe(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr", lineclass=None))
