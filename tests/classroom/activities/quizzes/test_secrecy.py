"""No question on a child's page, in a quiz or beside a game, tells which answer is right."""

import re

import pytest
from django.urls import reverse

from classroom.activities.practice.models import Drill
from classroom.activities.quizzes import services
from geography.atlas import load_atlas
from geography.questions import Kind, Mode, label_of
from tests.factories.quizzes import QuizFactory, stored_questions
from tests.support.clients import child_client
from tests.support.markup import without_tokens

pytestmark = pytest.mark.fault(8)

EVERY_FORM = [(kind, mode) for kind in Kind for mode in kind.modes]


def with_another_key(stored):
    wrong = [option for option in stored["options"] if option not in stored["answers"]]
    return stored | {"answers": wrong[:1] or ["NV"]}


@pytest.mark.parametrize(("kind", "mode"), EVERY_FORM)
def test_a_quiz_page_is_the_same_whatever_the_key(room, ava, kind, mode):
    quiz = QuizFactory(school_class=room, live=True, questions=stored_questions("IL", kind, mode))
    attempt, client = services.start(quiz, ava), child_client(ava)
    url, question = reverse("quizzes:take", args=[quiz.pk]), attempt.question_at(1)
    page = without_tokens(client.get(url).text)

    attempt.paper = [[number, with_another_key(stored)] for number, stored in attempt.paper]
    attempt.save()

    assert 'name="asked"' in page
    assert without_tokens(client.get(url).text) == page
    if mode is Mode.TYPED:
        assert not re.search(rf"\b{label_of(question, question.answers[0])}\b", page)


@pytest.mark.parametrize("kind", [Kind.LOCATION, Kind.SILHOUETTE])
def test_a_picture_does_not_name_its_state(room, ava, kind):
    quiz = QuizFactory(school_class=room, questions=stored_questions("IL", kind))
    page = child_client(ava).get(reverse("quizzes:take", args=[quiz.pk])).text
    rest, options = re.subn(r'<button class="option".*?</button>', "", page)
    assert options == 4
    assert not re.search(rf"\b(IL|{load_atlas()['IL'].name})\b", rest)


@pytest.mark.parametrize("route", ["practice:side", "practice:question"])
def test_a_side_or_practice_question_is_the_same_whatever_the_key(ava, route):
    client, url = child_client(ava), reverse(route) + "?skills=capital"
    page = without_tokens(client.get(url).text)

    Drill.objects.update(stored_question=with_another_key(Drill.objects.get().stored_question))

    assert 'name="asked"' in page
    assert without_tokens(client.get(url).text) == page
