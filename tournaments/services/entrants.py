from collections.abc import Collection, Sequence

from django.contrib.auth.models import User
from django.db import transaction

from scoring.engine.errors import Refusal
from tournaments.engine.joining import may_reenter
from tournaments.engine.stage import MAX_ENTRANTS
from tournaments.engine.stages import field_of
from tournaments.models import Action, Entrant, LogLine, Tournament
from tournaments.queries.snapshot import load
from tournaments.services.clubs import players_named
from tournaments.services.latecomers import first_turn_for_newcomers, make_room
from tournaments.services.locking import lock, record
from tournaments.services.seeding import lock_undrawn
from tournaments.services.settling import settle


@transaction.atomic
def enter(tournament: Tournament, lineups: Sequence[Sequence[str]], *, by: User | None) -> list[Entrant]:
    """Enter all of these players or pairs, given by name, or none. One of a pair may enter alone."""
    tournament = lock(tournament)
    snapshot = load(tournament)
    joins, entered = first_turn_for_newcomers(snapshot), list(snapshot.entrants.values())
    first = next_number(entered, len(lineups))
    players = iter(players_named(tournament.club, (name for lineup in lineups for name in lineup)))
    taken = {id for entrant in entered for id in (entrant.first_id, entrant.second_id)}
    entrants = []
    for number, lineup in enumerate(lineups, first):
        if not (tournament.entrant_size if snapshot.turns else 1) <= len(lineup) <= tournament.entrant_size:
            raise Refusal("lineup-size", names=" / ".join(lineup), size=tournament.entrant_size)
        own = [next(players) for _ in lineup]
        for player in own:
            if player.pk in taken:
                raise Refusal("entered-twice", name=player.name)
            taken.add(player.pk)
        second = own[1] if own[1:] else None
        entrants.append(
            Entrant(
                tournament=tournament, number=number, seeding=number, first=own[0], second=second, joins=joins
            )
        )
    Entrant.objects.bulk_create(entrants)
    LogLine.objects.bulk_create(
        LogLine(tournament=tournament, action=Action.ENTERED, entrant=entrant, by=by) for entrant in entrants
    )
    make_room(tournament, joins)
    return entrants


@transaction.atomic
def reenter(beaten: Entrant, *, by: User) -> Entrant:
    """The same players, as a new entrant."""
    tournament = lock(beaten.tournament)
    snapshot = load(tournament)
    if str(beaten.number) not in may_reenter(field_of(snapshot.state, snapshot.state.current_stage)):
        raise Refusal("no-reentry", name=str(beaten))
    number = next_number(snapshot.entrants.values(), 1)
    entrant = tournament.entrants.create(
        number=number,
        seeding=number,
        first=beaten.first,
        second=beaten.second,
        joins=first_turn_for_newcomers(snapshot),
        reentry_of=beaten,
        nickname=beaten.nickname,
        kept_table=beaten.kept_table,
        present=True,
    )
    record(tournament, Action.ENTERED, by, entrant=entrant)
    make_room(tournament, entrant.joins)
    return entrant


def next_number(entered: Collection[Entrant], adding: int) -> int:
    if len(entered) + adding > MAX_ENTRANTS:
        raise Refusal("too-many-in-all", most=MAX_ENTRANTS)
    return 1 + max((max(entrant.number, entrant.seeding) for entrant in entered), default=0)


@transaction.atomic
def remove_entrant(entrant: Entrant, *, by: User) -> None:
    tournament = lock_undrawn(entrant.tournament)
    entrant.delete()
    record(tournament, Action.REMOVED, by)
    settle(tournament)
