"""A child was not absent from what the class did before they came."""

import pytest
from django.urls import reverse

from classroom.activities.quizzes.selectors import Status, progress, quiz_history
from classroom.activities.quizzes.services import open_make_up
from classroom.lessons.services import end_session
from classroom.operations.privacy.services.merging import merge_children
from classroom.operations.privacy.services.moving import move_child
from classroom.pages.reports.session_report import session_report
from classroom.people.rosters.names import Name
from classroom.people.rosters.services import enroll
from tests.classroom.activities.quizzes.pages import row_of
from tests.factories.people import EnrollmentFactory
from tests.factories.quizzes import QuizFactory, take_quiz


def add(room, name):
    return enroll(room, [Name(name, "")])[0]


@pytest.fixture
def away(room):
    return add(room, "Away")


@pytest.fixture
def quiz(room, away):
    quiz = QuizFactory(school_class=room, live=True)
    end_session(quiz.step.session)
    quiz.step.refresh_from_db()
    quiz.step.session.refresh_from_db()
    return quiz


@pytest.fixture(params=["added", "moved"])
def late(request, room, quiz):
    if request.param == "added":
        return add(room, "Late")
    return move_child(EnrollmentFactory(student__first_name="Late"), room)


def attendance(quiz):
    return {row.enrollment: row.attendance for row in session_report(quiz.step.session).children}


def test_no_page_counts_them_absent(teacher, room, quiz, away, late):
    page = teacher.get(reverse("quizzes:results", args=[quiz.pk]))
    assert "Absent Open make-up" in row_of(page, f"child-{away.pk}")
    assert "Joined later Open make-up" in row_of(page, f"child-{late.pk}")
    assert progress(quiz).children == 1
    assert attendance(quiz) == {away: "Absent"}
    for_parents = teacher.get(reverse("reports:parent-page", args=[room.pk, late.pk]))
    assert quiz.title not in for_parents.text


def test_they_can_make_the_quiz_up(quiz, away, late):
    open_make_up(quiz, late)
    take_quiz(quiz, late)
    assert quiz_history(late)[0].status is Status.FINISHED
    assert attendance(quiz) == {away: "Absent", late: "Joined later"}


def test_merged_records_joined_at_the_earlier_time(away, late):
    merge_children(late, away)
    late.refresh_from_db()
    assert quiz_history(late)[0].status is Status.ABSENT
