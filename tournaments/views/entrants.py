from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from tournaments.engine.joining import may_reenter
from tournaments.forms.entrants import EntrantForm
from tournaments.models import Role, Tournament
from tournaments.queries.snapshot import snapshot_of
from tournaments.services import entrants, latecomers
from tournaments.views.access import organiser, tournament_view
from tournaments.views.pages import posted, refusals, tournament_page

CHANGES: dict[str, Callable[..., object]] = {
    "remove": entrants.remove_entrant,
    "withdraw": latecomers.withdraw,
    "reinstate": latecomers.reinstate,
    "reenter": entrants.reenter,
}


@tournament_view(Role.ORGANISER)
def entrant_list(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = EntrantForm(posted(request), size=tournament.entrant_size)
    if form.is_valid():
        with refusals(form):
            entrants.enter(tournament, [form.lineup()], by=organiser(request))
            return redirect("tournaments:entrants", tournament.slug)
    snapshot = snapshot_of(tournament)
    context = {
        "form": form,
        "snapshot": snapshot,
        "beaten": may_reenter(snapshot.fields[-1]),
        "alone": snapshot.alone(tournament.entrant_size),
        "players": tournament.club.players.all(),
    }
    return tournament_page(request, tournament, "tournaments/entrants.html", context)


@require_POST
@tournament_view(Role.ORGANISER)
def change(request: HttpRequest, tournament: Tournament, number: int, change: str) -> HttpResponse:
    if change not in CHANGES:
        raise Http404
    with refusals(request):
        CHANGES[change](get_object_or_404(tournament.entrants, number=number), by=organiser(request))
    return redirect("tournaments:entrants", tournament.slug)
