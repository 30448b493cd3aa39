"""What each field of an entry says about the cards."""

from scoring.engine.cards import (
    COINS,
    COINS_FROM_ACE,
    DECK,
    OF_RANK,
    OF_SUIT,
    SHORTEST_RUN,
    Card,
    Cards,
    in_order,
    rank_of,
    suit_of,
)
from scoring.engine.entry import Entry, Report
from scoring.engine.errors import Refusal
from scoring.engine.holdings import GROUP_NAMES, Holdings
from scoring.engine.rules import Rules


def holdings_of(entry: Entry, rules: Rules) -> Holdings:
    """Cards first, then counts, then claims, so that a refusal blames the vaguest of them."""
    holdings = Holdings(len(entry.sides), by_rank=bool(rules.primiera_ranks))
    _note_cards(holdings, entry, rules)
    for group in holdings.counts:
        _note_counts(holdings, entry, group)
    _check_sweeps(entry)
    holdings.infer()
    for side, report in enumerate(entry.sides):
        if report.run:
            # A table may stop counting at the longest run that scores.
            stop = () if report.run == rules.run_max else COINS_FROM_ACE[report.run : report.run + 1]
            _note_claim(holdings, side, "run", COINS_FROM_ACE[: report.run], without=stop)
        for point in report.won:
            if point == "run":
                _note_claim(holdings, side, point, COINS_FROM_ACE[:SHORTEST_RUN])
            elif point in rules.card_points:
                _note_claim(holdings, side, point, rules.card_points[point][0])
    return holdings


def _note_cards(holdings: Holdings, entry: Entry, rules: Rules) -> None:
    for side, report in enumerate(entry.sides):
        holdings.give(side, (report.pile or frozenset()) | (report.best or frozenset()))
    if all(report.pile is not None for report in entry.sides) and (lost := DECK.difference(*holdings.held)):
        raise Refusal("piles-short", cards=" ".join(in_order(lost)))
    for side, report in enumerate(entry.sides):
        if report.pile is not None:
            holdings.deny(side, DECK - report.pile)
        if report.best is not None:
            holdings.deny(side, DECK - _no_better_than(report.best, rules))


def _no_better_than(best: Cards, rules: Rules) -> set[Card]:
    value = rules.rank_values
    return {
        card for top in best for card in OF_SUIT[suit_of(top)] if value[rank_of(card)] <= value[rank_of(top)]
    }


def _said(report: Report, group: Cards) -> int | None:
    """How many of the group the side says it has, by a count or else by its pile."""
    counts = {DECK: report.cards, COINS: report.coins} | {OF_RANK[r]: n for r, n in report.ranks.items()}
    if counts.get(group) is None and report.pile is not None:
        return len(report.pile & group)
    return counts.get(group)


def _note_counts(holdings: Holdings, entry: Entry, group: Cards) -> None:
    name = GROUP_NAMES[group]
    counts = [_said(report, group) for report in entry.sides]
    for side, (report, count) in enumerate(zip(entry.sides, counts, strict=True)):
        if report.pile is not None and count != len(report.pile & group):
            raise Refusal(
                "count-against-pile", side=side, group=name, given=count, pile=len(report.pile & group)
            )
        if count is not None:
            holdings.limit(holdings.counts[group][side], count, count)
    total = sum(count or 0 for count in counts)
    if total > len(group) or (total < len(group) and None not in counts):
        raise Refusal("counts-against-deck", group=name, given=total, deck=len(group))


def _check_sweeps(entry: Entry) -> None:
    """A sweep takes two cards at least."""
    counts = [_said(report, DECK) for report in entry.sides]
    rest = len(DECK) - sum(count or 0 for count in counts)
    for side, (report, count) in enumerate(zip(entry.sides, counts, strict=True)):
        if 2 * (report.scope + report.ace_sweeps) > (rest if count is None else count):
            raise Refusal("sweeps-without-cards", side=side)


def _note_claim(
    holdings: Holdings, side: int, point: str, cards: tuple[Card, ...], without: tuple[Card, ...] = ()
) -> None:
    if len(COINS & holdings.held[side].union(cards)) > holdings.counts[COINS][side].high:
        raise Refusal("too-few-coins", side=side, point=point)
    try:
        holdings.give(side, cards)
        holdings.deny(side, without)
        holdings.infer()
    except Refusal:
        raise Refusal("won-against-cards", side=side, point=point) from None
