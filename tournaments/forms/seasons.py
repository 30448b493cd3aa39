import re
from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from tournaments.models import Club

MOST_PLACES = 200


class SeasonForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=80)
    tournaments = forms.TypedMultipleChoiceField(
        label=_("Tournaments that count"), required=False, coerce=int, widget=forms.CheckboxSelectMultiple
    )
    points = forms.CharField(
        label=_("Points for each placing"),
        help_text=_("From the first place down, such as 10 7 5 3 2 1. Each player of a pair gets them."),
        max_length=1200,
    )
    taking_part = forms.IntegerField(
        label=_("Points for taking part"),
        help_text=_("Everybody gets them, on top of the points for their placing."),
        min_value=0,
        max_value=9999,
        required=False,
    )
    best = forms.IntegerField(
        label=_("How many best results count"),
        help_text=_("Leave it empty to count them all."),
        min_value=1,
        max_value=999,
        required=False,
    )

    def __init__(self, club: Club, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offered = {tournament.pk: tournament for tournament in club.tournaments.all()}
        self.fields["tournaments"].choices = [  # type: ignore[attr-defined]
            (id, f"{tournament.name} · {date_format(tournament.date)}")
            for id, tournament in self.offered.items()
        ]

    def clean_tournaments(self) -> list[Any]:
        return [self.offered[id] for id in self.cleaned_data["tournaments"]]

    def clean_taking_part(self) -> int:
        return self.cleaned_data["taking_part"] or 0

    def clean_points(self) -> list[int]:
        parts = re.findall(r"[^\s,;]+", self.cleaned_data["points"])
        if not 0 < len(parts) <= MOST_PLACES or not all(re.fullmatch("[0-9]{1,4}", part) for part in parts):
            raise forms.ValidationError(
                _("Give up to 200 whole numbers from 0 to 9999, with spaces between.")
            )
        points = list(map(int, parts))
        if points != sorted(points, reverse=True):
            raise forms.ValidationError(_("A lower place cannot be worth more than a higher one."))
        return points
