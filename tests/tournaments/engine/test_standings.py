from itertools import permutations

import pytest

from tests.tournaments.engine.playing import (
    by_hand,
    metrics,
    new_file,
    play,
    ranks,
    table,
)

ROUND_ROBIN = {"kind": "round-robin"}
#: a: won 2, drew 1. b: won 1 and lost 1 at the table, won 1 by forfeit. c: drew 1, lost 1, forfeited 1.
EVENING = (
    [("a", "b", {"games": [[11, 7], [9, 12], [11, 4]], "scope": [5, 3]}), ("c", "d", 6, 11)],
    [("a", "c", 8, 8), ("b", "d", {"games_won": [2, 1]})],
    [("a", "d", {"winner": 0}), ("b", "c", {"forfeit": [1]})],
)


@pytest.mark.parametrize(
    ("metric", "expected"),
    [
        ("match-points", [7, 6, 1, 3]),
        ("wins", [2, 2, 0, 1]),
        ("games-won", [2, 3, 0, 2]),
        ("scope", [5, 3, 0, 0]),
        ("points-for", [39, 23 + 11, 14 + 2, 11]),
        ("points-against", [31, 31 + 2, 19 + 11, 6]),
        ("difference", [8, 1, -14, 5]),
        ("victory-points", [18 + 10 + 11, 2 + 11 + 19, 5 + 10 + 0, 15 + 9 + 9]),
        ("buchholz", [6 + 1 + 3, 7 + 3 + 6, 3 + 7 + 1, 1 + 6 + 7]),
        ("buchholz-cut-1", [6 + 3, 7 + 6, 3 + 7, 6 + 7]),
        ("sonneborn-berger", [6 + 0.5 + 3, 3, 3.5, 1]),
    ],
)
def test_each_metric(metric, expected):
    file = by_hand("abcd", {**ROUND_ROBIN, "ranking": [metric], "walkover": [11, 2]}, *EVENING)
    assert metrics(file, metric) == dict(zip("abcd", expected, strict=True))
    assert table(file)[0]["metrics"][metric] == (min if metric == "points-against" else max)(expected)


def test_a_club_sets_its_own_points_and_a_forfeit_still_gets_none():
    file = by_hand("abcd", {**ROUND_ROBIN, "points": {"win": 2, "draw": 1.5, "loss": 1}}, *EVENING)
    assert metrics(file, "match-points") == {"a": 5.5, "b": 5, "c": 2.5, "d": 4}


def test_a_club_sets_its_own_table_of_margins():
    stage = {
        **ROUND_ROBIN,
        "ranking": ["victory-points"],
        "victory_points": [[0, 2, 2], [1, 3, 1], [6, 4, 0]],
    }
    file = by_hand("abcd", stage, [("a", "b", 11, 6), ("c", "d", 5, 11)])
    assert metrics(file, "victory-points") == {"a": 3, "b": 1, "c": 0, "d": 4}


def test_the_winner_may_be_the_side_with_fewer_points():
    file = by_hand("ab", ROUND_ROBIN, [("a", "b", {"games": [[6, 15]], "winner": 0})])
    assert metrics(file, "match-points") == {"a": 3, "b": 0}
    assert metrics(file, "difference") == {"a": -9, "b": 9}


def test_head_to_head_comes_before_the_difference():
    turns = [("a", "b", 11, 10), ("c", "d", 11, 0)], [("b", "c", 11, 0), ("a", "d", 11, 10)]
    file = by_hand("abcd", ROUND_ROBIN, *turns, [("c", "a", 11, 10), ("b", "d", 0, 11)])
    assert ranks(file) == {"c": 1, "a": 2, "d": 3, "b": 4}


def test_two_who_won_a_leg_each_are_parted_by_the_next_metric():
    file = by_hand("ab", {**ROUND_ROBIN, "legs": 2}, [("a", "b", 11, 9)], [("b", "a", 11, 2)])
    assert ranks(file) == {"b": 1, "a": 2}


@pytest.mark.parametrize("order", list(permutations("abc")))
def test_a_circle_of_wins_ranks_the_same_in_any_order(order):
    turns = [("a", "b", 11, 9), "c"], [("b", "c", 11, 2), "a"], [("c", "a", 11, 8), "b"]
    assert ranks(by_hand(order, ROUND_ROBIN, *turns)) == {"b": 1, "a": 2, "c": 3}


def test_head_to_head_waits_until_all_who_are_level_have_met():
    turns = [("a", "b", 11, 10), ("c", "d", 11, 0)], [("b", "e", 11, 5)]
    assert list(ranks(by_hand("abcde", ROUND_ROBIN, *turns)))[:3] == ["c", "b", "a"]


def test_head_to_head_is_applied_again_to_those_still_level():
    wins = ["ab", "ac", "bc", "bd", "cd", "da", "ae", "be", "ce", "cf", "de", "df", "fa", "fb", "ef"]
    file = by_hand(
        "abcdef", ROUND_ROBIN, *([(one, other, 11, 0 if one in "bd" else 10)] for one, other in wins)
    )
    assert list(ranks(file))[:4] == ["a", "b", "c", "d"]


def test_those_level_on_everything_share_a_rank():
    turns = [("a", "b", 11, 5), ("c", "d", 8, 8)]
    assert ranks(by_hand("abcd", ROUND_ROBIN, turns)) == {"a": 1, "c": 2, "d": 2, "b": 4}


def test_a_win_against_the_run_of_points_is_by_the_least_margin():
    stage = {**ROUND_ROBIN, "ranking": ["victory-points"]}
    file = by_hand("ab", stage, [("a", "b", {"games": [[6, 15]], "winner": 0})])
    assert metrics(file, "victory-points") == {"a": 11, "b": 9}


@pytest.mark.parametrize(
    ("kind", "second"),
    [
        ("round-robin", ["head-to-head"]),
        ("swiss", ["buchholz"]),
        ("danish", ["buchholz"]),
        ("mitchell", []),
        ("rotating-partners", []),
    ],
)
def test_the_usual_tie_breaks_of_each_format(kind, second):
    [row, *_] = table(new_file(4, {"kind": kind}))
    assert list(row["metrics"]) == ["match-points", *second, "difference", "points-for"]


@pytest.mark.parametrize(("carry", "points"), [(False, 3), (True, 3 + 3 - 2)])
def test_a_penalty_stays_in_its_stage_unless_that_is_carried(carry, points):
    file = play(new_file(2, ROUND_ROBIN, {**ROUND_ROBIN, "carry": carry}))
    file["penalties"] = [{"entrant": "1", "stage": 1, "points": 2}]
    assert [metrics(file, "match-points", stage)["1"] for stage in (1, 2)] == [3 - 2, points]


def test_in_a_rotation_half_the_turns_are_enough_to_be_ranked_with_the_rest():
    turns = [("ea", "bc", 11, 0), "d"], [("bc", "ad", 11, 9), "e"], [("ac", "bd", 11, 9), "e"]
    assert ranks(by_hand("abcde", {"kind": "rotating-partners"}, *turns[:2]))["e"] == 1
    assert ranks(by_hand("abcde", {"kind": "rotating-partners"}, *turns))["e"] == 5
