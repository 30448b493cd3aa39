"""What players reach by a link that they were handed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache

from scoring.engine.errors import Refusal
from tournaments.models import Match
from tournaments.services.host import current_game
from tournaments.views.pages import refusals


@never_cache
def score(request: HttpRequest, token: str) -> HttpResponse:
    match = get_object_or_404(Match, token=token)
    with refusals(request):
        if game := current_game(match):
            return redirect(game.score_url)
        raise Refusal("result-counts")
    return redirect(match.tournament or match.club)
