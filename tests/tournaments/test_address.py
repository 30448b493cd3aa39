"""The desk notices that the laptop has moved."""

import pytest

from scoring import links


@pytest.fixture
def wifi(settings, monkeypatch):
    settings.SERVES_WIFI, settings.ALLOWED_HOSTS = True, ["*"]
    addresses = ["192.168.1.5"]
    monkeypatch.setattr(links, "wifi_addresses", lambda: addresses)
    return addresses


@pytest.fixture
def evening(hall, wifi, desk):
    evening = hall(4)
    evening.page = lambda name="desk", port=8000: (
        desk.get(evening.url(name), HTTP_HOST=f"localhost:{port}").text
    )
    assert "address has changed" not in evening.page()
    return evening


def test_a_new_address_is_told_until_the_cards_are_made_again(evening, wifi):
    wifi[:] = ["192.168.4.9"]
    for _ in range(2):
        assert "It was http://192.168.1.5:8000 and is now http://192.168.4.9:8000" in evening.page()
    assert "Print new table cards" in evening.page()
    evening.page("print_cards")
    assert "address has changed" not in evening.page()


def test_a_new_port_is_told_until_it_is_accepted(evening, desk):
    assert "is now http://192.168.1.5:8001" in evening.page(port=8001)
    desk.post(evening.url("accept_address"), HTTP_HOST="localhost:8001")
    assert "address has changed" not in evening.page(port=8001)


def test_a_second_network_is_no_change(evening, wifi):
    wifi.insert(0, "192.168.0.2")
    assert "address has changed" not in evening.page()


def test_with_no_network_new_cards_are_not_the_cure(evening, wifi):
    wifi.clear()
    assert "Connect it to the Wi-Fi again" in evening.page()
    assert "Print new table cards" not in evening.page()
