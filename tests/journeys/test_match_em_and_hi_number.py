"""Match-Em and Hi-Number in browsers, from the first card to the results."""

import pytest
from playwright.sync_api import expect

from geography.atlas import load_atlas
from tests.journeys import playing_hi_number, playing_match_em
from tests.journeys.people import Child, first_run, scrolls
from tests.journeys.playing import by_keyboard, make_move, play_to_the_end
from tests.support.browser import LAPTOP, TABLET

each_game = pytest.mark.parametrize("game", ["match-em", "hi-number"])
SCREENS = (TABLET, {"width": 1366, "height": 650}, LAPTOP)


def check_fit(child):
    for screen in SCREENS:
        child.page.set_viewport_size(screen)
        assert not scrolls(child.page), screen


@each_game
def test_a_child_and_five_bots_play_to_the_end(server, new_page, game):
    teacher = first_run(new_page, server, ["Ava Miller"])
    teacher.open_lobby(game, table_size=6, turn_seconds=300, target=250)
    child = Child(new_page(), teacher, *teacher.cards).arrive()
    teacher.start(present=1)

    play_to_the_end([child], game, each_move=check_fit)

    expect(child.page.locator(".standing")).to_have_count(6)
    assert int(child.page.locator(".standing__score").first.inner_text()) >= 250


@each_game
def test_a_pick_by_keyboard_outlasts_a_move_by_touch_and_is_played(two_at_a_table, game):
    # With numbers hidden, no pass is automatic and every card can be tried.
    plan = {"hidden_numbers": True} if game == "hi-number" else {}
    _, first, second = two_at_a_table(game, {"has_touch": True}, **plan)
    card = second.page.locator("[data-card]").nth(2)
    card_id = card.get_attribute("data-card")
    by_keyboard(card)

    make_move(first.page, game, press=lambda control: control.tap())

    second.wait_for_turn()
    expect(card).to_have_attribute("aria-pressed", "true")
    expect(second.page.locator(f"#choice-{card_id}")).to_be_focused()
    by_keyboard(second.page.locator(f"#play-{card_id}"))
    first.wait_for_turn()
    expect(second.page.locator(".board :focus")).to_have_count(1)


def test_a_mismatched_pair_is_handed_back_and_the_card_stays_picked(two_at_a_table):
    page = two_at_a_table("match-em")[1].page
    button, card, _ = next(pair for pair in playing_match_em.pairs(page) if not pair[2])

    page.locator(f"#hand-{card}").click()
    page.locator(f"#{button}").click()

    expect(page.get_by_text("begin with different letters")).to_be_visible()
    expect(page.locator(f"#play-{card}")).to_be_visible()
    expect(page.locator("#turn")).to_have_attribute("data-seen", "0")


def test_a_wrong_hidden_number_is_corrected_in_private(two_at_a_table):
    _, *children = two_at_a_table("hi-number", hidden_numbers=True)
    while not (lower := playing_hi_number.hand(children[0].page)[1]):
        make_move(children[0].page, "hi-number")
        seen = children[0].seen
        children[1].page.locator(f"#turn[data-seen='{seen}']").wait_for()
        children.sort(key=lambda child: not child.has_turn)
    mover, other = children

    mover.page.locator(f"#hand-{lower[0]}").click()
    mover.page.locator(f"#play-{lower[0]}").click()

    expect(mover.page.locator(".correction")).to_contain_text(load_atlas()[lower[0]].name)
    expect(other.page.locator("#story")).to_contain_text("tried a card that was too low")
    expect(other.page.locator(".correction")).to_have_count(0)
