import pytest
from django.urls import reverse

from classroom.activities.cards.console.results import child_results, most_missed
from classroom.learning.models import Observation
from tests.factories.lessons import start_lesson
from tests.factories.people import EnrollmentFactory

pytestmark = pytest.mark.django_db


def observe(lesson, child, fact, answer="", correct=False, source="claim"):
    student = lesson.children[child].student
    Observation.objects.create(
        student=student, step=lesson.step, source=source, fact=fact, answer=answer, correct=correct
    )


@pytest.fixture
def lesson():
    lesson = start_lesson()
    observe(lesson, 0, "capital:IL", "Chicago")
    observe(lesson, 0, "capital:IL", "Peoria")
    observe(lesson, 1, "capital:IL", "Chicago")
    observe(lesson, 2, "capital:IL", "Springfield", correct=True)
    observe(lesson, 2, "capital:OH", "Columbus", correct=True)
    observe(lesson, 0, "border:IA-OH", "IA")
    for child in range(4):
        observe(lesson, child, "border:IN-OH", source="missed-match")
    return lesson


def test_wrong_claims_rank_above_matches_not_seen(lesson):
    rows = [
        (fact.truth, fact.children, fact.wrong, fact.claims, fact.missed_matches, fact.usual_answer)
        for fact in most_missed(lesson.step.observations.all(), 10)
    ]
    assert rows == [
        ("Springfield is the capital of Illinois.", 2, 3, 4, 0, "Chicago"),
        ("Iowa doesn’t touch Ohio.", 1, 1, 1, 0, ""),
        ("Indiana touches Ohio.", 4, 0, 0, 4, ""),
    ]


def test_each_childs_claims_are_counted(lesson):
    claims = {row.enrollment: row.claims for row in child_results(lesson.step)}
    counts = [(claims[c].right, claims[c].wrong, claims[c].missed_matches) for c in lesson.children]
    assert counts == [(0, 3, 1), (0, 1, 1), (2, 0, 1), (0, 0, 1)]


def test_the_teacher_sees_the_results_and_who_did_not_play(lesson):
    absent = EnrollmentFactory(school_class=lesson.school_class)
    page = lesson.teacher.post(reverse("console:end", args=[lesson.session.pk]), follow=True).text
    assert "Springfield is the capital of Illinois." in page
    assert f"Did not play: {absent.display_name}" in page
