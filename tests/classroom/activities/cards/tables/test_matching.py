from datetime import timedelta

import pytest
from django.utils import timezone

from classroom.activities.cards.stored_aids import aids_of, clear_aids
from classroom.activities.cards.tables.matching import bot_move, recalled_facts, timer_move
from classroom.activities.cards.tables.selectors import Position, position_of
from classroom.learning.models import Observation
from classroom.learning.selectors import knowledge
from classroom.learning.services import record
from games.rules.capitals import Call
from geography.atlas import load_atlas
from tests.factories.lessons import plan_lesson
from tests.factories.people import EnrollmentFactory
from tests.support.clients import child_client

pytestmark = pytest.mark.django_db
SOUTHWEST = ["AZ", "NM", "OK", "TX"]


def answer(child, codes, **fields):
    at = timezone.now() - timedelta(seconds=1)
    fields = {"source": "quiz", "correct": True, "observed_at": at, **fields}
    record(Observation(student=child.student, fact=f"capital:{code}", **fields) for code in codes)


def test_a_fact_is_recalled_only_after_an_unhinted_right_answer():
    child = EnrollmentFactory()
    answer(child, ["AZ", "NM"])
    answer(child, ["NM"], correct=False)
    answer(child, ["OK"], hinted=True)
    assert recalled_facts(knowledge([child.student_id])[child.student_id]) == {"capital:AZ"}


def test_bots_keep_up_with_the_child_at_their_table_and_the_timer_does_not():
    lesson = plan_lesson(1, bot_level="matched").start()
    position = position_of(lesson.table)

    def share_of_calls_won(choose):
        match, won = position.match, []
        while len(won) < 30 and match.outcome is None:
            calling = match.view(None).calling
            move = choose(Position(position.table, position.seats, match))
            if calling:
                won.append(move == Call(load_atlas()[calling.state].capital))
            match = match.play(move)
        return sum(won) / len(won)

    assert share_of_calls_won(bot_move) < 0.5
    answer(lesson.children[0], load_atlas())
    assert share_of_calls_won(bot_move) == 1
    assert share_of_calls_won(timer_move) < 0.9


def test_a_latecomer_gets_their_own_hints_and_they_can_be_erased():
    lesson = plan_lesson(1, adaptive_hints=True, changes={"focus": SOUTHWEST}).start()
    late = EnrollmentFactory(school_class=lesson.school_class)
    answer(late, ["TX"])
    child_client(late).get("/play/")

    assert lesson.match.aids_of(lesson.seat_of(late).index).hinted == ("AZ", "NM", "OK")
    (stored,) = aids_of(late.student)
    clear_aids(stored)
    assert not list(aids_of(late.student))
