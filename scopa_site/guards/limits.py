from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from scopa_site.guards.rates import too_often
from scopa_site.guards.sizes import too_large


class Limits(MiddlewareMixin):
    """Listed before the forgery check, which is the first to read a form."""

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        if request.encoding:  # a charset of the sender's choosing can spell text that cannot be stored
            request.encoding = "utf-8"
        if request.method != "POST" or request.resolver_match is None:
            return None
        route = request.resolver_match.view_name
        return too_large(request, route) or too_often(request, route)
