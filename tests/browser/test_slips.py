from playwright.sync_api import expect

from tests.browser.desk import Desk


def test_a_knockout_is_typed_with_the_keyboard_alone(hall, new_phone):
    cup = hall(4, kind="knockout")
    page = Desk(new_phone()).sign_in().page
    page.goto(cup.url("desk"))
    page.get_by_role("searchbox").fill("p3")
    expect(page.locator(".tile")).to_have_count(1)
    page.get_by_role("searchbox").fill("")
    page.get_by_role("link", name="Type the slips").click()
    expect(page.get_by_label("P1, game 1")).to_be_focused()

    page.keyboard.type("1\n7\nA")
    expect(page.locator(".slip").first).to_contain_text("1–7 does not end a game")
    expect(page.get_by_label("P2, game 1")).to_be_focused()
    expect(page.get_by_label("P2, game 1")).to_have_value("A")

    page.keyboard.type("\n\n")
    expect(page.get_by_label("P1, game 1")).to_be_focused()
    page.keyboard.press("Control+a")
    page.keyboard.type("11\n\n")
    expect(page.locator(".slip")).to_have_count(3)
    expect(page.locator(".slip").last.get_by_label("P1, game 1")).to_be_focused()
    page.keyboard.type("9\n12\n")
    expect(page.get_by_role("link", name="Back to the desk")).to_be_focused()
    assert cup.card(1, 4).match.result.games == ((11, 7),)
    assert cup.places()[3] == 1


def test_slips_are_typed_in_any_order_by_their_number(hall, new_phone):
    cup = hall(8, kind="knockout")
    page = Desk(new_phone()).sign_in().page
    page.goto(cup.url("type_results"))
    expect(page.get_by_label("P1, game 1")).to_be_focused()
    page.keyboard.press("Escape")
    page.keyboard.type("9\n")
    expect(page.locator("#find-slip")).to_contain_text("No open match has this slip number.")
    page.keyboard.type("1.3\n11\n3\n2\n2\n11\n")
    expect(page.locator("[data-state=saved]")).to_have_count(2)
    expect(page.get_by_label("Go to slip")).to_be_focused()
    saved = {card.slip: card.match.result.games for card in cup.snapshot.cards if card.done}
    assert saved == {"1.3": ((11, 3),), "1.2": ((2, 11),)}
