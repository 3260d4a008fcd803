"""Children who keep their own note of all that the server acknowledged."""

import json
from random import Random
from urllib.parse import parse_qs

from playwright.sync_api import expect

from tests.journeys.people import Child
from tests.journeys.whole_lesson.deciding import (
    CHANCE_OF_KNOWING,
    Move,
    choose_answer,
    choose_move,
    find,
)
from tests.support.http_people import HttpChild


class Pupil:
    """`plan_*` reads the screen and decides. `send` acts, and notes the deed if it was taken."""

    def __init__(self, enrollment_id, full_name, name):
        self.id, self.full_name, self.name = enrollment_id, full_name, name
        self.dice = Random(full_name)
        self.acknowledged = []

    def note(self, deed):
        if deed not in self.acknowledged:
            self.acknowledged.append(deed)

    def knows(self):
        return self.dice.random() < CHANCE_OF_KNOWING

    @property
    def moves(self):
        return [deed for deed in self.acknowledged if isinstance(deed, Move)]

    @property
    def marks(self):
        return [mark for deed in self.acknowledged for mark in deed.marks]


class HttpPupil(Pupil):
    def sign_in(self, teacher, typos=False):
        self.laptop = HttpChild(teacher.server, teacher.code, self.id, teacher.cards[self.name])
        if typos:
            self.laptop.http.get("/")
            assert "No class has" in self.laptop.post("/", code="OOOOO").text
        self.laptop.sign_in()

    def look(self):
        return self.laptop.http.get("/play/").raise_for_status().text

    def plan_move(self, view):
        return choose_move(view.board if view.seen_by is self else self.look(), self.dice)

    def plan_side_answer(self, view):
        panel = self.laptop.http.get(find('data-drill="(.*?)"', view.board)).raise_for_status()
        return choose_answer(panel.text, "side", self.knows())

    def plan_quiz_answer(self, knows):
        return choose_answer(self.look(), "quiz", knows)

    def post(self, deed):
        return self.laptop.post_in_page(deed.url, **deed.fields)

    def send(self, deed):
        reply = self.post(deed)
        assert reply.status_code == (204 if isinstance(deed, Move) else 200), reply.text
        assert "HX-Redirect" not in reply.headers
        self.note(deed)


class BrowserPupil(Pupil):
    def sign_in(self, teacher, page):
        self.page = page
        self.child = Child(page, teacher, self.name).sign_in()

    def catch_up(self, view):
        """With no reload: the page has to get there by itself."""
        turn = self.page.locator(f"#board-{view.table} #turn")
        expect(turn).to_have_attribute("data-seen", str(view.seen), timeout=60_000)

    def plan_move(self, view):
        self.catch_up(view)
        return choose_move(self.page.content(), self.dice)

    def plan_side_answer(self, view):
        self.catch_up(view)
        return self._plan_answer("side", self.knows())

    def plan_quiz_answer(self, knows):
        return self._plan_answer("quiz", knows)

    def _plan_answer(self, source, knows):
        question = self.page.locator("form.question")
        expect(question).to_be_visible()
        return choose_answer(question.evaluate("form => form.outerHTML"), source, knows)

    def click(self, deed):
        if not isinstance(deed, Move):
            return self.page.locator(f'.option[value="{deed.option}"]').click()
        if "card" in deed.data:
            card = self.page.locator(f"[data-card='{deed.data['card']}']")
            if card.get_attribute("aria-pressed") != "true":
                card.click()
        return self.page.locator(f"[data-move='{json.dumps(deed.data)}']").click()

    def click_in_vain(self, deed):
        with self.page.expect_event("requestfailed", lambda request: request.method == "POST"):
            self.click(deed)

    def send(self, deed):
        with self.page.expect_response(lambda reply: reply.request.method == "POST") as caught:
            self.click(deed)
        posted = parse_qs(caught.value.request.post_data)
        assert caught.value.ok
        assert {name: posted[name] for name in deed.fields} == {
            name: [str(value)] for name, value in deed.fields.items()
        }
        if isinstance(deed, Move):
            self.note(deed)
            expect(self.page.locator(".board.htmx-request")).to_have_count(0)
        else:
            self.note(deed.beside(posted.get("shown", [""])[0].split()))
            expect(self.page.locator(f"#question-{deed.asked}")).to_have_count(0)
