from uuid import uuid4

from scoring.engine.rules import read_rules
from scoring.forms import RulesForm
from scoring.forms.new_game import SidesForm
from scoring.forms.tally import TallyForm

PIVA = {"name": "piva", "card": "2B", "points": -5}


def chosen(data, players, **options):
    form = RulesForm(data, **options)
    assert form.is_valid()
    return form.rules(players)


def test_a_blank_target_is_the_rulesets_own_for_that_many_people():
    assert [chosen({"ruleset": "spellani"}, people)["target"] for people in (2, 3, 4)] == [11, 16, 21]
    assert chosen({"x-ruleset": "spellani", "x-target": "31"}, 2, prefix="x")["target"] == 31


def test_house_rules_last_until_the_ruleset_changes():
    house = read_rules({"base": "standard", "re_bello": True}, 2).as_json()
    assert chosen({"ruleset": "standard"}, 2, initial_rules=house)["re_bello"]
    assert not chosen({"ruleset": "scopone"}, 4, initial_rules=house)["re_bello"]


def test_only_an_unusual_target_is_filled_in():
    assert RulesForm(initial_rules={"base": "standard", "target": 11})["target"].value() is None
    assert RulesForm(initial_rules={"base": "standard", "target": 21})["target"].value() == 21


def test_the_chosen_ruleset_is_never_folded_away():
    first, _ = RulesForm(initial_rules={"base": "chkobba"}).cards()
    assert [card.key for card in first if card.chosen] == ["chkobba"]


def test_sides_need_different_names():
    data = {"sides": "2", "team": "1", "name_0": "Anna", "name_1": "anna "}
    assert "same name" in str(SidesForm(data, names=["A", "B"], players=2).errors)


def test_rows_follow_the_rules_in_the_rulesets_words():
    rows = TallyForm(rules=read_rules("spellani", 2), sides=2).rows()
    assert [row.label for row in rows] == ["Carte", "Dinari", "Sette Bello", "Primiera", "Re Bello", "Scope"]


def test_the_form_becomes_an_entry():
    rules = read_rules({"base": "cirulla", "house_points": [PIVA]}, 2)
    piva = TallyForm(rules=rules, sides=2).rows()[6].taker.name
    taps = {
        "carte": "0",
        "denari": "nobody",
        "settebello": "1",
        "primiera": "1",
        "grande": "nobody",
        piva: "1",
    }
    more = {"run": "0", "run_length": "4", "declared_1": "3", "scope_0": "0"}
    form = TallyForm({"id": uuid4(), "number": 1, **taps, **more}, rules=rules, sides=2)
    assert form.is_valid()
    assert form.entry() == {
        "sides": [{"won": ["carte"], "run": 4}, {"won": ["settebello", "primiera", "piva"], "declared": 3}],
        "tied": ["denari"],
    }
