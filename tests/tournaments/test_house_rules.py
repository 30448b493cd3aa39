from django.test import Client

from scoring.models import Game
from tournaments.models import HouseRules


def save(desk, club, name, **fields):
    return desk.post(f"/c/{club.slug}/rules/new/", {"name": name, "ruleset": "spellani", **fields})


def test_anyone_starts_a_game_under_the_saved_rules(desk, club):
    save(desk, club, "Del giovedì", target=31)
    assert "Del giovedì" in Client().get(f"/c/{club.slug}/rules/").text
    Client().post(f"/c/{club.slug}/rules/{HouseRules.objects.get().pk}/play/")
    assert (Game.objects.get().rules["base"], Game.objects.get().rules["target"]) == ("spellani", 31)


def test_a_usual_target_is_left_to_follow_the_number_of_players(desk, club):
    save(desk, club, "Del giovedì")
    assert "target" not in HouseRules.objects.get().rules


def test_a_name_is_used_once(desk, club):
    save(desk, club, "Nostre")
    assert "already has rules called" in save(desk, club, "nostre").text
    assert HouseRules.objects.count() == 1


def test_a_new_tournament_is_offered_them(desk, club):
    save(desk, club, "Del giovedì")
    assert "Del giovedì" in desk.get(f"/c/{club.slug}/new/").text


def test_a_phone_keeps_its_own_rules_through_a_long_tournament(client, hall):
    client.post("/new/", {"sides": "2", "team": "1", "ruleset": "cirulla"}, follow=True)
    for match in hall(8).tournament.matches.all():
        client.get(match.score_url, follow=True)
    client.post("/start/")
    assert Game.objects.latest("pk").rules["base"] == "cirulla"
