import json
from pathlib import Path

import pytest

from scoring.engine.errors import Refusal
from scoring.engine.game_file import read_game
from scoring.sentences import sentence


def examples(name):
    lines = (Path(__file__).parents[1] / "examples" / name).read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


@pytest.mark.parametrize("case", examples("games.jsonl"))
def test_a_worked_game_scores_as_expected(case):
    assert read_game(case["game"]).sheet.as_json() == case["expect"]


@pytest.mark.parametrize("case", examples("refused.jsonl"), ids=lambda case: case["why"])
def test_a_faulty_game_is_refused_in_a_sentence(case):
    with pytest.raises(Refusal) as refused:
        read_game(case["game"])
    assert sentence(refused.value).endswith(".")
