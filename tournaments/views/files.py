"""A tournament's downloads."""

from django.http import HttpRequest, HttpResponse

from tournaments.models import Role, Tournament
from tournaments.views.access import tournament_view
from tournaments.views.pages import tournament_page


@tournament_view(Role.VISITOR)
def export(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return tournament_page(request, tournament, "tournaments/export.html", {})
