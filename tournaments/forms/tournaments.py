from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.engine.formats import FORMATS
from tournaments.engine.names import LONGEST_NAME
from tournaments.engine.stage import Stage


class TournamentForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100)
    date = forms.DateField(label=_("Date"), widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"))
    entrant_size = forms.TypedChoiceField(
        label=_("Who enters"),
        choices=[(2, _("Pairs")), (1, _("Singles"))],
        coerce=int,
        widget=forms.RadioSelect,
    )
    tables = forms.IntegerField(
        label=_("Tables"),
        help_text=_("Leave it empty if there are enough for everyone."),
        min_value=1,
        max_value=2048,
        required=False,
    )


class StageForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("Format"),
        choices=lambda: [(key, gettext(format.name)) for key, format in FORMATS.items()],
        widget=forms.RadioSelect,
        initial="round-robin",
    )
    best_of = forms.TypedChoiceField(
        label=_("A match is"),
        choices=[(1, _("One game")), (3, _("Best of 3")), (5, _("Best of 5"))],
        coerce=int,
        widget=forms.RadioSelect,
        initial=1,
    )

    def stage(self) -> Stage:
        return Stage(**self.cleaned_data)


class EntrantForm(forms.Form):
    def __init__(self, *args: Any, size: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        labels = [_("Player")] if size == 1 else [_("First player"), _("Second player")]
        for name, label in zip(("first", "second"), labels, strict=False):
            widget = forms.TextInput({"list": "club-players", "autocomplete": "off"})
            self.fields[name] = forms.CharField(label=label, max_length=LONGEST_NAME, widget=widget)

    def lineup(self) -> list[str]:
        return [self.cleaned_data[name] for name in ("first", "second") if name in self.fields]
