from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import Count

from tournaments.models import Club, Entrant, Tournament


def tournaments_of(club: Club, *, unlisted: bool = False) -> list[Tournament]:
    shown = club.tournaments.all() if unlisted else club.tournaments.filter(unlisted=False)
    return list(shown.annotate(entered=Count("entrants")).order_by("-date", "-pk"))


def winners(tournaments: Sequence[Tournament]) -> dict[int, list[Entrant]]:
    first: dict[int, list[Entrant]] = defaultdict(list)
    for entrant in Entrant.objects.filter(tournament__in=tournaments, place=1).select_related(
        "first", "second"
    ):
        first[entrant.tournament_id].append(entrant)
    return first


def saved_rules(club: Club) -> list[tuple[int, str, dict[str, Any]]]:
    return list(club.house_rules.values_list("pk", "name", "rules"))
