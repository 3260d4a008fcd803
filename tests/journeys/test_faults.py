"""Refreshes, other laptops, second tabs, resent moves and restarts."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.journeys.people import Child, first_run, first_run_by_hand
from tests.journeys.playing import make_move
from tests.support.browser import LAN_NAME
from tests.support.http_people import HttpTeacher, moves_offered, query
from tests.support.server import HOST


def what_is_shown(child):
    page = child.page
    return (
        child.hand,
        page.locator("#seats").inner_text(),
        page.locator(".turn__prompt").text_content(),
    )


def deadlines(child):
    """When each clock will run out, by what the page was told."""
    left = child.page.locator("[data-ms-left]").evaluate_all(
        "all => all.map(c => c.dataset.msLeft)"
    )
    return [time.time() + int(ms) / 1000 for ms in left]


@pytest.mark.fault(1)
def test_a_refresh_in_any_phase_returns_the_same_seat_hand_score_and_time(server, two_at_a_table):
    teacher, first, second = two_at_a_table("capitals")
    first.page.locator("[data-card]:not(:has(.card--wild))").first.click()
    first.page.locator(".choice__plain:visible").click()
    expect(first.page.get_by_role("heading", name="Capital Call!")).to_be_visible()
    expect(second.page.locator("#turn")).to_have_attribute("data-seen", "1")
    stored = query(server, "SELECT move_due_at, bell_at FROM tables_table")

    for child in (first, second):
        shown, due = what_is_shown(child), deadlines(child)
        child.page.reload()
        assert what_is_shown(child) == shown
        assert deadlines(child) == pytest.approx(due, abs=20)
    assert query(server, "SELECT move_due_at, bell_at FROM tables_table") == stored

    make_move(first.page, "capitals")
    teacher.confirm("End the game now")
    result = first.page.locator(".standings").inner_text()
    first.page.reload()
    assert first.page.locator(".standings").inner_text() == result

    teacher.open_lobby("americana")
    first.page.reload()
    expect(first.page.locator("main")).to_contain_text("Up next: Americana")


@pytest.mark.fault(3)
def test_a_child_rejoins_on_another_laptop_with_no_cookies(two_at_a_table, new_page):
    teacher, first, second = two_at_a_table("americana")
    shown = what_is_shown(first)
    first.page.context.close()

    again = Child(new_page(), teacher, first.name).sign_in()

    assert what_is_shown(again) == shown
    make_move(again.page, "americana")
    second.wait_for_turn()


@pytest.mark.fault(6)
def test_one_child_in_two_tabs_holds_one_seat(server, new_page):
    teacher = first_run(new_page, server, ["Ava Miller", "Ava Miller"])
    teacher.open_lobby("americana", table_size=2)
    avas = [Child(new_page(), teacher, name).sign_in() for name in teacher.cards]
    tabs = [Child(ava.page.context.new_page(), teacher, ava.name) for ava in avas]
    for tab in tabs:
        tab.page.goto(server.url + "/play/")
    teacher.start(present=2)
    for child in (*avas, *tabs):
        expect(child.page.locator(".hand__card")).to_have_count(5)

    assert query(server, "SELECT COUNT(DISTINCT enrollment_id), COUNT(*) FROM tables_seat") == [
        (2, 2)
    ]
    assert avas[0].hand == tabs[0].hand != tabs[1].hand == avas[1].hand
    make_move(next(tab for tab in tabs if tab.has_turn).page, "americana")
    for ava in avas:
        expect(ava.page.locator("#turn")).to_have_attribute("data-seen", "1")


@pytest.mark.fault(11)
def test_screens_catch_up_by_themselves_after_a_restart(server, two_at_a_table):
    _, first, second = two_at_a_table("americana")
    server.kill()
    expect(second.page.get_by_text("Reconnecting")).to_be_visible()
    server.start()

    make_move(first.page, "americana")

    second.wait_for_turn()
    expect(second.page.get_by_text("Reconnecting")).to_be_hidden()


def test_a_lesson_works_over_plain_http_on_a_local_network(server, new_page):
    on_the_network = SimpleNamespace(
        url=server.url.replace(HOST, LAN_NAME),
        welcome_url=server.welcome_url.replace(HOST, LAN_NAME),
        query=server.query,
    )
    teacher = first_run_by_hand(new_page, on_the_network, ["Ava Miller", "Ben Okafor"])
    console = teacher.page
    teacher.open_lobby("americana", table_size=2, turn_seconds=300)
    console.goto(teacher.class_url + "quizzes/new/?skill=capital")
    for mode in console.locator("[name=modes]").all():
        mode.set_checked(mode.get_attribute("value") == "choice")
    console.get_by_role("button", name="Make the quiz").click()
    children = [Child(new_page(), teacher, name).sign_in() for name in teacher.cards]
    teacher.start(present=2)
    for child in children:
        expect(child.page.locator("#turn")).to_be_visible()
    first, second = sorted(children, key=lambda child: not child.has_turn)
    page = second.page
    assert not any(each.evaluate("isSecureContext") for each in (console, first.page, page))

    page.locator(".option").first.click()
    expect(page.locator("[name=asked]")).to_have_value(re.compile("-2$"))
    make_move(first.page, "americana")
    second.wait_for_turn()
    console.get_by_role("button", name="Pause").click()
    expect(page.locator("#cover")).to_be_visible()
    console.get_by_role("button", name="Resume").click()
    teacher.confirm("End the game now")
    teacher.start(present=2)
    expect(page.locator(".quiz-track")).to_contain_text("Question 1 of")
    page.locator(".option").first.click()
    expect(page.locator(".quiz-track")).to_contain_text("Question 2 of")
    teacher.confirm("End and sign everyone out")

    expect(page.get_by_label("What’s your class code?")).to_be_visible()
    assert query(server, "SELECT COUNT(*) FROM quizzes_answer") == [(1,)]


def start_over_http(server, names, **plan):
    teacher = HttpTeacher(server).first_run(names)
    teacher.open_lobby(**plan)
    children = teacher.children()
    teacher.start()
    return children


@pytest.mark.fault(2)
def test_a_move_resent_after_reconnects_and_a_restart_is_recorded_once(server):
    children = start_over_http(server, ["Ava M", "Ben O"], table_size=2)
    child = next(child for child in children if "Your turn!" in child.look())
    move = next(move for move in moves_offered(child.page) if move["kind"] == "play")

    def send_five():
        next(child.events(child.stream_url))
        with ThreadPoolExecutor(5) as pool:
            replies = pool.map(lambda _: child.post(child.move_url, seen=0, **move), range(5))
        assert [reply.status_code for reply in replies] == [204] * 5

    for _ in range(3):
        send_five()
    server.kill()
    server.start()
    send_five()

    assert query(server, "SELECT number, maker FROM tables_storedmove") == [(1, "player")]


def wait_for(server, sql, seconds=120):
    deadline = time.monotonic() + seconds
    while not query(server, sql):
        assert time.monotonic() < deadline, sql
        time.sleep(0.05)


@pytest.mark.server_env(STATESIDE_BOT_PACE=600)
@pytest.mark.fault(10)
def test_bots_play_on_with_every_tab_closed_and_after_a_restart_on_a_bots_turn(server):
    (child,) = start_over_http(server, ["Ava M"], game="americana", target=300, turn_seconds=5)
    bot_is_to_act = "SELECT 1 FROM tables_table WHERE to_act > 0"
    wait_for(server, bot_is_to_act)
    server.kill()
    # As if it had been down for longer than the bot's pause.
    query(server, "UPDATE tables_table SET move_due_at = started_at")
    server.env["STATESIDE_BOT_PACE"] = 0.02
    server.start()

    wait_for(server, "SELECT 1 FROM tables_table WHERE finished_at IS NOT NULL")

    numbers = [number for (number,) in query(server, "SELECT number FROM tables_storedmove")]
    assert sorted(numbers) == list(range(1, len(numbers) + 1))
    assert query(server, "SELECT 1 FROM tables_storedmove WHERE maker = 'bot'")
    assert "Final scores" in child.look()
