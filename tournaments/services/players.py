"""Renaming, merging and erasing a club's players."""

import re
import secrets

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Q

from scoring.engine.errors import Refusal
from scoring.models import Game
from tournaments.engine.names import name_key
from tournaments.models import Entrant, Match, Outsider, Penalty, Player, Seat, SignUp, Substitution
from tournaments.services.clubs import checked_name, renew_tournaments
from tournaments.services.locking import lock_club
from tournaments.services.records import rebuild
from tournaments.services.storing import touch_games

#: Every fact that points to a player. Their records are worked out again.
MENTIONS = (
    (Entrant, "first"),
    (Entrant, "second"),
    (Outsider, "first"),
    (Outsider, "second"),
    (Seat, "player"),
    (Substitution, "left"),
    (Substitution, "came"),
)


def lock_player(player: Player) -> Player:
    """Also renews every page that shows their name."""
    renew_tournaments(player.club)
    club = lock_club(player.club_id)
    current = club.players.filter(pk=player.pk, erased=False).first()
    if current is None:
        raise Refusal("player-gone")
    touch_games(Match.objects.filter(seats__player=current))
    return current


@transaction.atomic
def rename_player(player: Player, name: str) -> None:
    player, name = lock_player(player), checked_name(name)
    if other := player.club.players.filter(key=name_key(name)).exclude(pk=player.pk).first():
        raise Refusal("name-taken", name=other.name)
    player.name, player.key = name, name_key(name)
    player.save()


def occasions(player: Player) -> set[tuple[int | None, int | None]]:
    """The tournaments and friendlies in which they have a place."""
    own = Q(first=player) | Q(second=player)
    lists = (model.objects.filter(own).values_list("tournament", flat=True) for model in (Entrant, Outsider))
    seats = player.seats.values_list("match__tournament", "match")
    return {(t, None) for ids in lists for t in ids} | {(t, None if t else match) for t, match in seats}


@transaction.atomic
def merge_players(duplicate: Player, kept: Player) -> None:
    duplicate, kept = lock_player(duplicate), lock_player(kept)
    if duplicate == kept or duplicate.club_id != kept.club_id or occasions(duplicate) & occasions(kept):
        raise Refusal("merge-apart", one=duplicate.name, other=kept.name)
    for model, field in MENTIONS:
        model.objects.filter(**{field: duplicate}).update(**{field: kept})
    duplicate.delete()
    rebuild(kept.club)


@transaction.atomic
def erase_player(player: Player) -> None:
    """Their matches stay, so that nobody else's results change."""
    player = lock_player(player)
    name, own = player.name, Q(first=player) | Q(second=player)
    nobody = f"N.N. {secrets.token_hex(3).upper()}"
    Player.objects.filter(pk=player.pk).update(name=nobody, key=name_key(nobody), erased=True)
    SignUp.newcomers.through.objects.filter(player=player).delete()
    Outsider.objects.filter(own).update(nickname="")
    Entrant.objects.filter(own | Q(seats__player=player)).update(nickname="")
    # What organisers and tables have typed may name them too.
    spelt = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
    for penalty in Penalty.objects.filter(entrant__tournament__club=player.club).select_related("entrant"):
        theirs = player.pk in (penalty.entrant.first_id, penalty.entrant.second_id)
        penalty.reason = "–" if theirs else spelt.sub("N.N.", penalty.reason)[:200]
        penalty.save()
    for seat in player.seats.filter(match__copied_from__isnull=False).select_related("match__copied_from"):
        if casual := seat.match.copied_from:
            casual.sides[seat.side] = "N.N."
            Game.objects.filter(pk=casual.pk).update(sides=casual.sides, version=casual.version + 1)
    LogEntry.objects.filter(object_repr__icontains=name).update(object_repr=nobody, change_message="")
