import pytest
from django.urls import reverse
from playwright.sync_api import expect

from classroom.activities.cards.replay.selectors import timeline_of
from tests.factories.finished import finish
from tests.factories.lessons import start_lesson
from tests.journeys.people import scrolls
from tests.support.server import HOST

pytestmark = pytest.mark.django_db(transaction=True)


def visit(page, live_server, client, path):
    url = f"http://{HOST}:{live_server.thread.port}"
    cookies = client.cookies.items()
    page.context.add_cookies([{"name": name, "value": c.value, "url": url} for name, c in cookies])
    page.goto(url + path)
    return page


def test_a_teacher_steps_through_a_game_without_a_reload(new_page, live_server):
    lesson = start_lesson(3)
    last = finish(lesson, 30)[-1]
    scoring = timeline_of(lesson.table).scoring_moves
    path = reverse("replay:replay", args=[lesson.table.pk])
    page = visit(new_page(), live_server, lesson.teacher, path)
    page.evaluate("window.sameVisit = true")

    def is_at(number):
        expect(page.locator("#captions")).to_have_attribute("data-number", str(number))
        expect(page.locator("#move-count")).to_have_text(str(number))

    for name, number in (
        ("Next", 1),
        ("Last", last.number),
        ("Back", last.number - 1),
        ("First", 0),
        ("Next score", scoring[0]),
    ):
        page.get_by_role("button", name=name, exact=True).click()
        is_at(number)
    page.get_by_role("slider").fill("10")
    for key in ["ArrowRight"] * 6 + ["ArrowLeft"]:
        page.keyboard.press(key)
    is_at(15)

    page.keyboard.press("End")
    is_at(last.number)
    expect(page.locator(".seat__name:visible")).to_have_count(4)
    expect(page.locator(".seat__score:visible")).to_have_count(0)
    page.get_by_label("Show everyone’s scores").check()
    expect(page.locator(".seat__score:visible")).to_have_text(list(map(str, last.outcome.scores)))
    assert page.evaluate("window.sameVisit")
    assert page.url.endswith(f"?move={last.number}")
    assert not scrolls(page)


@pytest.mark.parametrize(
    "plan",
    [
        {"game": "hi-number", "table_size": 6, "changes": {"hidden_numbers": True}},
        {"game": "made-in-the-usa", "table_size": 10},
    ],
)
def test_the_result_of_a_full_table_fits_a_laptop(new_page, live_server, plan):
    lesson = start_lesson(plan["table_size"], **plan)
    finish(lesson)
    winner = lesson.table.seats.filter(place=1).first()
    page = visit(new_page(), live_server, lesson.client_at(winner), reverse("student:home"))
    expect(page.get_by_role("button", name="Rematch!")).to_be_visible()
    assert not scrolls(page)
