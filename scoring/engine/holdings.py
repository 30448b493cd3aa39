"""What is known of where the forty cards went, and everything that follows from it.

Two kinds of fact are kept: which cards a side holds or may hold, and how few and how many it has of a
group of cards (the deck, the coins, a rank). Each narrows the other until nothing more follows.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from scoring.engine.cards import COINS, DECK, OF_RANK, Card, Cards, in_order
from scoring.engine.errors import Refusal

NOT_COINS = DECK - COINS
GROUP_NAMES = {DECK: "cards", COINS: "coins", NOT_COINS: "cards"} | {
    cards: str(rank) for rank, cards in OF_RANK.items()
}


@dataclass
class Span:
    """How few and how many cards of a group a side can have."""

    group: Cards
    low: int
    high: int

    @property
    def exact(self) -> int | None:
        return self.low if self.low == self.high else None


class Holdings:
    def __init__(self, sides: int, *, by_rank: bool) -> None:
        self.sides = range(sides)
        self.held: list[set[Card]] = [set() for _ in self.sides]
        self.possible = [set(DECK) for _ in self.sides]
        #: The ways in which a pile divides into groups.
        self._divisions = [[COINS, NOT_COINS], *([list(OF_RANK.values())] if by_rank else [])]
        groups = [DECK, *(group for division in self._divisions for group in division)]
        self.counts = {group: [Span(group, 0, len(group)) for _ in self.sides] for group in groups}
        self._news = False

    def give(self, side: int, cards: Iterable[Card]) -> None:
        """The side holds these cards, so no other side does."""
        new = set(cards) - self.held[side]
        if not new:
            return
        if denied := new - self.possible[side]:
            card = in_order(denied)[0]
            if any(card in held for held in self.held):
                raise Refusal("card-twice", card=card)
            raise Refusal("card-in-doubt", side=side, card=card)
        self.held[side] |= new
        for other in self.sides:
            if other != side:
                self.possible[other] -= new
        self._news = True

    def deny(self, side: int, cards: Iterable[Card]) -> None:
        """The side holds none of these cards."""
        new = self.possible[side].intersection(cards)
        if not new:
            return
        if held := new & self.held[side]:
            raise Refusal("card-in-doubt", side=side, card=in_order(held)[0])
        self.possible[side] -= new
        self._news = True

    def limit(self, span: Span, low: int, high: int) -> None:
        """The count lies between these two."""
        if low > span.low:
            span.low, self._news = low, True
        if high < span.high:
            span.high, self._news = high, True
        if span.low > span.high:
            raise Refusal("counts-disagree", group=GROUP_NAMES[span.group])

    def infer(self) -> None:
        """Draw every conclusion, or refuse facts that cannot all be true."""
        while self._news:
            self._news = False
            self._place_the_rest()
            for group, spans in self.counts.items():
                for side, span in enumerate(spans):
                    self._match_cards_and_count(side, span)
                self._add_up(spans, Span(group, len(group), len(group)))
            for side in self.sides:
                for division in self._divisions:
                    self._add_up([self.counts[group][side] for group in division], self.counts[DECK][side])

    def holder(self, cards: Iterable[Card]) -> int | None:
        """The side known to hold all of these cards."""
        return next((side for side in self.sides if self.held[side].issuperset(cards)), None)

    def _place_the_rest(self) -> None:
        """Every card is somewhere: one that no other side can hold is this side's."""
        if lost := DECK.difference(*self.possible):
            raise Refusal("card-nowhere", card=in_order(lost)[0])
        for side in self.sides:
            self.give(side, DECK.difference(*(self.possible[other] for other in self.sides if other != side)))

    def _match_cards_and_count(self, side: int, span: Span) -> None:
        held, possible = span.group & self.held[side], span.group & self.possible[side]
        self.limit(span, len(held), len(possible))
        if span.high == len(held):
            self.deny(side, possible - held)
        elif span.low == len(possible):
            self.give(side, possible)

    def _add_up(self, parts: Sequence[Span], whole: Span) -> None:
        """The parts make the whole, so each is what the others leave."""
        low, high = sum(part.low for part in parts), sum(part.high for part in parts)
        self.limit(whole, low, high)
        for part in parts:
            self.limit(part, whole.low - (high - part.high), whole.high - (low - part.low))
