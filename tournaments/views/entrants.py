from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from tournaments.forms.entrants import EntrantForm
from tournaments.models import Role, Tournament
from tournaments.queries.snapshot import snapshot_of
from tournaments.services import entrants
from tournaments.views.access import organiser, tournament_view
from tournaments.views.pages import posted, refusals, tournament_page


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
        "alone": snapshot.alone(tournament.entrant_size),
        "players": tournament.club.players.all(),
    }
    return tournament_page(request, tournament, "tournaments/entrants.html", context)


@require_POST
@tournament_view(Role.ORGANISER)
def remove(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    with refusals(request):
        entrants.remove_entrant(get_object_or_404(tournament.entrants, number=number), by=organiser(request))
    return redirect("tournaments:entrants", tournament.slug)
