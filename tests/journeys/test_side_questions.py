"""Two children at one table, so that the turn moves only when the test makes a move."""

import json
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.journeys.people import Child, first_run, scrolls
from tests.journeys.playing import make_move

NAMES = ["Ava", "Ben"]


def right_option(server, page):
    """The page has no answer key, so it comes from the server's own file."""
    drill = page.locator("[name=asked]").input_value().split("-")[0]
    with closing(sqlite3.connect(server.database_path)) as database:
        query = "SELECT stored_question FROM practice_drill WHERE id = ?"
        (stored,) = database.execute(query, [drill]).fetchone()
    return page.locator(f".option[value='{json.loads(stored)['answers'][0]}']")


def finish_turn(child):
    while child.has_turn:
        make_move(child.page, "capitals")


def test_a_waiting_child_answers_questions_until_the_turn_comes(server, new_page):
    teacher = first_run(new_page, server, NAMES)
    children = [Child(new_page(), teacher, name).arrive() for name in NAMES]
    for child in children:
        child.page.get_by_role("link", name="Practice", exact=True).click()
        expect(child.page.locator(".question")).to_be_visible()
    teacher.open_lobby("capitals", table_size=2)
    teacher.start(present=2)
    for child in children:
        expect(child.page.locator(".board")).to_be_visible()
    waiter, mover = sorted(children, key=lambda child: child.has_turn)
    page = waiter.page
    question, feedback = page.locator(".question"), page.locator(".feedback")
    expect(question).to_be_visible()
    expect(mover.page.locator(".question")).to_be_hidden()
    scores, seen = page.locator(".seat__score").all_inner_texts(), waiter.seen
    assert not scrolls(page)

    session_url = teacher.page.url
    teacher.page.goto(teacher.class_url + "projector/")
    lit = teacher.page.locator("#class-map .glow-1")
    expect(teacher.page.locator("#class-map")).to_contain_text("0 of 50 states lit")

    first = question.get_attribute("id")
    right_option(server, page).click()
    expect(feedback).to_contain_text("Right!")
    expect(lit.first).to_be_attached()
    expect(question).to_be_visible()
    second = question.get_attribute("id")
    assert second != first
    page.reload()
    expect(question).to_have_attribute("id", second)
    assert (page.locator(".seat__score").all_inner_texts(), waiter.seen) == (scores, seen)

    option = right_option(server, page)
    option.focus()
    spot = option.bounding_box()
    finish_turn(mover)
    waiter.wait_for_turn()
    expect(question).to_be_hidden()
    under_finger = (
        "({x, y}) => document.elementFromPoint(x + 9, y + 9).closest('[data-cue]') !== null"
    )
    assert page.evaluate(under_finger, spot)
    expect(page.locator("#hand button").first).to_be_focused()

    finish_turn(waiter)
    expect(question).to_be_visible()
    expect(question).to_have_attribute("id", second)
    expect(page.locator(".question__prompt")).to_be_focused()

    # The page is fetched again, and the question carries on beside the final scores.
    teacher.page.goto(session_url)
    teacher.confirm("End the game now")
    expect(page.locator(".result")).to_be_visible()
    right_option(server, page).click()
    expect(page.locator(".side-questions__streak")).to_have_text("2 in a row")
