from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from tests.site.routes import walk
from tests.site.test_routes import address
from tournaments.queries.snapshot import load


@pytest.mark.django_db(transaction=True)
def test_a_draw_made_while_a_tournament_is_read_is_not_half_seen(hall):
    evening = hall(4, kind="swiss", turns=3, drawn=False)
    drawn = []

    def draw():
        try:
            evening.draw()
        finally:
            connection.close()

    def draw_after_the_turns_are_read(execute, sql, *more):
        if "tournaments_seat" in sql and not drawn:
            with ThreadPoolExecutor() as pool:
                drawn.append(pool.submit(draw).result())
        return execute(sql, *more)

    with connection.execute_wrapper(draw_after_the_turns_are_read):
        seen = load(evening.tournament)
    assert (len(seen.turns), len(seen.cards)) == (0, 0)
    assert len(evening.snapshot.cards) == 2


def test_a_nul_in_an_address_finds_nothing(hall, desk):
    evening = hall(2)
    evening.ids = {}
    for name, arguments in walk():
        url = address(name, arguments, evening)
        for spoilt in {url.replace(evening.tournament.slug, "a%00"), f"{url}?q=%00"} - {url}:
            assert desk.get(spoilt).status_code == 404, spoilt
