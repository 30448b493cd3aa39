"""One match at the desk: its score link, its result and its history."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.links import shareable
from tournaments.forms.results import ResultForm
from tournaments.models import Role, Tournament
from tournaments.permissions import require
from tournaments.queries.play import live_scores, play_of
from tournaments.queries.showing import show
from tournaments.queries.snapshot import snapshot_of
from tournaments.services import results
from tournaments.views.access import organiser, tournament_view
from tournaments.views.pages import number_in, posted, refusals, tournament_page

CHANGES = {"reopen": results.reopen, "clear": results.clear, "accept": results.accept_tally}


@tournament_view(Role.HELPER)
def match_page(request: HttpRequest, tournament: Tournament, id: int) -> HttpResponse:
    match = get_object_or_404(tournament.matches, pk=id)
    snapshot = snapshot_of(tournament)
    card = snapshot.card(id)
    if card is None or not card.published:
        raise Http404
    form = ResultForm(posted(request), card=card, rules=tournament.rules)
    if form.is_valid():
        with refusals(form):
            seen = form.cleaned_data["seen"]
            if card.done and card.result_id == seen:
                require(request.user, tournament.club_id, Role.ORGANISER)
            results.type_result(match, form.cleaned_data["result"], seen=seen, by=organiser(request))
            messages.success(request, _("Result saved: %(match)s.") % {"match": " – ".join(card.names)})
            return redirect("tournaments:desk", tournament.slug)
    context = {
        "form": form,
        "card": card,
        "shown": show(snapshot, card, live_scores(tournament)),
        "play": play_of(match),
        "score_url": shareable(request, match.score_url),
        "history": match.results.select_related("by").reverse(),
    }
    return tournament_page(request, tournament, "tournaments/match.html", context)


@require_POST
@tournament_view(Role.ORGANISER)
def change(request: HttpRequest, tournament: Tournament, id: int, change: str) -> HttpResponse:
    match = get_object_or_404(tournament.matches, pk=id)
    if change not in CHANGES:
        raise Http404
    with refusals(request):
        CHANGES[change](match, seen=number_in(request.POST, "seen", 0) or None, by=organiser(request))
    return redirect("tournaments:match", tournament.slug, id)
