"""A school answers a hundred side questions a second, and keeps years of them."""

import pytest
from django.db import connection

from classroom.activities.practice.lighting import class_map_of, own_map_today
from classroom.activities.practice.models import Drill
from tests.factories.learning import ObservationFactory
from tests.factories.lessons import start_lesson

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("skill", ["capital", "border"])
def test_a_side_answer_with_its_next_question_takes_few_queries(
    skill, django_assert_max_num_queries
):
    lesson, url = start_lesson(), f"/practice/side/?skills={skill}"
    laptop = lesson.clients[lesson.children[0].pk]
    ObservationFactory(student=lesson.children[0].student)
    laptop.get(url)
    drill = Drill.objects.get()
    # Seven are for stars and cards. PostgreSQL also locks the class and the child.
    with django_assert_max_num_queries(26 + 2 * connection.features.has_select_for_update):
        reply = laptop.post(url, {"asked": drill.key, "answer": drill.question.answers[0]})
    assert "Right!" in reply.text


@pytest.mark.sqlite
def test_the_maps_read_only_the_answers_of_their_own_steps_or_hours():
    lesson, plans = start_lesson(), []

    def explain(execute, sql, parameters, many, context):
        execute(f"EXPLAIN QUERY PLAN {sql}", parameters, many, context)
        plans.extend(row[3] for row in context["cursor"].fetchall())
        return execute(sql, parameters, many, context)

    with connection.execute_wrapper(explain):
        class_map_of(lesson.session)
        own_map_today(lesson.children[0].student)
    reads = [plan for plan in plans if " learning_observation " in plan]
    assert sorted(read[read.index("(") :] for read in reads) == [
        "(step_id=?)",
        "(student_id=? AND observed_at>? AND observed_at<?)",
        "(student_id=? AND observed_at>?)",
    ]
