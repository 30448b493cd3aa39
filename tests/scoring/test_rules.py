import ast
import json
from dataclasses import replace
from pathlib import Path

import pytest
from django.utils import translation

import scoring
from scoring import sentences, words
from scoring.engine.errors import Refusal
from scoring.engine.rules import Rules, read_rules
from scoring.engine.rulesets import read_ruleset

DIFFERENCES = {
    "standard": {},
    "traditional": {"cappotto": True, "missing_suit": "zero"},
    "spellani": {"primiera": "count", "re_bello": True},
    "asso-piglia-tutto": {"ace_sweep": "scopa"},
    "scopa-d-assi": {"ace_sweep": "no-scopa"},
    "napola": {"run_max": 10, "ten_coins_win": True, "target": 21},
    "scopone": {},
    "scopone-scientifico": {"target": 21},
    "scopa-15": {},
    "sbarazzina": {"re_bello": True, "declarations": True, "ace_sweep": "no-scopa", "target": 41}
    | {"declaration_values": (2, 3, 7)},
    "cirulla": {"run_max": 6, "grande": True, "declarations": True, "ten_coins_win": True, "target": 51}
    | {"declaration_values": (3, 10)},
    "escoba": {"primiera": "sevens", "target": 21},
    "escoba-de-15": {"target": 15},
    "chkobba": {"primiera": "sevens-sixes", "target": 21},
}


@pytest.mark.parametrize("key", DIFFERENCES)
def test_a_ruleset_differs_from_the_defaults_only_as_the_manual_says(key):
    assert read_rules(key, 2) == replace(Rules(key), **DIFFERENCES[key])


@pytest.mark.parametrize(("players", "target"), [(2, 11), (3, 16), (4, 21), (6, 21)])
def test_the_spellani_target_goes_by_people(players, target):
    assert read_rules("spellani", players).target == target


def test_a_copy_of_the_rules_outlives_a_change_to_its_ruleset(monkeypatch):
    piva = {"name": "piva", "card": "2b", "points": -5}
    rules = read_rules({"base": "cirulla", "house_points": [piva]}, 4)
    edited = read_ruleset("cirulla", "order = 1\nplayers = [2]\ntext = {}\noptions = {rounds = 3}")
    monkeypatch.setattr("scoring.engine.rules.rulesets", lambda: {"cirulla": edited})
    assert read_rules(json.loads(json.dumps(rules.as_json())), 2) == rules


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"base": ["standard"]}, "ruleset-unknown"),
        ({"targt": 11}, "option-unknown"),
        ({"target": 0}, "not-a-number"),
        ({"run_max": 2}, "not-a-number"),
        ({"re_bello": 1}, "not-a-switch"),
        ({"primiera": {}}, "not-a-choice"),
        ({"house_points": [{"name": "piva"}]}, "field-missing"),
        ({"house_points": [{"name": "carte", "card": "2B", "points": 1}]}, "house-point-name-taken"),
        ({"house_points": [{}] * 41}, "house-points-too-many"),
    ],
)
def test_bad_options_are_refused(options, code):
    with pytest.raises(Refusal) as refused:
        read_rules({"base": "standard"} | options, 2)
    assert refused.value.code == code
    assert "%" not in sentences.sentence(refused.value)


def test_rulesets_speak_their_own_words_and_fall_back_to_english():
    assert words.point_name("spellani", "denari") == "Dinari"
    assert words.point_name("cirulla", "run") == "Piccola"
    with translation.override("it"):
        assert words.ruleset_name("traditional") == "Tradizionale"
    with translation.override("de"):
        assert words.ruleset_name("traditional") == "Traditional"


def test_every_refusal_raised_has_a_sentence_and_gives_its_values():
    calls = [
        node
        for path in Path(scoring.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", "") in ("Refusal", "Conflict")
        and isinstance(node.args[0], ast.Constant)
    ]
    assert len(calls) > 50
    for call in calls:
        refusal = Refusal(call.args[0].value, **{keyword.arg: "1" for keyword in call.keywords})
        assert "%" not in sentences.sentence(refusal)
