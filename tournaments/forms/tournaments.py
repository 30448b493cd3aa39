from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.engine.formats import FORMATS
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
