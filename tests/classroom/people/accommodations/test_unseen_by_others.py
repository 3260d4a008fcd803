import re

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from classroom.activities.cards.tables.models import Table
from classroom.activities.cards.tables.services.moves import send_notice
from classroom.people.rosters.models import Student
from games.engine.moves import ChangeAids
from games.registry import GAMES
from tests.factories.lessons import start_lesson

pytestmark = pytest.mark.django_db

EVERYTHING = {
    "language": "es",
    "timer": Student.Timer.NONE,
    "read_aloud": True,
    "fewer_choices": True,
    "large_text": True,
    "no_motion": True,
}
# A token is masked anew each time, and a page counts notices without saying what they were.
UNTELLING = re.compile(r'\b[A-Za-z0-9]{64}\b|data-seen="\d+"')
HIDDEN_STATE = re.compile(r'data-state="[^"]*"')


@pytest.mark.parametrize("game", GAMES)
def test_a_classmate_and_the_projector_get_the_same_page_whatever_a_child_has(game):
    with time_machine.travel(timezone.now(), tick=False):
        lesson = start_lesson(2, game=game, table_size=2)
        helped = next(c for c in lesson.children if c.pk != lesson.seat_to_act.enrollment_id)
        classmate = lesson.client_at(lesson.seat_to_act)
        projector = reverse("console:projector", args=[lesson.school_class.pk])

        def seen_by_others():
            replies = classmate.get(reverse("student:home")), lesson.teacher.get(projector)
            assert [reply.status_code for reply in replies] == [200, 200]
            return [UNTELLING.sub("", reply.text) for reply in replies]

        assert "data-large-text" not in lesson.page_of(helped)
        before = seen_by_others()
        Student.objects.filter(pk=helped.student_id).update(**EVERYTHING)
        send_notice(Table.objects.all(), ChangeAids(lesson.seat_of(helped).index, True, True))
        assert seen_by_others() == before

        own = lesson.page_of(helped)
        for sign in ("data-large-text", "data-no-motion", "data-read-aloud"):
            assert sign in own
            assert not any(sign in page for page in before)


def test_a_childs_own_screen_does_not_show_that_they_have_read_aloud():
    with time_machine.travel(timezone.now(), tick=False):
        lesson = start_lesson(2)

        def body():
            return UNTELLING.sub("", lesson.page_of(lesson.children[0])).partition("<head>")[2]

        without = body()
        Student.objects.update(read_aloud=True)
        assert "Read it again" in without
        assert HIDDEN_STATE.sub("", body()) == HIDDEN_STATE.sub("", without)
