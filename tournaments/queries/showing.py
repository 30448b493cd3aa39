"""Matches, turns and brackets, arranged as pages show them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from tournaments.engine.bracket import Slot, Undecided
from tournaments.engine.field import Field
from tournaments.engine.formats import format_of
from tournaments.engine.state import Result, Why
from tournaments.queries.play import Live
from tournaments.queries.snapshot import Card, Snapshot


@dataclass(frozen=True)
class Line:
    """One side of a match."""

    name: str = ""
    scores: Sequence[int] = ()
    won: bool = False
    absent: bool = False
    bye: bool = False
    #: In a bracket, the number of the match whose winner or loser will come here.
    winner_of: int | None = None
    loser_of: int | None = None


@dataclass(frozen=True)
class Shown:
    card: Card
    lines: tuple[Line, ...]
    live: Live | None
    group: int | None

    @property
    def playing(self) -> bool:
        return not self.card.done and self.live is not None and bool(self.live.totals)


def show(snapshot: Snapshot, card: Card, live: Mapping[int, Live]) -> Shown:
    now = live.get(card.id)
    lines = tuple(line(card.names[side], side, card.reported, now) for side in (0, 1))
    several = snapshot.state.stages[card.stage - 1].groups > 1
    return Shown(card, lines, now, card.match.group if several else None)


def line(name: str, side: int, result: Result | None, live: Live | None) -> Line:
    if result is None:
        return Line(name, [game[side] for game in live.totals] if live else ())
    games = result.games or ([result.games_won] if sum(result.games_won) > 1 else [])
    return Line(name, [game[side] for game in games], result.winner == side, side in result.forfeit)


@dataclass(frozen=True)
class ShownTurn:
    number: int
    matches: Sequence[Shown]
    resting: Sequence[str]
    by_hand: bool


def show_turns(snapshot: Snapshot, numbers: Sequence[int], live: Mapping[int, Live]) -> list[ShownTurn]:
    matches: dict[int, list[Shown]] = {number: [] for number in numbers}
    for card in snapshot.cards:
        if card.turn in matches:
            matches[card.turn].append(show(snapshot, card, live))
    turns = (snapshot.turns[number] for number in numbers)
    name = snapshot.state.names
    return [ShownTurn(t.number, matches[t.number], [name((id,)) for id in t.byes], t.by_hand) for t in turns]


def at_the_tables(snapshot: Snapshot, live: Mapping[int, Live]) -> list[Shown]:
    shown = (show(snapshot, card, live) for card in snapshot.open_cards if card.table or card.id in live)
    return sorted(shown, key=lambda match: match.card.table or 0)


@dataclass(frozen=True)
class Cell:
    number: int | None
    lines: tuple[Line, ...]
    shown: Shown | None


@dataclass(frozen=True)
class Column:
    title: Why
    cells: Sequence[Cell]
    #: Whether two of its matches feed one in the next column, or each feeds one.
    merges: bool


def show_bracket(snapshot: Snapshot, field: Field, live: Mapping[int, Live]) -> dict[str, list[Column]]:
    """The columns of each section."""
    build = format_of(field.stage).bracket
    slots = build(field).slots if build else []
    in_order = sorted((slot for slot in slots if not slot.is_bye), key=lambda slot: slot.turn)
    numbers = {slot.key: number for number, slot in enumerate(in_order, 1)}
    cards = {card.match.key: card for card in snapshot.cards if card.stage == field.number}

    def cell(slot: Slot) -> Cell:
        if slot.match and slot.key in cards:
            shown = show(snapshot, cards[slot.key], live)
            return Cell(numbers[slot.key], shown.lines, shown)
        lines = []
        for seat in slot.seats:
            if isinstance(seat, Undecided):
                number = numbers[seat.key]
                lines.append(Line(winner_of=number) if seat.wins else Line(loser_of=number))
            else:
                lines.append(Line(field.tournament.names((seat,))) if seat else Line(bye=True))
        return Cell(numbers.get(slot.key), tuple(lines), None)

    sections: dict[str, list[list[Slot]]] = defaultdict(list)
    for (section, _), column in groupby(slots, key=lambda slot: (slot.section, slot.column)):
        sections[section].append(list(column))
    return {
        section: [
            Column(column[0].title, list(map(cell, column)), merges=len(following) < len(column))
            for column, following in zip(columns, [*columns[1:], columns[-1]], strict=True)
        ]
        for section, columns in sections.items()
    }
