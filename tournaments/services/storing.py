"""Turns the engine's turns and matches into rows, and takes rows away again."""

from collections.abc import Iterable, Sequence

from django.contrib.auth.models import User

from tournaments.engine import state
from tournaments.engine.results import result_json
from tournaments.models import Action, Match, Result, Seat, Tournament, Turn
from tournaments.queries.snapshot import Card, Snapshot
from tournaments.services.locking import record


def store_turn(
    tournament: Tournament, snapshot: Snapshot, turn: state.Turn, *, published: bool
) -> list[Match]:
    """Add these matches to the turn, making it if need be."""
    facts = {"stage": turn.stage, "byes": list(turn.byes)}
    row, _ = Turn.objects.update_or_create(
        tournament=tournament,
        number=turn.number,
        defaults=facts,
        create_defaults={**facts, "published": published, "by_hand": turn.by_hand},
    )
    matches = Match.objects.bulk_create(
        Match(
            club_id=tournament.club_id,
            tournament=tournament,
            turn=row,
            key=match.key,
            position=match.table or 1,
            group=match.group,
            why={"code": match.why.code, "values": dict(match.why.values)},
        )
        for match in turn.matches
    )
    Seat.objects.bulk_create(
        Seat(match=stored, side=side, entrant=snapshot.entrants[id], player=player)
        for stored, match in zip(matches, turn.matches, strict=True)
        for side, ids in enumerate(match.sides)
        for id in ids
        for player in snapshot.entrants[id].players
    )
    for stored, match in zip(matches, turn.matches, strict=True):
        if match.result and match.result.forfeit:
            store_result(tournament, stored.pk, match.result, Result.Source.WITHDRAWAL)
    return matches


def store_result(
    tournament: Tournament | None,
    match_id: int,
    result: state.Result | None,
    source: str,
    status: str = Result.State.COUNTS,
    by: User | None = None,
) -> None:
    outcome = result_json(result) if result else {}
    row = Result.objects.create(match_id=match_id, source=source, state=status, outcome=outcome, by=by)
    Match.objects.filter(pk=match_id).update(result=row)
    if tournament:
        record(tournament, Action.RESULT, by, result=row)


def cancel(cards: Iterable[Card]) -> None:
    """A match that has had a game or a result stays, without its turn: a phone may hold rounds for it."""
    matches = Match.objects.filter(pk__in=[card.id for card in cards])
    matches.filter(games=None, results=None).delete()
    matches.update(turn=None, table=None)


def remove_turns(tournament: Tournament, snapshot: Snapshot, numbers: Sequence[int]) -> None:
    cancel(card for card in snapshot.cards if card.turn in numbers)
    tournament.turns.filter(number__in=numbers).delete()
