"""The public address, from which the HTTPS settings follow."""

import re

from django.core.exceptions import ImproperlyConfigured

ADDRESS = re.compile(r"https://[a-z0-9.-]+(:[0-9]{1,5})?")


def origin(url: str) -> str:
    """As a browser writes it in its Origin header."""
    plain = url.strip().lower().removesuffix("/").removesuffix(":443")
    if url and not ADDRESS.fullmatch(plain):
        raise ImproperlyConfigured("SCOPA_URL must look like https://scopa.example.org, with no path.")
    return plain
