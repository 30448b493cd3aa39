"""Who plays a casual game."""

from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy

from scoring.engine.game_file import FEWEST_SIDES, MOST_SIDES
from scoring.engine.reading import LONGEST_NAME


def usual_names(sides: int) -> list[str]:
    if sides == FEWEST_SIDES:
        return [gettext("Us"), gettext("Them")]
    return [gettext("Side %(number)s") % {"number": number} for number in range(1, sides + 1)]


class SidesForm(forms.Form):
    field_order = ("team", "sides")

    sides = forms.TypedChoiceField(
        choices=[(number, str(number)) for number in range(FEWEST_SIDES, MOST_SIDES + 1)],
        coerce=int,
        widget=forms.RadioSelect,
    )
    team = forms.TypedChoiceField(
        label=gettext_lazy("Each side is"),
        choices=[(1, gettext_lazy("One player")), (2, gettext_lazy("A pair")), (3, gettext_lazy("Three"))],
        coerce=int,
        widget=forms.RadioSelect,
    )

    def __init__(self, *args: Any, names: list[str], players: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {"sides": len(names), "team": min(players // len(names), 3)}
        typed = dict(enumerate(names)) if names != usual_names(len(names)) else {}
        for side, label in enumerate(usual_names(MOST_SIDES)):
            self.fields[f"name_{side}"] = forms.CharField(
                label=label, initial=typed.get(side), max_length=LONGEST_NAME, required=False
            )

    def name_fields(self) -> list[forms.BoundField]:
        return [self[f"name_{side}"] for side in range(MOST_SIDES)]

    def clean(self) -> None:
        if not self.errors and len({name.casefold() for name in self.names()}) < len(self.names()):
            raise forms.ValidationError(gettext("Two sides have the same name. Give each its own."))

    def names(self) -> list[str]:
        usual = usual_names(self.cleaned_data["sides"])
        return [self.cleaned_data[f"name_{side}"] or name for side, name in enumerate(usual)]

    def players(self) -> int:
        return int(self.cleaned_data["sides"] * self.cleaned_data["team"])
