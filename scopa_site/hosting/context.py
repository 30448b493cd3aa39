from django.conf import settings
from django.http import HttpRequest


def club_sign_up(request: HttpRequest) -> dict[str, bool]:
    return {"club_sign_up": settings.CLUB_SIGN_UP}
