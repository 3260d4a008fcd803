"""The teacher's console, and a school's network, in real browsers."""

import re

import pytest
from playwright.sync_api import expect

from tests.journeys.people import Child, first_run, scrolls
from tests.journeys.playing import make_move
from tests.support.axe import violations
from tests.support.http_people import query


def act_on(teacher, child, button):
    teacher.page.locator("#tables").get_by_role("link", name=child.name).click()
    teacher.page.get_by_role("dialog").get_by_role("button", name=button).click()


def test_a_pause_covers_every_screen_and_keeps_a_half_made_move(two_at_a_table):
    teacher, first, second = two_at_a_table("capitals")
    card = first.page.locator("[data-card]").first
    card.click()

    teacher.page.get_by_role("button", name="Pause").click()
    for child in (first, second):
        expect(child.page.get_by_role("heading", name="Eyes on your teacher")).to_be_visible()
    for key in ("Escape", "Escape", "Enter"):
        first.page.keyboard.press(key)
    second.page.reload()
    for child in (first, second):
        expect(child.page.locator("#cover:modal")).to_be_visible()
    assert violations(first.page) == violations(teacher.page) == []

    teacher.page.get_by_role("button", name="Resume").click()
    for child in (first, second):
        expect(child.page.locator("#cover")).to_be_hidden()
    expect(card).to_have_attribute("aria-pressed", "true")


def test_a_child_follows_the_teacher_to_a_bot_and_back_and_to_another_table(two_at_a_table):
    teacher, first, second = two_at_a_table("capitals")
    hand = second.hand

    act_on(teacher, second, "Let a bot play")
    expect(second.page.get_by_text("keeping your seat warm")).to_be_visible()
    act_on(teacher, second, "Give the seat back")
    expect(second.page.locator("#turn")).to_be_visible()
    assert second.hand == hand

    teacher.page.locator("#tables").get_by_role("link", name=second.name).click()
    expect(teacher.page.get_by_label("Move to")).to_be_visible()
    assert violations(teacher.page) == []
    teacher.page.get_by_role("button", name="Move", exact=True).click()
    for child, other in ((first, second), (second, first)):
        expect(child.page.locator("#seats")).not_to_contain_text(other.name)

    teacher.confirm("End and sign everyone out")
    for child in (first, second):
        expect(child.page.get_by_label("What’s your class code?")).to_be_visible()


def test_a_child_whose_seat_is_lent_sees_that_table_end_while_others_play(two_at_a_table):
    teacher, first, second = two_at_a_table("capitals", target=300)
    act_on(teacher, second, re.compile("^Move$"))
    expect(first.page.locator("#seats")).not_to_contain_text(second.name)

    act_on(teacher, second, "Let a bot play")
    expect(second.page.locator(".result")).to_be_visible(timeout=60_000)
    assert not first.has_finished


def test_the_projector_follows_moves_a_pause_and_the_end_of_the_game(two_at_a_table):
    teacher, first, second = two_at_a_table("americana")
    wall = teacher.page.context.new_page()
    wall.goto(teacher.class_url + "projector/")
    expect(wall.locator("[aria-current]")).to_have_text(first.name)

    make_move(first.page, "americana")
    expect(wall.locator("[aria-current]")).to_have_text(second.name)

    # With no timer to fall back on, only the stream can bring the rest.
    wall.route("**/projector/", lambda route: route.fulfill(**without_timer(route.fetch())))
    expect(wall.locator("#live:not([data-refresh-ms])")).to_be_attached()
    teacher.page.get_by_role("button", name="Pause").click()
    expect(wall.get_by_role("heading", name="Eyes on me!")).to_be_visible()
    teacher.page.get_by_role("button", name="Resume").click()
    expect(wall.get_by_role("heading", name="Americana")).to_be_visible()
    teacher.confirm("End the game now")
    expect(wall.get_by_text("This game has no winner.")).to_be_visible()


def without_timer(response):
    return {"response": response, "body": re.sub(r'data-refresh-ms="\d+"', "", response.text())}


@pytest.mark.parametrize("fault", ["blocks", "buffers"])
def test_a_lesson_runs_when_a_filter_spoils_the_stream(server, new_page, fault):
    teacher = first_run(new_page, server, ["Ava Miller", "Ben Okafor"])
    teacher.open_lobby("americana", table_size=2, turn_seconds=300)
    children = [Child(new_page(), teacher, name) for name in teacher.cards]
    held = []

    def spoil(route):
        if fault == "blocks":
            route.fulfill(status=403)
        else:
            held.append(route)

    for child in children:
        child.page.route("**/stream/**", spoil)
        child.sign_in()
    teacher.start(present=2)
    for child in children:
        expect(child.page.locator("#turn")).to_be_visible()
    first, second = sorted(children, key=lambda child: not child.has_turn)

    make_move(first.page, "americana")
    second.wait_for_turn()
    teacher.page.get_by_role("button", name="Pause").click()
    expect(first.page.locator("#cover")).to_be_visible()
    teacher.page.get_by_role("button", name="Resume").click()
    expect(first.page.locator("#cover")).to_be_hidden()
    expect(first.page.get_by_text("Reconnecting")).to_be_hidden()
    for route in held:
        route.abort()


@pytest.mark.fault(11)
@pytest.mark.parametrize("fault", ["frozen", "offline"])
def test_a_tab_that_was_gone_for_six_minutes_catches_up_unaided(server, two_at_a_table, fault):
    teacher, first, second = two_at_a_table("americana")
    page = second.page
    page.clock.install()
    page.reload()
    # Its timers stand still, as when a lid is closed, or run on with no network.
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    page.context.set_offline(True)
    server.kill()
    server.start()
    make_move(first.page, "americana")
    teacher.page.get_by_role("button", name="Pause").click()
    if fault == "frozen":
        page.clock.fast_forward("06:00")
    else:
        for _ in range(36):
            page.clock.run_for("00:10")
        expect(page.get_by_text("Reconnecting")).to_be_visible()
    assert not second.has_turn

    page.context.set_offline(False)
    page.clock.resume()

    expect(page.locator("#cover")).to_be_visible()
    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    teacher.page.get_by_role("button", name="Resume").click()
    second.wait_for_turn()
    make_move(page, "americana")


def test_a_shared_laptop_keeps_nothing_of_the_last_child(server, new_page):
    teacher = first_run(new_page, server, ["Ava Miller", "Ben Okafor"])
    page = new_page()
    Child(page, teacher, "Ava M.").sign_in()
    page.get_by_role("link", name="My map").click()
    expect(page).to_have_title(re.compile("My map"))
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("What’s your class code?")).to_be_visible()

    for _ in range(2):
        # Not `go_back`, which raises when the page that it reaches leaves at once.
        page.evaluate("document.body.id = 'left-behind'; history.back()")
        expect(page.locator("#left-behind")).to_have_count(0)
        expect(page.get_by_label("What’s your class code?")).to_be_visible()
        assert "Ava" not in page.content()

    Child(page, teacher, "Ben O.").sign_in()
    query(server, "UPDATE signin_signin SET expires_at = signed_in_at")
    expect(page.get_by_label("What’s your class code?")).to_be_visible(timeout=40_000)


def test_a_child_who_stares_at_their_hand_gets_a_tip_until_they_move(two_at_a_table):
    _teacher, first, second = two_at_a_table("americana")
    page = first.page
    page.clock.install()
    page.reload()
    first.wait_for_turn()
    tip = page.locator(".turn__tip")

    page.clock.fast_forward("00:30")
    expect(tip).to_be_visible()
    expect(page.locator("#announcer")).to_contain_text("Need a hand?")
    assert not scrolls(page)

    make_move(page, "americana")
    make_move(second.page, "americana")
    first.wait_for_turn()
    expect(page.locator(".turn__prompt")).to_be_visible()
    expect(tip).to_be_hidden()
