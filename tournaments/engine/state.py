"""One frozen value, built from the database or from a file, is all that the engine sees."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from tournaments.engine.stage import Stage

#: One entrant, or two in rotating partners.
Side = tuple[str, ...]
Pair = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Why:
    """A reason, as a code and values, for `tournaments.explanations` to put into words."""

    code: str = ""
    values: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Entrant:
    id: str
    name: str
    joins: int = 1
    leaves: int | None = None
    reentry_of: str | None = None

    def has_left(self, turn: int) -> bool:
        return self.leaves is not None and self.leaves <= turn

    def plays(self, turn: int) -> bool:
        return self.joins <= turn and not self.has_left(turn)


@dataclass(frozen=True, slots=True)
class Result:
    """`winner` is None for a draw, and when both sides forfeit."""

    winner: int | None
    games: tuple[Pair, ...] = ()
    games_won: Pair = (0, 0)
    scope: Pair | None = None
    forfeit: tuple[int, ...] = ()

    @property
    def drawn(self) -> bool:
        return self.winner is None and not self.forfeit


@dataclass(frozen=True, slots=True)
class Match:
    sides: tuple[Side, Side]
    result: Result | None = None
    #: Names the match's place in its stage, whoever comes to play it.
    key: str = ""
    table: int | None = None
    group: int | None = None
    why: Why = field(default_factory=Why)

    @property
    def entrants(self) -> Side:
        return self.sides[0] + self.sides[1]


@dataclass(frozen=True, slots=True)
class Turn:
    stage: int
    number: int
    matches: tuple[Match, ...]
    byes: tuple[str, ...] = ()
    by_hand: bool = False

    def entrants(self) -> Iterator[str]:
        for match in self.matches:
            yield from match.entrants
        yield from self.byes


@dataclass(frozen=True, slots=True)
class Penalty:
    entrant: str
    stage: int
    points: int
    #: Matters only to `replay`: the draws up to this turn were made without it.
    after_turn: int = 0


@dataclass(frozen=True)
class Tournament:
    name: str
    seed: int
    entrants: tuple[Entrant, ...]
    stages: tuple[Stage, ...]
    turns: tuple[Turn, ...] = ()
    penalties: tuple[Penalty, ...] = ()

    @cached_property
    def by_id(self) -> Mapping[str, Entrant]:
        return {entrant.id: entrant for entrant in self.entrants}

    @property
    def last_turn(self) -> int:
        return self.turns[-1].number if self.turns else 0

    @property
    def current_stage(self) -> int:
        return self.turns[-1].stage if self.turns else 1

    def turns_of(self, stage: int) -> tuple[Turn, ...]:
        return tuple(turn for turn in self.turns if turn.stage == stage)

    def names(self, side: Side) -> str:
        return " + ".join(self.by_id[entrant].name for entrant in side)

    def title(self, match: Match) -> str:
        return " – ".join(map(self.names, match.sides))


def with_seeding(tournament: Tournament, index: int, seats: tuple[str | None, ...] | None) -> Tournament:
    """With these seats, or the computed ones for None, in the stage at this index (from 0)."""
    stages = list(tournament.stages)
    stages[index] = stages[index].model_copy(update={"seeding": seats})
    return replace(tournament, stages=tuple(stages))
