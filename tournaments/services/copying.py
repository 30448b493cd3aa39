"""A new tournament like an old one."""

from datetime import date

from django.contrib.auth.models import User
from django.db import transaction

from tournaments.models import Entrant, SignUp, Tournament
from tournaments.queries.snapshot import load
from tournaments.services.entrants import enter
from tournaments.services.locking import lock
from tournaments.services.tournaments import create_tournament

#: What a new tournament takes from an old one.
SETTINGS = ("entrant_size", "rules", "by_lot", "tables", "confirmation", "turn_minutes", "fee", "unlisted")


@transaction.atomic
def copy_tournament(old: Tournament, name: str, day: date, *, with_entrants: bool, by: User) -> Tournament:
    """It has its own seed, and nobody is seeded, checked in or paid up. Its sign-up link is closed."""
    old = lock(old)
    snapshot = load(old)
    stages = [stage.model_copy(update={"seeding": None}) for stage in snapshot.state.stages]
    new = create_tournament(old.club, name, stages, date=day, **{key: getattr(old, key) for key in SETTINGS})
    if link := SignUp.objects.filter(tournament=old).first():
        SignUp.objects.create(tournament=new, cap=link.cap)
    if with_entrants:
        rows = sorted((e for e in snapshot.entrants.values() if not e.reentry_of_id), key=lambda e: e.number)
        entered = enter(new, [[player.name for player in row.players] for row in rows], by=by)
        for entrant, row in zip(entered, rows, strict=True):
            entrant.nickname, entrant.kept_table = row.nickname, row.kept_table
        Entrant.objects.bulk_update(entered, ["nickname", "kept_table"])
    return new
