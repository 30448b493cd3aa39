from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tournaments.api import schemas
from tournaments.api.routing import PublicRouter
from tournaments.models import Club, Tournament

router = PublicRouter("clubs")


@router.many("/clubs", schemas.Club)
def clubs(request: HttpRequest) -> QuerySet[Club]:
    """The listed clubs, by name."""
    return Club.objects.filter(unlisted=False).order_by("name", "pk")


@router.one("/clubs/{slug}", schemas.Club)
def club(request: HttpRequest, slug: str) -> Club:
    """A club, listed or not."""
    return get_object_or_404(Club, slug=slug)


@router.many("/clubs/{slug}/tournaments", schemas.Tournament)
def club_tournaments(request: HttpRequest, slug: str) -> QuerySet[Tournament]:
    """A club's listed tournaments, the latest first."""
    return club(request, slug).tournaments.filter(unlisted=False)
