"""Italian or French suits. The choice is a cookie, which the table's scripts also read and set."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

COOKIE = "scopa_suits"
FRENCH = "french"


def uses_french_suits(request: HttpRequest) -> bool:
    return request.COOKIES.get(COOKIE) == FRENCH


@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    back = request.POST.get("next", "")
    ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    response = redirect(back if ours else "scoring:primiera")
    suits = FRENCH if request.POST.get("suits") == FRENCH else "italian"
    response.set_cookie(COOKIE, suits, max_age=timedelta(days=365), samesite="Lax")
    return response
