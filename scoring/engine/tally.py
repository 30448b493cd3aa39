"""The points of one round."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from scoring.engine.cards import COINS, DECK, run_in
from scoring.engine.entry import Entry, read_entry
from scoring.engine.errors import Refusal
from scoring.engine.evidence import holdings_of
from scoring.engine.holdings import Holdings
from scoring.engine.majority import Outcome, outcomes_of_most
from scoring.engine.primiera import Hand, RankCount, known_hands, known_ranks, outcomes_of_primiera
from scoring.engine.reading import located
from scoring.engine.rules import COUNTED, TOTAL_ONLY, Rules

MAJORITIES = {"carte": DECK, "denari": COINS}


@dataclass(frozen=True)
class Reason:
    """Who took a contested point, and as much of the working as the entry shows."""

    point: str
    side: Outcome
    value: int = 1
    #: Carte and denari: each side's count, None where it is not known.
    counts: tuple[int | None, ...] = ()
    #: Primiera by `sum`: each side's hand, None where it is not known.
    hands: tuple[Hand | None, ...] = ()
    #: Primiera by counting.
    ranks: tuple[RankCount, ...] = ()


@dataclass(frozen=True)
class Tally:
    #: For each side, its points by name, in the order of the rules and without zeros.
    points: tuple[Mapping[str, int], ...]
    #: By point. A run or grande that nobody has is left out.
    reasons: Mapping[str, Reason]
    #: The side known to have taken all ten coins.
    ten_coins: int | None = None

    @property
    def scores(self) -> tuple[int, ...]:
        """What the round adds to each side's total."""
        return tuple(sum(points.values()) for points in self.points)


def tally(raw: Any, rules: Rules, sides: int) -> Tally:
    """Score an entry as the table gave it, or refuse it."""
    with located(rules=rules):
        entry = read_entry(raw, rules, sides)
        if entry.sides[0].points is not None:
            return Tally(tuple({TOTAL_ONLY: side.points} if side.points else {} for side in entry.sides), {})
        holdings = holdings_of(entry, rules)
        decided = (_decide(point, entry, holdings, rules) for point in rules.contested)
        reasons = {reason.point: reason for reason in decided if reason}
    points = tuple(_points_of(side, entry, reasons, rules) for side in range(sides))
    return Tally(points, reasons, holdings.holder(COINS))


def _points_of(side: int, entry: Entry, reasons: Mapping[str, Reason], rules: Rules) -> dict[str, int]:
    values = {point: getattr(entry.sides[side], point) for point in COUNTED}
    values |= {point: reason.value for point, reason in reasons.items() if reason.side == side}
    return {point: values[point] for point in rules.points if values.get(point)}


def _decide(point: str, entry: Entry, holdings: Holdings, rules: Rules) -> Reason | None:
    if point in MAJORITIES:
        spans = holdings.counts[MAJORITIES[point]]
        side = _settle(point, entry, outcomes_of_most(spans))
        return Reason(point, side, counts=tuple(span.exact for span in spans))
    if point == "primiera":
        side = _settle(point, entry, outcomes_of_primiera(holdings, rules))
        if rules.primiera == "sum":
            return Reason(point, side, hands=known_hands(holdings, rules))
        return Reason(point, side, ranks=known_ranks(holdings, rules))
    if point == "run":
        return _decide_run(entry, holdings, rules)
    cards, value = rules.card_points[point]
    holder = holdings.holder(cards)
    if holder is None and len(cards) == 1:
        raise Refusal("not-settled", point=point)
    side = _settle(point, entry, [holder])
    return None if side is None else Reason(point, side, value)


def _decide_run(entry: Entry, holdings: Holdings, rules: Rules) -> Reason | None:
    side = _settle(
        "run", entry, [next((side for side in holdings.sides if run_in(holdings.held[side])), None)]
    )
    if side is None:
        return None
    length = min(run_in(holdings.held[side]), rules.run_max)
    if length < min(run_in(holdings.possible[side]), rules.run_max):
        raise Refusal("run-length-missing", side=side, point="run")
    return Reason("run", side, length)


def _settle(point: str, entry: Entry, outcomes: Iterable[Outcome]) -> Outcome:
    """A claim stands if the cards allow it. Without one, the cards must leave only one outcome."""
    if point in entry.claims:
        claim = entry.claims[point]
        if claim in outcomes:
            return claim
        if claim is None:
            raise Refusal("tied-against-cards", point=point)
        raise Refusal("won-against-cards", side=claim, point=point)
    possible = set(outcomes)
    if len(possible) != 1:
        raise Refusal("not-settled", point=point)
    return possible.pop()
