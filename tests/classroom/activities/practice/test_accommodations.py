import pytest

from classroom.activities.practice.models import Drill
from classroom.learning.models import Observation
from tests.factories.people import EnrollmentFactory
from tests.support.clients import child_client

pytestmark = pytest.mark.django_db

SIDE, PRACTICE = "/practice/side/?skills=capital", "/practice/question/?skills=shape"


def reply(right=True):
    drill = Drill.objects.get()
    question = drill.question
    option = next(o for o in question.options if (o in question.answers) == right)
    return {"asked": drill.key, "answer": option}


@pytest.mark.parametrize("url", [SIDE, "/practice/question/?skills=location"])
def test_fewer_choices_are_offered_and_recorded(url):
    laptop = child_client(EnrollmentFactory(student__fewer_choices=True))
    page = laptop.get(url)
    for _ in range(4):
        assert page.text.count('class="option"') == 2
        page = laptop.post(url, reply(right=False))
    assert set(Observation.objects.values_list("choices", flat=True)) == {2}


def test_the_open_question_narrows_and_an_answer_from_the_longer_list_is_dropped():
    child = EnrollmentFactory()
    laptop = child_client(child)
    laptop.get(SIDE)
    before, stale = Drill.objects.get().question, reply()
    child.student.fewer_choices = True
    child.student.save()
    laptop.get(SIDE)
    after = Drill.objects.get().question
    assert (after.code, len(before.options), len(after.options)) == (before.code, 4, 2)
    laptop.post(SIDE, stale)
    assert not Observation.objects.exists()
    child.student.fewer_choices = False
    child.student.save()
    laptop.get(SIDE)
    assert Drill.objects.get().question == before


@pytest.mark.parametrize(
    ("settings", "url", "right", "pause"),
    [
        ({}, SIDE, True, "1100"),
        # A missed capital comes with its hook to read.
        ({"timer": "1.5x"}, SIDE, False, "9750"),
        ({"timer": "2x"}, PRACTICE, True, "2200"),
        ({"timer": "2x"}, PRACTICE, False, ""),
        ({"timer": "none"}, SIDE, False, ""),
        ({"read_aloud": True}, PRACTICE, True, ""),
    ],
)
def test_feedback_stays_as_long_as_the_child_needs(settings, url, right, pause):
    laptop = child_client(EnrollmentFactory(**{f"student__{k}": v for k, v in settings.items()}))
    laptop.get(url)
    assert f'data-pause="{pause}"' in laptop.post(url, reply(right)).text
