from django import forms
from django.utils.translation import gettext_lazy as _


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
