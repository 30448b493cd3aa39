from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import transaction

from scoring.engine.errors import Refusal
from tournaments.engine.stage import MAX_ENTRANTS
from tournaments.models import Action, Entrant, LogLine, Tournament
from tournaments.services.clubs import players_named
from tournaments.services.locking import lock, record
from tournaments.services.settling import settle


@transaction.atomic
def enter(tournament: Tournament, lineups: Sequence[Sequence[str]], *, by: User | None) -> list[Entrant]:
    """Enter all of these players or pairs, given by name, or none. One of a pair may enter alone."""
    tournament = lock(tournament)
    if tournament.turns.exists():
        raise Refusal("already-drawn")
    entered = list(tournament.entrants.all())
    if len(entered) + len(lineups) > MAX_ENTRANTS:
        raise Refusal("too-many-in-all", most=MAX_ENTRANTS)
    players = iter(players_named(tournament.club, (name for lineup in lineups for name in lineup)))
    taken = {id for entrant in entered for id in (entrant.first_id, entrant.second_id)}
    last = max((max(entrant.number, entrant.seeding) for entrant in entered), default=0)
    entrants = []
    for number, lineup in enumerate(lineups, last + 1):
        if not 1 <= len(lineup) <= tournament.entrant_size:
            raise Refusal("lineup-size", names=" / ".join(lineup), size=tournament.entrant_size)
        own = [next(players) for _ in lineup]
        for player in own:
            if player.pk in taken:
                raise Refusal("entered-twice", name=player.name)
            taken.add(player.pk)
        second = own[1] if own[1:] else None
        entrants.append(
            Entrant(tournament=tournament, number=number, seeding=number, first=own[0], second=second)
        )
    Entrant.objects.bulk_create(entrants)
    LogLine.objects.bulk_create(
        LogLine(tournament=tournament, action=Action.ENTERED, entrant=entrant, by=by) for entrant in entrants
    )
    settle(tournament)
    return entrants


@transaction.atomic
def remove_entrant(entrant: Entrant, *, by: User) -> None:
    tournament = lock(entrant.tournament)
    if tournament.turns.exists():
        raise Refusal("already-drawn")
    entrant.delete()
    record(tournament, Action.REMOVED, by)
    settle(tournament)
