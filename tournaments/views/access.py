"""Decorators that find a view's club or tournament, say who may come in, and set the club's time zone."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, cast

from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from scoring import quick
from tournaments.models import Club, Role, Tournament
from tournaments.permissions import require

View = Callable[..., HttpResponse]
WITH_ITS_CLUB = (
    "SELECT * FROM tournaments_tournament t JOIN tournaments_club c ON c.id = t.club_id WHERE t.slug = %s"
)


def guarded(rows: QuerySet[Any], club_field: str, role: Role) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
            found = get_object_or_404(rows, slug=slug)
            with timezone.override(getattr(found, "club", found).time_zone):
                return admitted(request, found, **arguments)

        def admitted(request: HttpRequest, found: Club | Tournament, **arguments: Any) -> HttpResponse:
            if role == Role.VISITOR:
                return view(request, found, **arguments)
            if not request.user.is_authenticated:
                return to_sign_in(request)
            require(request.user, getattr(found, club_field), role)
            response = view(request, found, **arguments)
            add_never_cache_headers(response)  # the desk's pages hold score links
            return response

        checked.role = role  # type: ignore[attr-defined]
        return checked

    return decorate


def to_sign_in(request: HttpRequest) -> HttpResponse:
    if request.headers.get("HX-Request"):  # a fragment must not be filled with the sign-in page
        return HttpResponse(status=401, headers={"HX-Refresh": "true"})
    return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")


def club_view(role: Role) -> Callable[[View], View]:
    return guarded(Club.objects.all(), "pk", role)


def tournament_view(role: Role) -> Callable[[View], View]:
    return guarded(Tournament.objects.select_related("club"), "club_id", role)


def live_view(view: View) -> View:
    """`tournament_view(Role.VISITOR)` for what a hall polls. The view must not change its tournament."""

    @wraps(view)
    def found(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
        row = quick.row(WITH_ITS_CLUB, slug)
        if row is None:
            raise Http404
        return view(request, stored_as(slug, row), **arguments)

    found.role = Role.VISITOR  # type: ignore[attr-defined]
    return found


@lru_cache(maxsize=64)
def stored_as(slug: str, row: tuple[object, ...]) -> Tournament:
    """Built again only when a column of the tournament or of its club has changed."""
    return get_object_or_404(Tournament.objects.select_related("club"), slug=slug)


def organiser(request: HttpRequest) -> User:
    """Whoever a guard above has let in."""
    return cast(User, request.user)
