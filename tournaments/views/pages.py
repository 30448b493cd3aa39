"""What the views share: a tournament's frame, pages that refresh themselves, and refusals."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from hashlib import blake2b
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib import messages
from django.core.cache import cache
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.cache import patch_vary_headers
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from scoring.engine.errors import Refusal
from scoring.sentences import sentence
from tournaments.engine.formats import format_of
from tournaments.models import Club, Role, Tournament
from tournaments.permissions import role_in
from tournaments.queries.snapshot import snapshot_of

Context = Mapping[str, Any]


def club_page(request: HttpRequest, club: Club, template: str, context: Context) -> HttpResponse:
    frame = {"club": club, "role": role_in(request.user, club.pk), "Role": dict(Role.__members__)}
    with timezone.override(club.time_zone):  # a page reached by a token has passed no guard
        return render(request, template, {**frame, **context})


def tournament_page(
    request: HttpRequest, tournament: Tournament, template: str, context: Context
) -> HttpResponse:
    stages = snapshot_of(tournament).state.stages
    frame = {
        "tournament": tournament,
        "stages": stages,
        "has_bracket": any(format_of(s).bracket for s in stages),
    }
    return club_page(request, tournament.club, template, {**frame, **context})


def live_page(
    request: HttpRequest,
    tournament: Tournament,
    fragment: str,
    context: Callable[[], Context],
    *,
    versions: tuple[object, ...],
    page: str = "tournaments/live.html",
    shared: bool = True,
) -> HttpResponse:
    """A page around a fragment that polls. A `shared` fragment is the same for everyone, and is cached."""
    zone = tournament.club.time_zone
    today = timezone.localdate(timezone=ZoneInfo(zone))  # what is overdue changes at midnight
    facts = settings.RELEASE, get_language(), request.get_full_path(), zone, today, *versions
    stamp = blake2b(repr(facts).encode(), digest_size=10).hexdigest()

    @timezone.override(zone)
    def draw() -> str:
        frame = {"request": request, "tournament": tournament, "stamp": stamp, "fragment": fragment}
        frame["clock"] = snapshot_of(tournament).clock
        return render_to_string("tournaments/_live.html", {**frame, **context()}, None if shared else request)

    if request.headers.get("X-Stamp") == stamp:
        response = HttpResponse(status=204)
    else:
        html = mark_safe(cache.get_or_set(stamp, draw) if shared else draw())
        polled = request.headers.get("HX-Request")
        response = (
            HttpResponse(html) if polled else tournament_page(request, tournament, page, {"live": html})
        )
    patch_vary_headers(response, ["HX-Request", "X-Stamp"])
    return response


def number_in(data: QueryDict, name: str, default: int | None = None) -> int:
    """A number that one of our own links or hidden fields carries."""
    text = data.get(name, "")
    if text.isdecimal() and len(text) < 10:
        return int(text)
    if text or default is None:
        raise Http404
    return default


@contextmanager
def refusals(shown_on: HttpRequest | BaseForm) -> Iterator[None]:
    """Show a service's refusal on the form, or on the next page, and carry on after the block."""
    try:
        yield
    except Refusal as refusal:
        if isinstance(shown_on, BaseForm):
            shown_on.add_error(None, sentence(refusal))
        else:
            messages.error(shown_on, sentence(refusal))


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None
