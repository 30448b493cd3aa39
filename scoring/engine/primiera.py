"""Primiera, by adding each suit's best card or by counting ranks."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement

from scoring.engine.cards import OF_RANK, OF_SUIT, SUITS, Card, rank_of
from scoring.engine.holdings import Holdings
from scoring.engine.majority import Outcome
from scoring.engine.rules import Rules

#: The value of a side's best card in each suit that it holds, highest first.
Hand = tuple[float, ...]
#: A rank, and how many of it each side still in the running holds (None if not known).
RankCount = tuple[int, dict[int, int | None]]


def outcomes_of_primiera(holdings: Holdings, rules: Rules) -> Iterator[Outcome]:
    """Every way in which primiera can still turn out, perhaps with repeats."""
    if rules.primiera == "sum":
        return _by_sum(holdings, rules)
    return _by_count(holdings, rules.primiera_ranks)


def hand_of(cards: set[Card], rules: Rules) -> Hand:
    suits = [cards & suit for suit in OF_SUIT.values()]
    values = [max(rules.rank_values[rank_of(card)] for card in suit) for suit in suits if suit]
    return tuple(sorted(values, reverse=True))


def strength(hand: Hand, rules: Rules) -> tuple[int, float]:
    """What hands are compared by. Sides that are out are all level, so none of them can lead."""
    if rules.missing_suit == "zero":
        return 0, sum(hand)
    if rules.missing_suit == "out" and len(hand) < len(SUITS):
        return 0, 0
    return len(hand), sum(hand)


def _by_sum(holdings: Holdings, rules: Rules) -> Iterator[Outcome]:
    least = [strength(hand_of(cards, rules), rules) for cards in holdings.held]
    most = [strength(hand_of(cards, rules), rules) for cards in holdings.possible]
    for side in holdings.sides:
        if all(most[side] > least[other] for other in holdings.sides if other != side):
            yield side
    if sum(best >= max(least) for best in most) > 1:
        yield None


def _by_count(holdings: Holdings, ranks: Sequence[int]) -> Iterator[Outcome]:
    """The sides that share the lead in a rank, and only they, go on to the next."""
    races = {tuple(holdings.sides)}
    for rank in ranks:
        limits = tuple((span.low, span.high) for span in holdings.counts[OF_RANK[rank]])
        races = {leaders for race in races for leaders in _possible_leaders(race, limits)}
        yield from (race[0] for race in races if len(race) == 1)
        races = {race for race in races if len(race) > 1}
    if races:
        yield None


@lru_cache(maxsize=4096)
def _possible_leaders(race: tuple[int, ...], limits: tuple[tuple[int, int], ...]) -> set[tuple[int, ...]]:
    """Who leads the race, under each way of sharing out the four cards of a rank."""
    found = set()
    for holders in combinations_with_replacement(range(len(limits)), len(SUITS)):
        if all(low <= holders.count(side) <= high for side, (low, high) in enumerate(limits)):
            top = max(holders.count(side) for side in race)
            found.add(tuple(side for side in race if holders.count(side) == top))
    return found


def known_hands(holdings: Holdings, rules: Rules) -> tuple[Hand | None, ...]:
    """The working of `sum`: each side's hand, where no unplaced card could change it."""
    hands = [hand_of(cards, rules) for cards in holdings.held]
    return tuple(
        hand if hand == hand_of(possible, rules) else None
        for hand, possible in zip(hands, holdings.possible, strict=True)
    )


def known_ranks(holdings: Holdings, rules: Rules) -> tuple[RankCount, ...]:
    """The working of a counting method: rank after rank, as far as was needed and is known."""
    working: list[RankCount] = []
    race = list(holdings.sides)
    for rank in rules.primiera_ranks:
        spans = holdings.counts[OF_RANK[rank]]
        working.append((rank, {side: spans[side].exact for side in race}))
        top = max(spans[side].low for side in race)
        race = [side for side in race if spans[side].high >= top]
        if len(race) == 1 or any(spans[side].exact is None for side in race):
            break
    return tuple(working)
