"""What holds for every page and download that reports on a lesson."""

import re

import pytest
from django.urls import reverse

from classroom.activities.practice.models import Drill
from classroom.learning.models import Observation
from tests.classroom.pages.reports.helpers import text_of, url
from tests.factories.lessons import start_lesson
from tests.factories.quizzes import QuizFactory, stored_questions, take_quiz

pytestmark = pytest.mark.django_db

CODES = "OH IL CA NY TX WA"


@pytest.fixture
def lesson():
    lesson = start_lesson()
    return lesson.play_until(
        lambda: lesson.table.move_count > 8 and lesson.match.view(None).calling
    )


def press(lesson, button, **data):
    lesson.teacher.post(reverse(f"console:{button}", args=[lesson.session.pk]), data)


def give_quiz(lesson):
    press(lesson, "stop")
    room = lesson.school_class
    return QuizFactory(school_class=room, live=True, questions=stored_questions(CODES))


def downloads(lesson):
    session = url("session-export", lesson.session, "csv")
    urls = [f"{session}?sheet={sheet}" for sheet in ("children", "questions", "answers")]
    urls.append(url("class-export", lesson.school_class, "csv"))
    return [lesson.teacher.get(each).getvalue() for each in urls]


@pytest.mark.fault(14)
def test_every_percentage_shows_its_count(lesson):
    quiz, room, child = give_quiz(lesson), lesson.school_class, lesson.children[0]
    for each, knows in zip(lesson.children, ("OH IL CA", "", CODES), strict=False):
        take_quiz(quiz, each, knows)
    console = reverse("console:session", args=[lesson.session.pk])
    pages = [lesson.teacher.get(console)]
    press(lesson, "end")
    urls = [console, url("session", lesson.session), url("class", room), url("child", room, child)]
    urls += [url("parent-page", room, child), reverse("quizzes:list", args=[room.pk])]
    urls.append(reverse("quizzes:results", args=[quiz.pk]))
    urls.append(reverse("quizzes:answers", args=[quiz.pk, child.pk]))
    pages += [*map(lesson.teacher.get, urls), lesson.clients[child.pk].get(url("mine"))]

    # The map's key gives its thresholds as shares "of the children".
    shares = re.findall(r"\d+%(?! of the children).{0,16}", " ".join(map(text_of, pages)))

    assert len(shares) > 10
    for share in shares:
        counted = re.match(r"(\d+)% \((\d+) of (\d+)\)", share)
        assert counted, share
        percent, right, answered = map(int, counted.groups())
        assert percent == pytest.approx(100 * right / answered, abs=0.51)


@pytest.mark.fault(16)
@pytest.mark.parametrize(
    ("button", "words"), [("pause", "paused"), ("stop", "has finished"), ("end", "has finished")]
)
def test_a_claim_in_a_pause_or_after_the_end_changes_no_report(lesson, button, words):
    seat, seen = lesson.seat_to_act, lesson.table.move_count
    call = {"kind": "call", "capital": lesson.match.view(seat.index).choices[0]}
    press(lesson, button)
    before = downloads(lesson)

    assert words in lesson.post(call, seat, seen).text
    assert downloads(lesson) == before


@pytest.mark.fault(16)
@pytest.mark.parametrize(
    ("button", "words"),
    [("pause", "paused"), ("stop", "for or against you"), ("end", "for or against you")],
)
def test_a_quiz_answer_in_a_pause_or_after_the_end_changes_no_report(lesson, button, words):
    quiz, child = give_quiz(lesson), lesson.children[0]
    attempt = take_quiz(quiz, child, stop_after=2)
    data = {"asked": f"{attempt.pk}-3", "answer": attempt.question_at(3).answers}
    press(lesson, button)
    before = downloads(lesson)

    reply = lesson.clients[child.pk].post(
        reverse("quizzes:answer", args=[quiz.pk]), data, headers={"HX-Request": "true"}
    )

    assert words in reply.text
    assert downloads(lesson) == before


def open_side_question(lesson):
    client = lesson.clients[lesson.children[0].pk]
    client.get(reverse("practice:side"))
    drill = Drill.objects.get()
    data = {"asked": drill.key, "answer": drill.question.answers}
    return lambda: client.post(reverse("practice:side"), data)


@pytest.mark.fault(16)
def test_a_side_answer_in_a_pause_changes_no_report_and_can_be_given_after(lesson):
    send = open_side_question(lesson)
    press(lesson, "pause")
    before = downloads(lesson)

    assert "paused" in send().text
    assert downloads(lesson) == before
    press(lesson, "resume")
    assert "Right!" in send().text
    assert downloads(lesson) != before


@pytest.mark.fault(16)
def test_a_side_answer_after_the_end_changes_no_report(lesson):
    send = open_side_question(lesson)
    press(lesson, "end")
    before = downloads(lesson)

    assert "The lesson had ended" in send().text
    assert downloads(lesson) == before
    assert not Observation.objects.filter(source="side").exists()
