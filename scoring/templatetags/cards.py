from typing import Any

from django import template

from scoring.engine.cards import Card
from scoring.views.card_pictures import picture_of
from scoring.views.suits import uses_french_suits

register = template.Library()


@register.inclusion_tag("scoring/_cards.html", takes_context=True)
def cards(context: template.Context, shown: tuple[Card, ...]) -> dict[str, Any]:
    french = uses_french_suits(context["request"])
    return {"pictures": [picture_of(card, french) for card in shown]}
