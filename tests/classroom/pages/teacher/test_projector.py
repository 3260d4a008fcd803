"""The wall shows nobody's secret, grade, accommodation or last place, at any stage."""

import pytest
import time_machine
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from classroom.activities.quizzes.models import Answer
from classroom.lessons.services import finish_step
from classroom.people.rosters.models import Student
from tests.factories.lessons import plan_lesson, start_lesson
from tests.factories.quizzes import QuizFactory, take_quiz
from tests.support.markup import without_tokens

pytestmark = [pytest.mark.django_db, pytest.mark.fault(8)]

USUAL = {"secret": "123", "timer": "usual", "language": "en"}
SPECIAL = {"secret": "456", "timer": "2x", "language": "es"}
SWITCHES = ("read_aloud", "fewer_choices", "large_text", "no_motion")


@pytest.fixture(autouse=True)
def _still_clock():
    with time_machine.travel(timezone.now(), tick=False):
        yield


def wall(lesson):
    reply = lesson.teacher.get(reverse("console:projector", args=[lesson.school_class.pk]))
    assert reply.status_code == 200
    return without_tokens(reply.text)


def press(lesson, button):
    lesson.teacher.post(reverse(f"console:{button}", args=[lesson.session.pk]))


def give_quiz(lesson):
    quiz = QuizFactory(school_class=lesson.school_class, live=True)
    for child, knows in zip(lesson.children, ("", "OH", "OH IL", "OH IL CA NY"), strict=True):
        take_quiz(quiz, child, knows)
    return quiz


def test_secrets_and_accommodations_change_nothing():
    lesson = plan_lesson()

    def check():
        Student.objects.update(**USUAL, **dict.fromkeys(SWITCHES, False))
        usual = wall(lesson)
        Student.objects.update(**SPECIAL, **dict.fromkeys(SWITCHES, True))
        assert wall(lesson) == usual

    check()
    lesson.start().play_until(lambda: lesson.table.move_count == 8)
    check()
    for button in ("pause", "resume", "stop"):
        press(lesson, button)
        check()
    quiz = give_quiz(lesson)
    check()
    finish_step(quiz.step)
    check()


@pytest.mark.parametrize("is_over", [False, True])
def test_a_quiz_shows_no_name_no_grade_and_no_answer(is_over):
    lesson = start_lesson()
    press(lesson, "stop")
    quiz = give_quiz(lesson)
    if is_over:
        finish_step(quiz.step)
    page = wall(lesson)

    Answer.objects.update(correct=~F("correct"))

    assert wall(lesson) == page
    assert "4 of 4 done" in page
    assert not [child for child in lesson.children if child.display_name in page]
    assert "Columbus" not in page


@pytest.mark.parametrize(
    ("places", "named"),
    [((1, 2, 3, 4), 1), ((1, 1, 3, 4), 2), ((1, 1, 1, 4), 0), ((1, 1, 1, 1), 0)],
)
def test_nobody_can_be_picked_out_as_last(places, named):
    lesson = start_lesson()
    press(lesson, "stop")
    for index, place in enumerate(places):
        lesson.table.seats.filter(index=index).update(place=place, score=500 - place)
    page = wall(lesson)
    shown = [seat.index for seat in lesson.table.seats.all() if seat.name in page]
    assert shown == list(range(named))
