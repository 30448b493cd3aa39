import json

import pytest

from scoring.engine.errors import Refusal
from scoring.engine.game_file import read_game, read_game_file
from scoring.sentences import sentence

ALL = ["carte", "denari", "settebello", "primiera"]


def game(*rounds, stopped_after=None, **options):
    """Each round is a tuple of totals, or a list of the sides' entries."""
    entries = [{"sides": [{"points": n} for n in r] if isinstance(r, tuple) else r} for r in rounds]
    sides = list("ABCDEF"[: len(rounds[0])])
    rules = {"base": "standard"} | {option.rstrip("_"): value for option, value in options.items()}
    return {"rules": rules, "sides": sides, "rounds": entries, "stopped_after": stopped_after}


def ending(raw):
    sheet = read_game(raw).sheet
    return sheet.winner, sheet.ended_by


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        (game((10, 3)), (None, None)),
        (game((11, 11)), (None, None)),
        (game((11, 11), (1, 2)), (1, "target")),
        (game((12, 11), finish="two-clear"), (None, None)),
        (game((11, 9, 9), finish="two-clear"), (0, "target")),
        (game((7, 0), cappotto=True), (0, "cappotto")),
        (game((0, 0, 12), cappotto=True), (2, "cappotto")),
        (game((7, 0, 1), cappotto=True), (None, None)),
        (game((6, 0), cappotto=True), (None, None)),
        (game((7, 0)), (None, None)),
        (game((20, 0), rounds_=2, cappotto=True), (None, None)),
        (game((20, 0), (0, 20), rounds_=2), (None, "rounds")),
        (game((1, 2), rounds_=1, stopped_after=1), (1, "rounds")),
        (game((3, 1), stopped_after=1), (0, "time")),
        (game((4, 0), (1, 3), rounds_=2), (0, "rounds")),
        (game((4, 0), (1, 3), stopped_after=2), (0, "time")),
        (game((2, 2), stopped_after=1), (None, "time")),
        (game((3, 1), stopped_after=2), (None, None)),
        (game((11, 1), stopped_after=1), (0, "target")),
        (game((0, 10), [{"coins": 10, "won": ALL}, {"scope": 3}], ten_coins_win=True), (0, "ten-coins")),
        (game((9, 12), finish="in-order"), (1, "target")),
    ],
)
def test_how_a_game_ends(raw, expected):
    assert ending(raw) == expected


def test_in_order_the_first_to_get_there_wins_and_the_totals_are_whole():
    last = [{"won": ["carte"]}, {"won": ALL[1:], "scope": 2}]
    sheet = read_game(game((10, 10), last, finish="in-order")).sheet
    assert (sheet.winner, sheet.totals) == (0, (11, 15))


def test_in_order_a_penalty_comes_too_late_to_stop_a_win():
    piva = [{"name": "piva", "card": "2B", "points": -5}]
    rounds = (10, 8), [{"won": [*ALL, "piva"]}, {}]
    assert ending(game(*rounds, finish="in-order", house_points=piva)) == (0, "target")
    assert ending(game(*rounds, house_points=piva)) == (None, None)


def test_a_side_below_nought_does_not_escape_a_cappotto():
    piva = [{"name": "piva", "card": "2B", "points": -5}]
    last = [{"won": ALL, "scope": 3}, {"won": ["piva"]}]
    assert ending(game(last, cappotto=True, house_points=piva)) == (0, "cappotto")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_the_same_however_windows_saved_it(encoding):
    text = json.dumps(game((3, 1)) | {"sides": ["Niccolò", "Zoë"]}, ensure_ascii=False)
    scored = read_game_file(text.encode(encoding))
    assert (scored.sides, scored.sheet.totals) == (("Niccolò", "Zoë"), (3, 1))


def file(**changes):
    return json.dumps(game((3, 1)) | changes).encode()


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"", "not valid JSON"),
        (b'{"sides": ["Niccol\xf2"]}', "UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 5000, "number that cannot be read"),
        (b"[NaN]", "number that cannot be read"),
        (b'{"rules": 1, "rules": 2}', "given twice"),
        (b"[]", "An object"),
        (b"{}", "“rules” is missing"),
        (file() + b" " * 1024 * 1024, "1024 KB"),
        (file(sides=["A"]), "2 to 6 sides, not 1"),
        (file(sides=["A", "B", "C"]), "Round 1: The game has 3 sides, but the entry lists 2."),
        (file(sides=["A\0", "B"]), "“A?” in “sides” is not a name"),
        (file(sides=["\ud800", "B"]), "is not a name"),
        (file(players=1), "“players” must be a whole number from 2"),
        (file(**game(*[(0, 0)] * 201)), "1 to 200"),
        (file(**game((11, 0), (1, 1))), "Round 2: The game had already ended."),
        (file(**game((1, 0), (1, 1), stopped_after=1)), "Round 2: The game had already ended."),
        (file(**game((1, 0), [{}, {"scope": -1}])), "Round 2: B: “scope” must be a whole number"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, says):
    with pytest.raises(Refusal) as refused:
        read_game_file(data)
    assert says in sentence(refused.value)
