import re

import pytest
from django.urls import reverse

from tests.factories.lessons import plan_lesson, start_lesson
from tests.factories.people import EnrollmentFactory
from tests.support.clients import child_client

pytestmark = pytest.mark.django_db


def test_a_child_can_be_signed_in_with_no_session_running():
    page = child_client(EnrollmentFactory()).get(reverse("student:home")).text
    assert 'id="waiting"' in page
    assert "Up next" not in page
    assert "Sign out" in page


def test_a_child_sees_their_own_scores_and_nobody_elses():
    lesson = start_lesson(changes={"target": 150}).play_out()
    lesson.teacher.post(reverse("console:end", args=[lesson.session.pk]))
    for child in lesson.children:
        page = lesson.clients[child.pk].get(reverse("reports:mine")).text
        assert re.findall(r"<b>(\d+) points?</b>", page) == [str(lesson.seat_of(child).score)]
        assert [other for other in lesson.children if other.display_name in page] == [child]


def test_a_page_that_missed_a_change_is_told_so_when_its_stream_connects():
    lesson = plan_lesson()
    client = lesson.clients[lesson.children[0].pk]
    stream = client.get(reverse("student:home")).context["stream"]
    assert "restart" not in client.get(stream).text
    lesson.start()
    assert "restart" in client.get(stream).text


@pytest.mark.fault(6)
def test_two_children_with_one_name_have_their_own_seats():
    lesson = plan_lesson(2, table_size=2)
    lesson.school_class.enrollments.update(display_name="Ava M.")
    lesson.start()
    hands = [set(re.findall('data-card="(.*?)"', lesson.page_of(c))) for c in lesson.children]
    assert len(hands[0] | hands[1]) == 10


# The sign-in, the seat, whether the game is new to the child, the table's seats, their characters,
# the corner's, the hooks and the set.
@pytest.mark.parametrize(("route", "count"), [("student:home", 8), ("class_sessions:check-in", 1)])
def test_a_playing_childs_page_takes_few_queries(route, count, django_assert_max_num_queries):
    lesson = start_lesson()
    child = lesson.children[0]
    lesson.page_of(child)
    with django_assert_max_num_queries(count):
        assert lesson.clients[child.pk].get(reverse(route)).status_code in (200, 204)


def test_a_child_who_was_seated_unseen_is_counted_present_on_opening_their_page():
    lesson = start_lesson()
    child = lesson.children[0]
    child.attendances.all().delete()
    assert 'id="hand"' in lesson.page_of(child)
    assert child.attendances.get().session == lesson.session
