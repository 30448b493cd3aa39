import pytest
from django.template import Context, Template


@pytest.mark.django_db
@pytest.mark.parametrize(("back", "goes"), [("/new/", "/new/"), ("//elsewhere.test/", "/primiera/")])
def test_the_switch_is_remembered_and_stays_on_this_site(client, rf, back, goes):
    symbol = Template('{% load scoring %}{% suit_symbol "D" %}')
    assert "#D" in symbol.render(Context({"request": rf.get("/")}))
    assert client.post("/suits/", {"suits": "french", "next": back}).url == goes
    rf.cookies = client.cookies
    assert "#french-D" in symbol.render(Context({"request": rf.get("/")}))
