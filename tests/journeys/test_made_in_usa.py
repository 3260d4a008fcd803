"""Made in the USA in browsers, from the opening card to the results."""

from playwright.sync_api import expect

from tests.journeys.people import Child, first_run, scrolls
from tests.journeys.playing import make_move, play_to_the_end

GAME = "made-in-the-usa"


def test_a_child_and_bots_play_to_the_end_and_the_lowest_total_wins(server, new_page):
    teacher = first_run(new_page, server, ["Ava Miller"])
    teacher.open_lobby(GAME, table_size=3, turn_seconds=300, limit=50)
    [child] = [Child(new_page(), teacher, name).arrive() for name in teacher.cards]
    teacher.start(present=1)

    def check_fit(child):
        assert not scrolls(child.page)

    play_to_the_end([child], GAME, each_move=check_fit)

    totals = [int(text) for text in child.page.locator(".standing__score").all_inner_texts()]
    assert (len(totals), totals) == (3, sorted(totals))
    expect(child.page.locator(".result")).to_contain_text("The lowest total wins.")


def test_touch_opens_on_the_grid_while_a_pick_by_keyboard_waits(two_at_a_table):
    _, first, second = two_at_a_table(GAME, context={"has_touch": True})
    waiting = second.page.locator("[data-card]").last
    waiting.press("Enter")
    focused = second.page.evaluate("document.activeElement.id")

    first.page.locator(".is-playable").first.tap()
    first.page.locator(".space.is-lit").tap()
    if first.page.locator("[data-wild][aria-pressed=true]").count():
        first.page.get_by_role("button", name="Lay as Stars").tap()

    expect(second.page.locator(".lane--stars .laid")).to_contain_text("7")
    expect(waiting).to_have_attribute("aria-pressed", "true")
    expect(second.page.locator(f"#{focused}")).to_be_focused()

    expect(first.page.locator("#stop")).to_be_visible()
    first.page.locator("#stop").tap()
    second.wait_for_turn()
    while second.has_turn:
        make_move(second.page, GAME, press=lambda control: control.press("Enter"))
    first.wait_for_turn()
