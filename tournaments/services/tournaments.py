from collections.abc import Mapping, Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from scoring.engine.errors import Refusal
from scoring.models import Game
from tournaments import models
from tournaments.engine.file import check_stage
from tournaments.engine.stage import Stage
from tournaments.models import Action, Club, Tournament
from tournaments.services.clubs import new_slug
from tournaments.services.locking import lock, record
from tournaments.services.settling import settle

FIXED_BY_THE_DRAW = ("rules", "entrant_size")


@transaction.atomic
def create_tournament(club: Club, name: str, stages: Sequence[Stage], **settings: Any) -> Tournament:
    tournament = Tournament.objects.create(club=club, name=name, slug=new_slug(name), **settings)
    store_stages(tournament, stages)
    return tournament


def store_stages(tournament: Tournament, stages: Sequence[Stage]) -> None:
    tournament.stages.filter(number__gt=len(stages)).delete()
    for number, stage in enumerate(stages, 1):
        check_stage(stage)
        # The engine's defaults are the file format's, which never change, so they need no storing.
        settings = stage.model_dump(mode="json", exclude_defaults=True)
        models.Stage.objects.update_or_create(
            tournament=tournament, number=number, defaults={"settings": settings}
        )


@transaction.atomic
def change_settings(tournament: Tournament, settings: Mapping[str, Any], *, by: User) -> None:
    tournament = lock(tournament)
    changed = {name for name, value in settings.items() if getattr(tournament, name) != value}
    if changed.intersection(FIXED_BY_THE_DRAW) and tournament.turns.exists():
        raise Refusal("already-drawn")
    if "entrant_size" in changed and tournament.entrants.exists():
        raise Refusal("size-with-entrants")
    for name in changed:
        setattr(tournament, name, settings[name])
    tournament.save()
    record(tournament, Action.SETTINGS, by)
    settle(tournament)


@transaction.atomic
def delete_tournament(tournament: Tournament) -> None:
    Game.objects.filter(hosted__match__tournament=lock(tournament)).delete()
    tournament.delete()
