import pytest

from scoring.charts import line_chart
from scoring.services import create_game
from tests.scoring.test_views import played

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    return create_game("standard", ["Noi", "Loro"])


def test_the_watch_link_is_offered_first_and_a_watcher_never_gets_the_score_link(client, game):
    assert client.get(f"{game.score_url}share/").context["url"].endswith(game.view_url)
    assert client.get(f"{game.score_url}share/?link=score").context["url"].endswith(game.score_url)
    assert game.score_token not in client.get(f"{game.view_url}share/?link=score").text
    assert client.post(f"{game.view_url}share/").status_code == 403


def test_a_replaced_score_link_stops_working(client, game):
    assert client.post(f"{game.score_url}share/", follow=True).status_code == 200
    assert client.get(game.score_url).status_code == 404


def test_a_finished_game_has_a_chart_and_a_summary_with_only_the_watch_link(client, game):
    played(game, (3, 1), (4, 2))
    assert client.get(game.score_url).context["keepsake"] is None
    game = create_game("standard", ["Noi", "Loro"])
    played(game, (3, 1), (4, 2), (4, 0))
    keepsake = client.get(game.score_url).context["keepsake"]
    assert keepsake.chart.description == "Totals after each round: Noi 3, 7, 11; Loro 1, 3, 3"
    _, scores, _, rounds, url = keepsake.summary.splitlines()
    assert (scores, rounds) == ("Noi 11 – Loro 3", "Rounds: 3–1, 4–2, 4–0")
    assert url.endswith(game.view_url)


@pytest.mark.parametrize(
    ("values", "ticks"), [([0, 12], "0 5 10 15"), ([0, 0], "0 1"), ([0, -3, 4], "-4 -2 0 2 4")]
)
def test_a_chart_spans_its_values_in_round_steps(values, ticks):
    chart = line_chart([("a", values)], list(map(str, values)), "")
    assert [label for _, label in chart.up] == ticks.split()
