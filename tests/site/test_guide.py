from django.conf import settings
from django.utils import translation

from scopa_site.guide import as_markdown


def test_the_guide_is_a_link_from_home_and_the_manual_holds_the_same_italian(client, db):
    assert 'href="/guide/"' in client.get("/").text
    assert "router da viaggio" in client.get("/guide/", headers={"Accept-Language": "it"}).text
    with translation.override("it"):
        assert (settings.BASE_DIR / "docs" / "guida.md").read_text() == as_markdown()
