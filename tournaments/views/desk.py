"""The desk: the one next thing to do, and the draws."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from scoring.engine.errors import Refusal
from scoring.links import shareable
from scoring.sentences import sentence
from tournaments.engine.by_hand import repeats
from tournaments.engine.stages import field_of
from tournaments.explanations import repetition
from tournaments.models import Role, Tournament
from tournaments.permissions import role_in
from tournaments.queries.play import started
from tournaments.queries.showing import show_turns
from tournaments.queries.snapshot import Snapshot, snapshot_of
from tournaments.services import draws
from tournaments.views.access import organiser, tournament_view
from tournaments.views.pages import Context, live_page, number_in, refusals, tournament_page
from tournaments.views.public import turns_context


@require_safe
@tournament_view(Role.HELPER)
def desk(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    def context() -> Context:
        snapshot = snapshot_of(tournament)
        upcoming = None if snapshot.drafts or snapshot.open_cards else snapshot.upcoming
        return {
            **turns_context(request, tournament),
            "desk": True,
            "organises": role_in(request.user, tournament.club_id) >= Role.ORGANISER,
            "drafts": show_turns(snapshot, [turn.number for turn in snapshot.drafts], {}),
            "warnings": warnings(snapshot),
            "obstacle": sentence(upcoming) if isinstance(upcoming, Refusal) else "",
            "upcoming": upcoming,
            "public_url": shareable(request, tournament.get_absolute_url()),
        }

    versions = tournament.version, tournament.live_version
    return live_page(request, tournament, "tournaments/_desk.html", context, versions=versions, shared=False)


def warnings(snapshot: Snapshot) -> list[str]:
    """What a draft repeats, or a published turn that was changed by hand."""
    state = snapshot.state
    if not (snapshot.drafts or (snapshot.open_cards and state.turns[-1].by_hand)):
        return []
    return [repetition(repeat, state) for repeat in repeats(field_of(state, state.current_stage))]


@require_POST
@tournament_view(Role.ORGANISER)
def draw(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with refusals(request):
        draws.draw_next_turn(
            tournament, after_turn=number_in(request.POST, "last_turn"), by=organiser(request)
        )
    return redirect("tournaments:desk", tournament.slug)


@require_POST
@tournament_view(Role.ORGANISER)
def publish(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with refusals(request):
        draws.publish(tournament, last_turn=number_in(request.POST, "last_turn"), by=organiser(request))
    return redirect("tournaments:desk", tournament.slug)


@tournament_view(Role.ORGANISER)
def take_back(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        with refusals(request):
            draws.take_back(tournament, last_turn=number_in(request.POST, "last_turn"), by=organiser(request))
        return redirect("tournaments:desk", tournament.slug)
    snapshot = snapshot_of(tournament)
    numbers = draws.last_draw(snapshot)
    cards = [card for card in snapshot.cards if card.turn in numbers]
    context = {
        "snapshot": snapshot,
        "numbers": numbers,
        "cards": cards,
        "blocking": started(tournament, cards),
    }
    return tournament_page(request, tournament, "tournaments/take_back.html", context)
