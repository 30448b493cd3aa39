"""How to play: a page for each ruleset, and one for a game's own house rules."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from scoring.engine.rules import read_rules
from scoring.engine.rulesets import rulesets
from scoring.queries import rules_of
from scoring.views.play import found
from scoring.words import ruleset_name, ruleset_summary


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    listed = [(key, ruleset_name(key), ruleset_summary(key)) for key in rulesets()]
    return render(request, "scoring/rulesets.html", {"rulesets": listed})


@require_safe
def ruleset(request: HttpRequest, key: str) -> HttpResponse:
    if key not in rulesets():
        raise Http404
    return render(request, "scoring/how_to_play.html", {"rules": read_rules(key, 2)})


@require_safe
def game_rules(request: HttpRequest, token: str) -> HttpResponse:
    return render(request, "scoring/how_to_play.html", {"rules": rules_of(found(token))})


urlpatterns = [
    path("rules/", index, name="rulesets"),
    path("rules/<slug:key>/", ruleset, name="ruleset"),
    path("g/<str:token>/rules/", game_rules, name="game_rules"),
]
