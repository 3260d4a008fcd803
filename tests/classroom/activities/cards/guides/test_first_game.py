from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from classroom.activities.cards.guides.models import SeenGuide
from classroom.activities.cards.guides.selectors import needs_guide
from classroom.activities.cards.guides.services import finish_guide, merge_seen_guides
from classroom.activities.cards.tables.models import Table
from tests.factories.lessons import plan_lesson
from tests.factories.people import EnrollmentFactory
from tests.support.clients import child_client

pytestmark = pytest.mark.django_db
HOME = reverse("student:home")
LEARN, CHECK, DONE = (reverse(f"guides:{n}", args=["capitals"]) for n in ("learn", "check", "done"))


def seconds_to_move(table):
    return round((table.move_due_at - timezone.now()).total_seconds(), -1)


def on_turn_and_other(lesson):
    first = lesson.seat_to_act.enrollment_id
    return [lesson.clients[pk] for pk in sorted(lesson.clients, key=lambda pk: pk != first)]


def test_the_guide_opens_once_when_its_game_is_next():
    lesson = plan_lesson(1, are_new=True)
    (client,) = lesson.clients.values()
    assert client.get(HOME).url == LEARN
    assert client.post(DONE).url == HOME
    assert client.get(HOME).status_code == 200
    assert needs_guide(lesson.children[0], "neighbors")


@pytest.mark.parametrize("turn_seconds", [30, None])
def test_a_table_of_newcomers_waits_only_until_one_is_ready(turn_seconds):
    lesson = plan_lesson(2, are_new=True, table_size=2, turn_seconds=turn_seconds).start()
    on_turn, other = on_turn_and_other(lesson)
    assert [each.get(HOME).url for each in (on_turn, other)] == [LEARN, LEARN]
    assert CHECK in on_turn.get(LEARN).text
    assert on_turn.get(CHECK).status_code == 204
    assert not turn_seconds or seconds_to_move(lesson.table) == 210

    other.post(DONE)

    assert not turn_seconds or seconds_to_move(lesson.table) == 30
    assert on_turn.get(CHECK).url == HOME
    assert "turn--mine" in on_turn.get(HOME).text


def test_a_newcomer_among_players_has_the_guide_until_their_turn():
    lesson = plan_lesson(2, are_new=True, table_size=2)
    player, newcomer = lesson.children
    finish_guide(player, "capitals")
    lesson.start(seed=1)
    client = lesson.clients[newcomer.pk]
    assert lesson.seat_to_act.enrollment == player
    assert seconds_to_move(lesson.table) == 30
    assert client.get(HOME).url == LEARN

    lesson.play_until(lambda: lesson.seat_to_act.enrollment == newcomer)
    assert client.get(CHECK).url == HOME
    lesson.play_until(lambda: lesson.seat_to_act.enrollment == player)
    assert client.get(HOME).status_code == 200


def test_leaving_the_guide_again_does_not_restart_the_timer():
    lesson = plan_lesson(2, are_new=True, table_size=2).start()
    on_turn, _ = on_turn_and_other(lesson)
    on_turn.post(DONE)
    due = lesson.table.move_due_at
    on_turn.post(DONE)
    assert lesson.table.move_due_at == due


def test_a_latecomer_is_seated_after_the_guide():
    lesson = plan_lesson(1).start()
    late = EnrollmentFactory(school_class=lesson.school_class)
    client = child_client(late, is_new=True)
    assert client.get(HOME, follow=True).redirect_chain == [(LEARN, 302)]
    assert not late.seats.exists()
    client.post(DONE, follow=True)
    assert late.seats.exists()


def test_free_play_opens_with_the_guide_and_loses_no_time_to_it():
    client = child_client(EnrollmentFactory(school_class__allows_free_play=True), is_new=True)
    url = client.post(reverse("cards:games"), {"game": "capitals", "level": "matched"}).url
    assert client.get(url, follow=True).context["back"] == url
    with time_machine.travel(timezone.now() + timedelta(minutes=2), tick=False):
        assert client.post(f"{DONE}?next={url}").url == url
        assert Table.objects.get().bell_at - timezone.now() > timedelta(minutes=14, seconds=55)
        assert client.get(url).status_code == 200


def test_merged_records_keep_each_guide_once():
    kept, duplicate = EnrollmentFactory.create_batch(2)
    for child, game in ((kept, "capitals"), (duplicate, "capitals"), (duplicate, "neighbors")):
        finish_guide(child, game)
    merge_seen_guides(kept.student, duplicate.student)
    games = SeenGuide.objects.filter(student=kept.student).values_list("game", flat=True)
    assert sorted(games) == ["capitals", "neighbors"]
