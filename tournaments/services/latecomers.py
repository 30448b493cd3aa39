"""Fitting a draw that is already made to someone who joins or leaves."""

from django.contrib.auth.models import User
from django.db import transaction

from scoring.engine.errors import Refusal
from tournaments.engine.draws import next_turn
from tournaments.engine.formats import format_of
from tournaments.engine.joining import joining_turn, leaving_turn
from tournaments.engine.results import forfeited
from tournaments.engine.stages import check_field, field_of
from tournaments.models import Action, Entrant, Result, Tournament
from tournaments.queries.play import started
from tournaments.queries.snapshot import Card, Snapshot, load
from tournaments.services.locking import lock, record
from tournaments.services.settling import refit_seeding, settle
from tournaments.services.storing import (
    Blocked,
    cancel,
    move_entrants,
    remove_turns,
    store_result,
    store_turn,
)


def first_turn_for_newcomers(snapshot: Snapshot) -> int:
    if not snapshot.turns:
        return 1
    turn = joining_turn(field_of(snapshot.state, snapshot.state.current_stage), draft=bool(snapshot.drafts))
    if turn is None:
        raise Refusal("too-late-to-enter")
    return turn


def make_room(tournament: Tournament, turn: int) -> None:
    """Ends a write after which someone new plays from this turn."""
    snapshot = load(tournament)
    try:
        if turn <= snapshot.state.last_turn:
            snapshot = refit_seeding(tournament, snapshot, snapshot.state.current_stage)
            field = field_of(snapshot.state, snapshot.state.current_stage)
            check_field(field)
            format = format_of(field.stage)
            if format.schedule:
                turns = {fixture.match.key: fixture.turn for fixture in format.schedule(field).fixtures}
                cards = (card for card in snapshot.cards if card.stage == field.number)
                cancel(tournament, [card for card in cards if turns.get(card.match.key) != card.turn])
            elif snapshot.drafts or not format.admit:
                draw_again(tournament, snapshot, [turn])
        settle(tournament)
    except Blocked:
        raise Refusal("too-late-to-enter") from None


def draw_again(tournament: Tournament, snapshot: Snapshot, numbers: list[int]) -> None:
    remove_turns(tournament, snapshot, numbers)
    without = load(tournament)
    if turn := next_turn(without.state):
        store_turn(tournament, without, turn, published=not snapshot.drafts)


@transaction.atomic
def withdraw(entrant: Entrant, *, by: User) -> None:
    """Results stand, matches already fixed become forfeits, and a draft is drawn again."""
    tournament = lock(entrant.tournament)
    snapshot, id = load(tournament), str(entrant.number)
    if id not in snapshot.entrants or snapshot.entrants[id].leaves:
        return
    drafts = [turn.number for turn in snapshot.drafts]
    leaves = drafts[0] if drafts else leaving_turn(snapshot.state, id)
    Entrant.objects.filter(pk=entrant.pk).update(leaves=leaves)
    record(tournament, Action.WITHDREW, by, entrant=entrant)
    if drafts:
        draw_again(tournament, snapshot, drafts)
    for card in snapshot.open_cards:  # a schedule works out its own forfeits
        if id in card.match.entrants and not format_of(snapshot.state.stages[card.stage - 1]).schedule:
            give_up(tournament, snapshot, card, id)
    settle(tournament)


def give_up(tournament: Tournament, snapshot: Snapshot, card: Card, id: str) -> None:
    """A changing partner should not lose for it, so someone who is sitting out plays instead."""
    turn = next(turn for turn in snapshot.state.turns if turn.number == card.turn)
    resting = [other for other in turn.byes if not snapshot.entrants[other].leaves]
    if len(card.match.sides[0]) > 1 and resting and not started(tournament, [card]):
        move_entrants(tournament, snapshot, turn, {id: resting[0], resting[0]: id})
    else:
        side = int(id in card.match.sides[1])
        store_result(tournament, card.id, forfeited([side]), Result.Source.WITHDRAWAL)


@transaction.atomic
def reinstate(entrant: Entrant, *, by: User) -> None:
    """Undo a withdrawal, and those of its forfeits on which no later draw rests."""
    tournament = lock(entrant.tournament)
    snapshot, id = load(tournament), str(entrant.number)
    if id not in snapshot.entrants or not snapshot.entrants[id].leaves:
        return
    Entrant.objects.filter(pk=entrant.pk).update(leaves=None)
    record(tournament, Action.CAME_BACK, by, entrant=entrant)
    state = snapshot.state
    fixed = format_of(state.stages[state.current_stage - 1]).schedule
    for card in snapshot.cards:
        recent = card.stage == state.current_stage if fixed else card.turn == state.last_turn
        if recent and id in card.match.entrants and card.source == Result.Source.WITHDRAWAL:
            store_result(tournament, card.id, None, Result.Source.WITHDRAWAL, Result.State.VOID, by)
    if snapshot.drafts:
        draw_again(tournament, snapshot, [turn.number for turn in snapshot.drafts])
    drawn = any(id in turn.entrants() for turn in state.turns)
    make_room(tournament, 1 if fixed and not drawn and state.turns else state.last_turn + 1)
