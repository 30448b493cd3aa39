"""Choosing the rules, for a game or for a tournament."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import get_language, gettext_lazy

from scoring.engine.game_file import FEWEST_SIDES, MOST_PLAYERS
from scoring.engine.rules import HIGHEST_TARGET, read_rules
from scoring.engine.rulesets import rulesets

FAMILIAR = 4


@dataclass(frozen=True)
class RulesetCard:
    key: str
    name: str
    summary: str
    chosen: bool


class RulesForm(forms.Form):
    ruleset = forms.ChoiceField(
        label=gettext_lazy("Rules"),
        choices=lambda: [(key, key) for key in rulesets()],
        widget=forms.RadioSelect,
    )
    target = forms.IntegerField(
        label=gettext_lazy("Points to win"),
        help_text=gettext_lazy("Leave it empty to play to the usual target of these rules."),
        min_value=1,
        max_value=HIGHEST_TARGET,
        required=False,
    )

    def __init__(
        self,
        *args: Any,
        initial_rules: Mapping[str, Any] | None = None,
        initial_players: int | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.initial_rules = dict(initial_rules or {"base": next(iter(rulesets()))})
        base, target = self.initial_rules["base"], self.initial_rules.get("target")
        # The usual target is left blank, so that it follows a change of ruleset or of players.
        players = [initial_players] if initial_players else [FEWEST_SIDES, MOST_PLAYERS]
        usual = all(read_rules(base, number).target == target for number in players)
        self.initial = {"ruleset": base, "target": None if usual else target, **self.initial}

    def cards(self) -> tuple[list[RulesetCard], list[RulesetCard]]:
        """The familiar rulesets with the chosen one, then the others."""
        language, chosen = get_language(), self["ruleset"].value()
        cards = [
            RulesetCard(key, ruleset.say("name", language), ruleset.say("summary", language), key == chosen)
            for key, ruleset in rulesets().items()
        ]
        first = [card for place, card in enumerate(cards) if place < FAMILIAR or card.chosen]
        return first, [card for card in cards if card not in first]

    def rules(self, players: int) -> dict[str, Any]:
        """The full rules. House rules in `initial_rules` are kept unless the ruleset changes."""
        base, target = self.cleaned_data["ruleset"], self.cleaned_data["target"]
        options = dict(self.initial_rules) if base == self.initial_rules["base"] else {"base": base}
        options.pop("target", None)
        return read_rules(options | ({"target": target} if target else {}), players).as_json()
