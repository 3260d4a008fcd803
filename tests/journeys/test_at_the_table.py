"""Keyboard, touch, and updates that leave a half-made move alone."""

import pytest
from playwright.sync_api import expect

from tests.journeys.playing import CAPITALS, by_keyboard, make_move
from tests.support.browser import TABLET

GAMES = ["capitals", "neighbors", "americana"]


def finish_turn(child, game, **how):
    while child.has_turn:
        make_move(child.page, game, **how)


@pytest.mark.parametrize("game", GAMES)
def test_a_turn_by_keyboard_and_a_turn_by_touch(two_at_a_table, game):
    _, first, second = two_at_a_table(game, {"viewport": TABLET, "has_touch": True})

    finish_turn(first, game, press=by_keyboard)
    expect(first.page.locator(".board :focus")).to_have_count(1)
    second.wait_for_turn()
    finish_turn(second, game, press=lambda control: control.tap())

    first.wait_for_turn()


def test_a_lost_move_can_be_sent_again_and_a_picked_card_outlasts_its_update(two_at_a_table):
    _, first, second = two_at_a_table("capitals")
    card = second.page.locator("[data-card]").nth(2)
    card.click()
    page = first.page
    page.route("**/move/", lambda route: route.abort(), times=1)
    page.locator("[data-card]").first.click()
    play = page.locator(".choice__plain:visible")

    play.click()
    expect(page.get_by_text("That did not get through")).to_be_visible()
    play.click()
    expect(page.locator("#turn")).to_have_attribute("data-seen", "1")
    finish_turn(first, "capitals")

    second.wait_for_turn()
    expect(card).to_have_attribute("aria-pressed", "true")
    expect(card).to_be_focused()
    expect(second.page.locator(".choice__plain:visible")).to_be_enabled()


def test_a_half_made_claim_on_the_map_outlasts_an_update(two_at_a_table):
    _, first, second = two_at_a_table("neighbors")
    second.page.locator("[data-card]:not([data-wild])").first.click()
    label = second.page.locator(".piece-label").first
    label.locator("text").first.click()
    state = label.get_attribute("data-state")

    finish_turn(first, "neighbors")

    second.wait_for_turn()
    expect(second.page.locator("#beside")).to_have_value(state)
    expect(second.page.locator("#lay")).to_be_enabled()


def test_a_draft_and_typing_outlast_updates_and_a_suggestion_is_allowed(two_at_a_table):
    teacher, first, second = two_at_a_table("americana")
    letter = second.page.locator("[data-letter]:not([data-letter=''])").first
    letter.click()
    box = second.page.get_by_label("Know a word we missed?")
    box.press_sequentially("spring")

    finish_turn(first, "americana")
    second.wait_for_turn()
    second.page.keyboard.type("dale\n")
    teacher.page.get_by_role("button", name="Allow SPRINGDALE").click()

    expect(second.page.locator("#story")).to_contain_text("Your teacher added SPRINGDALE")
    expect(second.page.locator(".tile--draft")).to_have_text([letter.get_attribute("data-letter")])


def test_a_wrong_claim_shows_the_right_fact_and_its_hook(two_at_a_table):
    _, first, second = two_at_a_table("capitals")
    page = first.page
    page.locator("[data-card]:not(:has(.card--wild))").first.click()
    claims = page.locator(".choice__claim:visible").all()
    pairs = [claim.locator("strong").all_inner_texts() for claim in claims]
    wrong = next(i for i, (city, state) in enumerate(pairs) if CAPITALS[state] != city)

    claims[wrong].click()

    _, state = pairs[wrong]
    expect(page.locator(".correction")).to_contain_text(
        f"{CAPITALS[state]} is the capital of {state}."
    )
    expect(page.locator(".correction__hook p")).to_be_visible()
    expect(page.locator(".correction svg").first).to_be_visible()
    second.wait_for_turn()
    expect(second.page.locator(".correction")).to_have_count(0)
