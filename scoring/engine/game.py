"""A game: running totals, and when and how it ends."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scoring.engine.majority import Outcome, sole_leader
from scoring.engine.reading import located
from scoring.engine.rules import TOTAL_ONLY, Rules
from scoring.engine.tally import Reason, Tally, tally

CAPPOTTO = 7


@dataclass(frozen=True)
class ScoredRound:
    number: int
    points: tuple[Mapping[str, int], ...]
    reasons: Mapping[str, Reason]
    #: What this round added, and the running totals after it.
    scores: tuple[int, ...]
    totals: tuple[int, ...]


@dataclass(frozen=True)
class Sheet:
    rules: Rules
    rounds: tuple[ScoredRound, ...]
    totals: tuple[int, ...]
    #: None while play goes on, and in a draw.
    winner: int | None = None
    #: `ten-coins`, `rounds`, `cappotto`, `target` or `time`.
    ended_by: str | None = None
    #: Rounds that come after the end, as when a correction ends the game sooner. They change no total.
    uncounted: tuple[ScoredRound, ...] = ()

    @property
    def finished(self) -> bool:
        return self.ended_by is not None

    def as_json(self) -> dict[str, Any]:
        return {
            "rounds": [
                {"points": [dict(points) for points in scored.points], "totals": list(scored.totals)}
                for scored in self.rounds
            ],
            "totals": list(self.totals),
            "finished": self.finished,
            "winner": self.winner,
            "ended_by": self.ended_by,
        }


def score_game(rules: Rules, sides: int, entries: Iterable[Any], stopped_after: int | None = None) -> Sheet:
    """The sheet for these entries. A refusal names its round."""
    tallies = []
    for number, entry in enumerate(entries, 1):
        with located(round=number):
            tallies.append(tally(entry, rules, sides))
    return add_up(rules, sides, tallies, stopped_after)


def add_up(rules: Rules, sides: int, tallies: Iterable[Tally], stopped_after: int | None = None) -> Sheet:
    totals = (0,) * sides
    rounds: list[ScoredRound] = []
    winner, ended_by, counted = None, None, 0
    for number, result in enumerate(tallies, 1):
        if not ended_by:
            totals = tuple(total + score for total, score in zip(totals, result.scores, strict=True))
            winner, ended_by = _ending(rules, result, totals, number, stopped_after)
            counted = number
        rounds.append(ScoredRound(number, result.points, result.reasons, result.scores, totals))
    return Sheet(rules, tuple(rounds[:counted]), totals, winner, ended_by, tuple(rounds[counted:]))


def _ending(
    rules: Rules, last: Tally, totals: Sequence[int], number: int, stopped_after: int | None
) -> tuple[Outcome, str | None]:
    """The winner and the cause, if the game ends with this round."""
    leader = sole_leader(totals)
    if rules.ten_coins_win and last.ten_coins is not None:
        return last.ten_coins, "ten-coins"
    if rules.rounds is None:
        if rules.cappotto and max(totals) >= CAPPOTTO and sorted(totals)[-2] <= 0:
            return leader, "cappotto"
        if (winner := _past_target(rules, last, totals)) is not None:
            return winner, "target"
    elif number == rules.rounds:
        return leader, "rounds"
    if number == stopped_after:
        return leader, "time"
    return None, None


def _past_target(rules: Rules, last: Tally, totals: Sequence[int]) -> Outcome:
    if rules.finish != "in-order":
        return _leader_at(rules.target, totals, margin=2 if rules.finish == "two-clear" else 1)
    running = [total - score for total, score in zip(totals, last.scores, strict=True)]
    for kind in (*rules.points, TOTAL_ONLY):
        running = [total + points.get(kind, 0) for total, points in zip(running, last.points, strict=True)]
        if (winner := _leader_at(rules.target, running, margin=1)) is not None:
            return winner
    return None


def _leader_at(target: int, totals: Sequence[int], margin: int) -> Outcome:
    *_, second, top = sorted(totals)
    return totals.index(top) if top >= target and top - second >= margin else None
