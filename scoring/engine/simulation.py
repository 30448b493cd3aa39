"""Made-up rounds, for the demo and for tests: a real split of the deck, told as a table might."""

import random
from collections.abc import Sequence
from typing import Any

from scoring.engine.cards import CARDS, COINS, OF_RANK, OF_SUIT, Card, in_order, rank_of, run_in
from scoring.engine.rules import Rules
from scoring.engine.tally import Tally, tally

WAYS = ("won", "counts", "pile")


def random_entry(
    rules: Rules, sides: int, rng: random.Random, skill: Sequence[float] | None = None
) -> dict[str, Any]:
    """A valid entry. `skill` gives each side a positive weight: its share of the captures."""
    piles = random_piles(sides, rng, skill)
    extras = [_random_extras(pile, rules, rng) for pile in piles]
    truth = tally({"sides": [{"pile": in_order(pile)} for pile in piles]}, rules, sides)
    way = rng.choice(WAYS)
    reports = [_report(way, side, piles[side], truth, rules) | extras[side] for side in range(sides)]
    tied = [point for point, reason in truth.reasons.items() if reason.side is None]
    return {"sides": reports, "tied": tied} if tied and way == "won" else {"sides": reports}


def random_piles(sides: int, rng: random.Random, skill: Sequence[float] | None = None) -> list[set[Card]]:
    """The deck, shared out a capture at a time."""
    deck = rng.sample(CARDS, len(CARDS))
    piles: list[set[Card]] = [set() for _ in range(sides)]
    while deck:
        size = rng.choice((2, 2, 2, 3))
        rng.choices(piles, skill)[0].update(deck[:size])
        del deck[:size]
    return piles


def _random_extras(pile: set[Card], rules: Rules, rng: random.Random) -> dict[str, int]:
    sweeps = sum(rng.random() < 0.12 for _ in range(len(pile) // 4))
    aces = len(pile & OF_RANK[1]) if rules.ace_sweep != "off" else 0
    declarations = rules.declaration_values if rules.declarations else ()
    extras = {
        "scope": sweeps,
        "ace_sweeps": sum(rng.random() < 0.4 for _ in range(min(aces, len(pile) // 4))),
        "declared": rng.choice(declarations) if declarations and rng.random() < 0.4 else 0,
    }
    return {field: count for field, count in extras.items() if count}


def _report(way: str, side: int, pile: set[Card], truth: Tally, rules: Rules) -> dict[str, Any]:
    if way == "pile":
        return {"pile": in_order(pile)}
    report: dict[str, Any] = {}
    won = [point for point, reason in truth.reasons.items() if reason.side == side and point != "run"]
    if way == "counts":
        report = {"cards": len(pile), "coins": len(pile & COINS)} | _primiera_report(pile, truth, rules)
        won = [point for point in won if point in rules.card_points]
    elif pile >= COINS:
        report["coins"] = len(COINS)
    if won:
        report["won"] = won
    if rules.run_max and run_in(pile):
        report["run"] = run_in(pile)
    return report


def _primiera_report(pile: set[Card], truth: Tally, rules: Rules) -> dict[str, Any]:
    if rules.primiera == "off":
        return {}
    if rules.primiera == "sum":
        suits = [in_order(pile & suit) for suit in OF_SUIT.values()]
        return {
            "best": [max(suit, key=lambda card: rules.rank_values[rank_of(card)]) for suit in suits if suit]
        }
    return {"ranks": {str(rank): len(pile & OF_RANK[rank]) for rank, _ in truth.reasons["primiera"].ranks}}
