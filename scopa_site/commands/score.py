"""Score game files, with no database."""

import argparse
from collections.abc import Iterator

from django.utils.translation import gettext as _

from scopa_site.commands.files import Answer, add_file_arguments, columns, each_file
from scoring import words
from scoring.engine.game import ScoredRound
from scoring.engine.game_file import LARGEST_FILE, ScoredGame, read_game_file
from scoring.engine.rules import TOTAL_ONLY, Rules


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_arguments(parser)


def run(args: argparse.Namespace) -> int:
    return each_file(args, LARGEST_FILE, _score)


def _score(data: bytes) -> Answer:
    game = read_game_file(data)
    return game.sheet.as_json(), lambda: _score_sheet(game)


def _score_sheet(game: ScoredGame) -> str:
    sheet = game.sheet
    rows: list[list[object]] = [[words.ruleset_name(sheet.rules), *game.sides, ""]]
    for scored in sheet.rounds:
        rows.extend(_round_rows(sheet.rules, scored))
    return f"{columns(rows)}\n{words.outcome(sheet, game.sides)}"


def _round_rows(rules: Rules, scored: ScoredRound) -> Iterator[list[object]]:
    yield [_("Round %(number)s") % {"number": scored.number}, *[""] * len(scored.totals), ""]
    for point in (*rules.points, TOTAL_ONLY):
        why = scored.reasons.get(point)
        if why or any(point in points for points in scored.points):
            values = [points.get(point, "-") for points in scored.points]
            yield [f"  {words.point_name(rules, point)}", *values, words.reason(rules, why) if why else ""]
    yield ["  " + _("Total"), *scored.totals, ""]
