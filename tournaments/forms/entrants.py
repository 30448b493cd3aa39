from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.engine.names import LONGEST_NAME


def player_field(label: Any, **options: Any) -> forms.CharField:
    widget = forms.TextInput({"list": "club-players", "autocomplete": "off"})
    return forms.CharField(label=label, max_length=LONGEST_NAME, widget=widget, **options)


class EntrantForm(forms.Form):
    def __init__(self, *args: Any, size: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["first"] = player_field(_("Player") if size == 1 else _("First player"))
        if size > 1:
            help_text = _("Leave it empty to have a partner drawn by lot.")
            self.fields["second"] = player_field(_("Second player"), required=False, help_text=help_text)

    def lineup(self) -> list[str]:
        return [name for field in ("first", "second") if (name := self.cleaned_data.get(field))]
