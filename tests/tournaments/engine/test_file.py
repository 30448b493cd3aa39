import json

import pytest

from scopa_site.commands import main
from scoring.engine.errors import Refusal
from scoring.sentences import sentence
from tests.tournaments.engine.playing import (
    by_hand,
    draw,
    new_file,
    pairs,
    play,
)

ROUND_ROBIN = {"kind": "round-robin"}


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (new_file(4, {"kind": "ladder"}), "“ladder”"),
        (new_file(4, {**ROUND_ROBIN, "ranking": ["luck"]}), "“luck”"),
        (new_file(4, {**ROUND_ROBIN, "leg": 2}), "“stages › 1 › leg” is not a known key"),
        (new_file(4, {**ROUND_ROBIN, "legs": 1.5}), "“stages › 1 › legs” cannot be 1.5"),
        (new_file("aba", ROUND_ROBIN), "“a” is used twice"),
        (new_file(1, ROUND_ROBIN), "Too few entrants"),
        (new_file(5, {**ROUND_ROBIN, "groups": 3}), "Too few entrants"),
        (new_file(257, ROUND_ROBIN), "at most 256"),
        (new_file(4097, {"kind": "knockout"}), "4096"),
        (new_file(200, {**ROUND_ROBIN, "legs": 3}), "512"),
        ({**new_file(4, ROUND_ROBIN), "format": 2}, "format 2"),
        ({"entrants": []}, "“stages” is missing"),
        ([], "not a tournament file"),
        (by_hand("ab", ROUND_ROBIN, [("a", "z", 11, 0)]), "“z” is not among"),
        (by_hand("abc", ROUND_ROBIN, [("a", "b", 11, 0), "a"]), "A is in turn 1 twice"),
        (by_hand("ab", {"kind": "knockout"}, [("a", "b", 9, 9)]), "needs a winner"),
        (by_hand("ab", ROUND_ROBIN, [("a", "b", {})]), "A – B has no result"),
        (by_hand("ab", ROUND_ROBIN, [("a", "b", {"game": [[11, 0]]})]), "game” is not a known key"),
        (by_hand("ab", ROUND_ROBIN, [("a", "b", {"forfeit": [0], "winner": 0})]), "contradicts"),
    ],
)
def test_a_refusal_names_its_cause(file, cause):
    with pytest.raises(Refusal) as refused:
        draw(file)
    assert cause in sentence(refused.value)


@pytest.fixture
def scopa(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")

    def run(command, *files, flags=("--json",)):
        paths = [tmp_path / f"{number}.json" for number in range(len(files))]
        for path, file in zip(paths, files, strict=True):
            path.write_text(json.dumps(file))
        status = main([command, *map(str, paths), *flags])
        lines = capsys.readouterr().out.splitlines()
        return status, list(map(json.loads, lines)) if "--json" in flags else lines

    return run


def test_draw_answers_each_file_in_order(scopa):
    finished = play(new_file(2, ROUND_ROBIN))
    status, (first, refused, last) = scopa("draw", new_file(2, {"kind": "knockout"}), {}, finished)
    assert status == 1
    assert (first["stage"], first["turn"], first["byes"], pairs(first)) == (1, 1, [], [("1", "2")])
    assert list(refused) == ["error"]
    assert last == {"finished": True}


def test_a_past_turn_can_be_drawn_again_to_check_it(scopa):
    file = play(new_file(6, ROUND_ROBIN))
    assert pairs(scopa("draw", file, flags=("--json", "--turn", "3"))[1][0]) == pairs(file["turns"][2])


def test_standings_print_as_json_and_as_a_table(scopa):
    file = by_hand("ab", {**ROUND_ROBIN, "ranking": ["match-points", "difference"]}, [("a", "b", 3, 11)])
    status, [answer] = scopa("standings", file)
    expected = {"entrant": "b", "rank": 1, "group": 1, "metrics": {"match-points": 3, "difference": 8}}
    assert status == 0
    assert answer["standings"][0].items() >= expected.items()
    assert scopa("standings", file, flags=())[1][1].split()[:4] == ["1", "B", "3", "8"]
