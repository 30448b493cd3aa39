"""The primiera calculator. It needs no game, and once open no connection."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from scoring.engine.rules import Rules
from scoring.forms.calculator import CalculatorForm
from scoring.forms.new_game import usual_names
from scoring.views.phone import Phone
from scoring.views.phrases import CALCULATOR, script_words


@require_safe
def primiera(request: HttpRequest) -> HttpResponse:
    form = CalculatorForm(Phone(request).rules)
    context = {
        "form": form,
        "words": script_words() | CALCULATOR,
        "setup": {
            "rules": Rules("standard").as_json(),
            "names": {sides: usual_names(sides) for sides in form.SIDES},
        },
    }
    return render(request, "scoring/primiera.html", context)
