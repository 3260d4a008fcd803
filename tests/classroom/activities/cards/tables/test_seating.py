from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from classroom.activities.cards.seating.grouping import deal_into_tables
from classroom.activities.cards.tables import tasks
from classroom.activities.cards.tables.models import Seat
from classroom.learning.models import Observation
from classroom.pages.reports.session_report import session_report
from classroom.people.rosters.services import remove_student, restore_student
from tests.factories.lessons import plan_lesson, start_lesson
from tests.factories.people import EnrollmentFactory
from tests.support.clients import child_client


@pytest.mark.parametrize("size", range(2, 7))
def test_any_head_count_makes_balanced_tables(size):
    for head_count in range(1, 37):
        tables = deal_into_tables(range(head_count), size)
        counts = [len(table) for table in tables]
        assert sorted(child for table in tables for child in table) == list(range(head_count))
        assert max(counts) <= size
        assert max(counts) - min(counts) <= 1
        assert (len(tables) - 1) * size < head_count


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("head_count", "children_at_each"), [(1, [1]), (25, [4, 4, 4, 4, 3, 3, 3]), (36, [4] * 9)]
)
def test_bots_fill_the_empty_seats(head_count, children_at_each):
    tables = start_lesson(head_count).step.tables.all()
    assert [table.seats.filter(is_bot=False).count() for table in tables] == children_at_each
    assert {table.seats.count() for table in tables} == {4}


@pytest.mark.django_db
def test_starting_twice_seats_everyone_once():
    plan_lesson(5).start().start()
    assert Seat.objects.filter(is_bot=False).count() == 5


def arrive(lesson):
    child = EnrollmentFactory(school_class=lesson.school_class)
    lesson.clients[child.pk] = child_client(child)
    return child, lesson.page_of(child)


@pytest.mark.django_db
@pytest.mark.fault(4)
def test_a_latecomer_takes_a_bots_seat_and_none_of_its_answers():
    lesson = start_lesson(3)
    lesson.play_until(lambda: lesson.table.move_count > 16 and lesson.seat_to_act.is_bot)
    queued_revision = lesson.table.revision

    child, page = arrive(lesson)
    tasks.advance(lesson.table.pk, queued_revision)

    assert "Your turn!" in page
    assert lesson.seat_to_act == lesson.seat_of(child)
    assert not Observation.objects.filter(student=child.student).exists()
    assert lesson.post().status_code == 204


@pytest.mark.django_db
@pytest.mark.fault(4)
def test_latecomers_share_a_new_table_when_all_are_full():
    lesson = start_lesson(4)
    first, second = arrive(lesson)[0], arrive(lesson)[0]
    assert lesson.seat_of(first).table.number == lesson.seat_of(second).table.number == 2
    assert lesson.seat_of(first).table.bell_at == lesson.table.bell_at


@pytest.mark.django_db
@pytest.mark.fault(4)
def test_a_child_who_joins_at_minute_15_plays_and_has_missed_nothing_in_the_report():
    lesson = start_lesson(3, clock_minutes=25)
    lesson.play_until(lambda: lesson.table.move_count > 16)
    with time_machine.travel(timezone.now() + timedelta(minutes=15)):
        child, page = arrive(lesson)
        (row,) = (row for row in session_report(lesson.session).children if row.enrollment == child)

        assert page.count("data-card=") == 5
        assert (row.attendance, row.answers.total, row.uncounted) == ("Present", 0, 0)
        assert [entry.note for entry in row.entries] == ["No answers"]
        lesson.play_until(child.moves.exists)


@pytest.mark.django_db
def test_nobody_is_seated_after_the_bell():
    lesson = start_lesson(4)
    with time_machine.travel(lesson.table.bell_at + timedelta(seconds=1)):
        child, page = arrive(lesson)
    assert not child.seats.exists()
    assert 'id="waiting"' in page
    assert "Up next" not in page


@pytest.mark.django_db
def test_a_removed_childs_seat_goes_to_a_bot_even_with_no_timer():
    lesson = start_lesson(4, turn_seconds=None, clock_minutes=None)
    seat = lesson.seat_to_act
    remove_student(seat.enrollment)

    tasks.sweep()
    lesson.wait()

    assert lesson.table.moves.get().maker == "bot"
    assert lesson.client_at(seat).get(reverse("student:home")).url == reverse("signin:code")


@pytest.mark.django_db
@pytest.mark.fault(5)
def test_a_removed_child_who_is_put_back_gets_their_own_seat():
    lesson = start_lesson(4)
    child = lesson.children[0]
    seat = lesson.seat_of(child)
    remove_student(child)
    tasks.sweep()
    assert lesson.seat_of(arrive(lesson)[0]) != seat

    child.refresh_from_db()
    restore_student(child)
    child.refresh_from_db()
    child_client(child).get(reverse("student:home"))

    assert (lesson.seat_of(child), lesson.seat_of(child).is_bot) == (seat, False)
