"""A child's real page in a browser, showing whichever position a test chooses.

The browser is handed pages that were rendered beforehand, and updates arrive through a stand-in
for its stream. So nothing depends on a deal, a bot or a clock.
"""

from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from unittest import mock
from urllib.parse import parse_qsl, urlsplit

from django.http import HttpResponse
from django.urls import reverse

from classroom.activities.cards.tables.boards import page as table_page
from classroom.activities.cards.tables.boards.render import render_fragments
from classroom.activities.cards.tables.selectors import position_of
from classroom.activities.practice.models import Drill
from classroom.learning.models import Observation
from classroom.people.rosters.models import Student
from classroom.people.rosters.names import MAX_NAME_LENGTH
from games.engine.codec import decode_move
from tests.accessibility.site import site, stand_in_for_streams
from tests.factories.lessons import start_lesson

PHONE = {"width": 360, "height": 640}
LONGEST_NAME = "Maximiliano Bartholomew Wolfeschlegelstein"[:MAX_NAME_LENGTH] + " Mo."
FLAWS = Path(__file__).with_name("boards_flaws.js").read_text(encoding="utf-8")


class Showroom:
    def __init__(self, page, name=LONGEST_NAME, **accommodations):
        """Every child has this name, and these fields of `Student`."""
        self.page, self._name, self._accommodations = page, name, accommodations
        self._responses, self._posted = {}, SimpleQueue()
        stand_in_for_streams(page)
        site().stand_in = self._answer

    def seat_children(self, match):
        seats = match.setup.seats
        self.lesson = start_lesson(seats, game=match.setup.game, table_size=seats)
        self.lesson.school_class.enrollments.update(display_name=self._name)
        children = [child.student_id for child in self.lesson.children]
        Student.objects.filter(pk__in=children).update(**self._accommodations)
        self._position = position_of(self.lesson.table)
        Drill.objects.create(
            student=self._position.seats[0].enrollment.student,
            source=Observation.Source.SIDE,
            seed="tests",
        )
        self.client = self.lesson.client_at(self._position.seats[0])

    def open(self, match):
        """Loads the page of seat 0."""
        self.seat_children(match)
        self.match, self.seat = match, 0
        with mock.patch.object(table_page, "position_of", return_value=self._at(match)):
            self.visit(reverse("student:home"))

    def visit(self, url):
        rules = reverse("guides:table-rules", args=[self.lesson.table.pk])
        self._fetch(reverse("practice:side"), rules, url)
        self.page.goto(site().url + url)
        self.page.wait_for_function("!document.querySelector('#drill-body:empty')")
        self.page.evaluate("Promise.all([...document.fonts].map((font) => font.load()))")

    def refresh(self):
        """The page fetches itself again, and gets what is stored."""
        self._fetch(reverse("student:home"))
        self.page.evaluate("stream.send('refresh', '')")

    def show(self, match, seat=0):
        self.match, self.seat = match, seat
        html = "".join(render_fragments(self._at(match), seat).values())
        self.page.evaluate("html => stream.send('fragments', html)", html)

    def ask(self, side_body):
        self.page.locator("#drill-body").evaluate("(e, html) => e.outerHTML = html", side_body)

    def take_move(self):
        """Plays the move that the page posts, and shows the result."""
        move = decode_move(self.match.rules.moves, self._posted.get(timeout=20))
        self.page.locator(".board:not(.htmx-request)").wait_for()
        self.show(self.match.play(move), self.seat)
        return move

    def flaws(self, may_scroll=False):
        """What scrolls, is cut off or overlaps, as it stands and with each card picked."""
        return self.page.evaluate(FLAWS, may_scroll)

    def _fetch(self, *urls):
        self._responses |= {urlsplit(url).path: self.client.get(url) for url in urls}

    def _at(self, match):
        self._position.table.move_count = match.number
        for seat, score in zip(self._position.seats, match.view(None).scores, strict=True):
            seat.score = score
        return replace(self._position, match=match)

    def _answer(self, environ, start_response):
        path = environ["PATH_INFO"]
        if path.endswith("/move/"):
            self._posted.put(dict(parse_qsl(environ["wsgi.input"].read().decode())))
        response = self._responses.get(path, HttpResponse(status=204))
        start_response(f"{response.status_code} {response.reason_phrase}", [*response.items()])
        return [response.content]
