"""A refresh changes nothing, in any phase of a lesson. Only the clocks have moved."""

import re

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from classroom.activities.cards.games.registry import BOARDS
from tests.factories.lessons import plan_lesson, start_lesson
from tests.factories.people import EnrollmentFactory
from tests.factories.quizzes import QuizFactory, take_quiz
from tests.support.clients import child_client
from tests.support.markup import without_tokens

pytestmark = [pytest.mark.django_db, pytest.mark.fault(1)]

TIME_LEFT = re.compile(r'data-ms-left="(\d+)"')


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


def refresh(client, clock):
    """Loads the page twice, three seconds apart. Returns how far each clock on it has run."""
    before = without_tokens(client.get(reverse("student:home"), follow=True).text)
    clock.shift(3)
    after = without_tokens(client.get(reverse("student:home"), follow=True).text)
    assert TIME_LEFT.sub("", after) == TIME_LEFT.sub("", before)
    times = zip(TIME_LEFT.findall(before), TIME_LEFT.findall(after), strict=True)
    return [int(was) - int(now) for was, now in times]


@pytest.mark.parametrize("game", BOARDS)
def test_in_the_lobby_on_turn_off_turn_in_a_pause_and_at_the_end(game, clock):
    lesson = plan_lesson(2, table_size=2, game=game)
    first, second = lesson.clients.values()
    assert refresh(first, clock) == []

    lesson.start()
    for _ in range(6):
        # The game's clock for each, and the turn timer for whoever is on turn.
        assert refresh(first, clock) + refresh(second, clock) == [3000] * 3
        lesson.move_on()

    lesson.teacher.post(reverse("console:pause", args=[lesson.session.pk]))
    assert refresh(first, clock) + refresh(second, clock) == [0] * 3

    lesson.teacher.post(reverse("console:stop", args=[lesson.session.pk]))
    assert refresh(first, clock) == []


def test_a_refresh_does_not_put_off_the_turn_timer(clock):
    lesson = start_lesson()
    client = lesson.client_at(lesson.seat_to_act)
    for _ in range(4):
        refresh(client, clock)
    assert TIME_LEFT.findall(client.get(reverse("student:home")).text) == ["18000", "888000"]


@pytest.mark.parametrize("answered", [0, 2, 4])
def test_before_during_and_after_the_questions_of_a_quiz(answered, clock):
    quiz = QuizFactory(live=True)
    child = EnrollmentFactory(school_class=quiz.school_class)
    attempt = take_quiz(quiz, child, stop_after=answered)
    assert refresh(child_client(child), clock) == []
    assert attempt.answers.count() == answered
