"""The game file: rules, sides and entries as one JSON document."""

from dataclasses import dataclass
from typing import Any

from scoring.engine.errors import Refusal
from scoring.engine.game import Sheet, score_game
from scoring.engine.reading import load_json, located, read_list, read_name, read_number, read_object
from scoring.engine.rules import MOST_ROUNDS, read_round_number, read_rules

LARGEST_FILE = 1024 * 1024
FEWEST_SIDES, MOST_SIDES = 2, 6
MOST_PLAYERS = 24


@dataclass(frozen=True)
class ScoredGame:
    sides: tuple[str, ...]
    sheet: Sheet


def read_game_file(data: bytes) -> ScoredGame:
    return read_game(load_json(data, LARGEST_FILE))


def read_game(raw: Any) -> ScoredGame:
    known = ("rules", "sides", "players", "rounds", "stopped_after")
    fields = read_object(raw, "game", known, required=("rules", "sides"))
    sides = tuple(read_name(name, "sides") for name in read_sides(fields["sides"]))
    rules = read_rules(fields["rules"], read_players(fields.get("players"), len(sides)))
    stopped_after = read_round_number(fields.get("stopped_after"), "stopped_after")
    entries = read_list(fields.get("rounds", []), "rounds")
    if len(entries) > MOST_ROUNDS:
        raise Refusal("rounds-too-many", high=MOST_ROUNDS)
    with located(side_names=sides):
        sheet = score_game(rules, len(sides), entries, stopped_after)
    if sheet.uncounted:
        raise Refusal("game-over", round=sheet.uncounted[0].number)
    return ScoredGame(sides, sheet)


def read_sides(raw: Any) -> list[Any]:
    sides = read_list(raw, "sides")
    if not FEWEST_SIDES <= len(sides) <= MOST_SIDES:
        raise Refusal("sides-count", low=FEWEST_SIDES, high=MOST_SIDES, given=len(sides))
    return sides


def read_players(raw: Any, sides: int) -> int:
    return sides if raw is None else read_number(raw, "players", sides, MOST_PLAYERS)
