"""What to draw on a card of 60 by 96 units."""

from dataclasses import dataclass

from scoring.engine.cards import Card, rank_of, suit_of
from scoring.views.phrases import FRENCH, FRENCH_PICTURES
from scoring.words import card_name

#: How many suit signs stand in each row, from the top, and how large they are.
ROWS = {
    1: ((1,), 46),
    2: ((1, 1), 32),
    3: ((1, 1, 1), 24),
    4: ((2, 2), 24),
    5: ((2, 1, 2), 22),
    6: ((2, 2, 2), 22),
    7: ((2, 1, 2, 2), 18),
}
COLUMNS = {1: (30,), 2: (17, 43)}
TOP, HEIGHT = 17, 74
IN_THE_HAND = (34, 11, 22)


@dataclass(frozen=True)
class Picture:
    name: str
    rank: int
    suit: str
    symbol: str
    figure: str | None
    #: The left, top and size of each suit sign.
    signs: list[tuple[int, int, int]]


def picture_of(card: Card, french: bool) -> Picture:
    rank, suit = rank_of(card), suit_of(card)
    figure = {8: "knave", 9: "queen" if french else "knight", 10: "king"}.get(rank)
    signs = [IN_THE_HAND] if figure else _signs(rank)
    if french:
        name = str(FRENCH[f"card_{suit}"]) % {"rank": FRENCH_PICTURES.get(rank, rank)}
        return Picture(name, rank, suit, f"french-{suit}", figure, signs)
    return Picture(card_name(card), rank, suit, suit, figure, signs)


def _signs(rank: int) -> list[tuple[int, int, int]]:
    rows, size = ROWS[rank]
    step = HEIGHT / len(rows)
    return [
        (x - size // 2, round(TOP + step * (row + 0.5) - size / 2), size)
        for row, across in enumerate(rows)
        for x in COLUMNS[across]
    ]
