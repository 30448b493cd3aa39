"""The two ends of every write to a tournament: its lock and its log."""

from django.contrib.auth.models import User

from tournaments.models import Action, Club, LogLine, Tournament
from tournaments.models.clubs import new_version


def lock(tournament: Tournament) -> Tournament:
    """The tournament as it now is. On SQLite the transaction itself is the lock."""
    return Tournament.objects.select_for_update(no_key=True).get(pk=tournament.pk)


def lock_club(club_id: int) -> Club:
    return Club.objects.select_for_update(no_key=True).get(pk=club_id)


def lock_home(club_id: int, tournament_id: int | None) -> None:
    """A match is under the lock of its tournament, or of its club if it is a friendly."""
    if tournament_id:
        lock(Tournament(pk=tournament_id))
    else:
        lock_club(club_id)


def renew(tournament: Tournament) -> None:
    tournament.version = new_version()
    tournament.save(update_fields=["version"])


def record(tournament: Tournament, action: Action, by: User | None, **about: object) -> None:
    LogLine.objects.create(tournament=tournament, action=action, by=by, **about)
