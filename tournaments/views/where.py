"""“Where do I sit?”: a phone remembers its player, for all of a club's tournaments."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from tournaments.models import Player, Role, Tournament
from tournaments.queries.seating import by_name, entries, matching
from tournaments.queries.snapshot import snapshot_of
from tournaments.views.access import tournament_view
from tournaments.views.pages import Context, live_page, number_in, tournament_page
from tournaments.views.paths import path_context

#: The longest that browsers keep a cookie. Every visit starts it afresh.
REMEMBERED = timedelta(days=400)
MOST_FOUND = 100


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@tournament_view(Role.VISITOR)
def where(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    cookie = f"player-{tournament.club_id}"
    players = tournament.club.players.all()
    player: Player | None = None
    response: HttpResponse
    if request.method == "POST":
        response = redirect("tournaments:where", tournament.slug)
        if "player" in request.POST:
            entered = [entered.pk for entered in entries(snapshot_of(tournament))]
            chosen = number_in(request.POST, "player")
            player = get_object_or_404(players, pk=chosen if chosen in entered else 0)
        else:
            response.delete_cookie(cookie)
    else:
        player = players.filter(pk=request.get_signed_cookie(cookie, default=None) or 0).first()
        response = own_page(request, tournament, player) if player else search(request, tournament)
    if player and "X-Stamp" not in request.headers:
        response.set_signed_cookie(cookie, str(player.pk), max_age=REMEMBERED, httponly=True, samesite="Lax")
    return response


def search(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if "X-Stamp" in request.headers:  # the player was forgotten while their page was open
        return HttpResponseClientRefresh()
    typed = request.GET.get("q", "")[:100]
    found = matching(by_name(snapshot_of(tournament)), typed)
    context = {"typed": typed, "found": found[:MOST_FOUND], "more": len(found) > MOST_FOUND}
    return tournament_page(request, tournament, "tournaments/who.html", context)


def own_page(request: HttpRequest, tournament: Tournament, player: Player) -> HttpResponse:
    def context() -> Context:
        sitter = next((s for s in by_name(snapshot_of(tournament)) if s.player == player), None)
        path = path_context(tournament, str(sitter.entrant.number)) if sitter else {}
        return {"player": player, "sitter": sitter, **path, "own_clock": bool(sitter and sitter.card)}

    versions = tournament.version, tournament.live_version, player.pk, player.name
    return live_page(
        request,
        tournament,
        "tournaments/_where.html",
        context,
        versions=versions,
        page="tournaments/where.html",
    )
