from collections.abc import Sequence
from typing import Any

from django import template

from scoring.views.phone import Phone

register = template.Library()


@register.simple_tag(takes_context=True)
def this_phone(context: template.Context) -> Phone:
    return Phone(context["request"])


@register.filter
def at(items: Sequence[Any], place: int) -> Any:
    return items[place]
