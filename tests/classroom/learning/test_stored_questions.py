"""Answers stored by 0.1.0, a row for each box, must come to read as new ones do."""

import random
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from classroom.activities.quizzes import services
from classroom.learning.models import Observation
from classroom.learning.questions.narrowing import narrowed
from classroom.learning.questions.observations import observations_for
from geography.atlas import load_atlas
from geography.questions import Kind, Mode, make_border_question, make_question, mark
from tests.factories.people import EnrollmentFactory
from tests.factories.quizzes import QuizFactory, stored_questions

pytestmark = pytest.mark.django_db

migration = import_module("classroom.learning.migrations.0005_one_answer_for_each_question")
BORDERED = [code for code, state in load_atlas().items() if state.neighbors]
NEW_FIELDS = {"is_extra": False, "asked_about": "", "picked": "", "left_out": ""}


def rows():
    fields = ("fact", "answer", "correct", "wrong_for_spelling", *NEW_FIELDS)
    return list(Observation.objects.order_by("pk").values_list(*fields))


def migrate_from_0_1_0():
    Observation.objects.filter(wrong_for_spelling=True).update(correct=True)
    Observation.objects.update(wrong_for_spelling=False, **NEW_FIELDS)
    migration.join_neighbor_questions(apps, None)
    migration.mark_strict_spelling(apps, None)


def respond(question, dice):
    if not question.pick_many:
        return [dice.choice(question.options)]
    some = dice.sample(question.options, dice.randint(0, len(question.options)))
    return dice.choice([list(question.answers), some, []])


def test_practice_and_side_questions_are_found_again():
    dice, student, at = random.Random(1), EnrollmentFactory().student, timezone.now()
    for seed in range(200):
        code = dice.choice(["CO", dice.choice(BORDERED)])
        question = dice.choice(
            [
                make_border_question(code, dice.choice(load_atlas()[code].neighbors), seed),
                make_question(Kind.NEIGHBORS, dice.choice([code, "AK"]), Mode.CHOICE, seed),
            ]
        )
        question = dice.choice([question, narrowed(question, str(seed))])
        result = mark(question, respond(question, dice))
        made = observations_for(student, question, result, dice.choice(["side", "practice"]), None)
        at += timedelta(seconds=2)
        for index, row in enumerate(made):
            row.observed_at = at + timedelta(microseconds=40 * index)
        Observation.objects.bulk_create(made)
    expected = rows()
    migrate_from_0_1_0()
    assert rows() == expected
    assert Observation.objects.filter(is_extra=False).count() == 200 < len(expected)


def test_quiz_answers_keep_their_marks_overruled_or_strict():
    dice, child = random.Random(2), EnrollmentFactory()
    questions = stored_questions(" ".join([*BORDERED[:11], "HI"]), Kind.NEIGHBORS)
    questions += stored_questions("AL CA", mode=Mode.TYPED)
    quiz = QuizFactory(school_class=child.school_class, questions=questions, strict_spelling=True)
    attempt, typed = services.start(quiz, child), {"AL": "Mongomery", "CA": "Sacremento"}
    for position in range(1, quiz.length + 1):
        question = attempt.question_at(position)
        response = respond(question, dice) if question.options else [typed[question.code]]
        answer = services.save_answer(attempt, position, response)
        if answer.number % 2:
            services.overrule(answer, not answer.correct)
    expected = rows()
    migrate_from_0_1_0()
    assert rows() == expected
    for answer in attempt.answers.all():
        assert answer.observations.get(is_extra=False).correct == answer.correct
