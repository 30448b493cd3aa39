"""The forty cards. A card is its rank then its suit: `7D`, `10B`."""

from typing import Any

from scoring.engine.errors import Refusal
from scoring.engine.reading import quoted

Card = str
Cards = frozenset[Card]

SUITS = ("D", "C", "S", "B")
RANKS = range(1, 11)
CARDS = tuple(f"{rank}{suit}" for suit in SUITS for rank in RANKS)

DECK = frozenset(CARDS)
OF_SUIT = {suit: frozenset(f"{rank}{suit}" for rank in RANKS) for suit in SUITS}
OF_RANK = {rank: frozenset(f"{rank}{suit}" for suit in SUITS) for rank in RANKS}
COINS = OF_SUIT["D"]
COINS_FROM_ACE = CARDS[:10]
SHORTEST_RUN = 3


def rank_of(card: Card) -> int:
    return int(card[:-1])


def suit_of(card: Card) -> str:
    return card[-1]


def in_order(cards: Cards | set[Card]) -> list[Card]:
    return [card for card in CARDS if card in cards]


def run_in(cards: Cards | set[Card]) -> int:
    """The length of the unbroken run of coins from the ace, or 0 if it is too short to be one."""
    length = next((place for place, coin in enumerate(COINS_FROM_ACE) if coin not in cards), len(COINS))
    return length if length >= SHORTEST_RUN else 0


def read_card(raw: Any) -> Card:
    if not isinstance(raw, str) or raw.strip().upper() not in DECK:
        raise Refusal("card-unknown", card=quoted(raw))
    return raw.strip().upper()
