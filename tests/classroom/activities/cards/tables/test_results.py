"""A child's result is what that child earned, whoever held the seat before or after."""

import re
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from classroom.activities.cards.console.results import child_results
from classroom.activities.cards.tables.matches import match_at
from classroom.activities.cards.tables.models import Result, Seat, StoredMove, Table
from classroom.activities.cards.tables.selectors import seat_in
from classroom.activities.cards.tables.services.moves import send_notice, submit_move
from classroom.activities.cards.tables.services.seats import give_back, lend_to_bot, move_child
from classroom.operations.privacy.services.merging import merge_children
from classroom.pages.reports.session_report import session_report
from games.bots.choose import choose_move
from games.bots.levels import Level
from games.engine.codec import encode_move
from games.engine.moves import Halt
from tests.classroom.pages.teacher.helpers import child_at, console, do
from tests.factories.lessons import start_lesson
from tests.factories.people import EnrollmentFactory
from tests.support.clients import child_client

pytestmark = pytest.mark.django_db


def play(lesson, until, idle=None):
    """At the first table. The timer plays for the `idle` child."""
    while not until():
        seat = lesson.seat_to_act
        if seat.is_bot or seat.enrollment == idle:
            lesson.wait()
        else:
            move_for(seat)


def move_for(seat):
    move = choose_move(match_at(seat.table), Level.EXPERT)
    submit_move(seat, seat.table.move_count, encode_move(move))


def score_of(seat):
    return Seat.objects.get(pk=seat.pk).score


def play_until_it_scores(lesson, seat, idle=None):
    """Returns how many points the seat gained."""
    before = score_of(seat)
    play(lesson, lambda: score_of(seat) > before, idle)
    return score_of(seat) - before


def stop(lesson):
    lesson.teacher.post(reverse("console:stop", args=[lesson.session.pk]))


def points(lesson):
    report = session_report(lesson.session)
    return {row.enrollment: row.points[0] for row in report.children}


def replay_of(lesson, move=None):
    table = lesson.table
    url = reverse("replay:replay", args=[table.pk])
    return lesson.teacher.get(url, {"move": table.move_count if move is None else move})


def assert_an_upgrade_finds_the_same():
    """Put the games back as release 0.1.0 stored them, and migrate them."""

    def stored():
        return (
            set(Result.objects.values_list("table", "enrollment", "score", "place", "is_partial")),
            set(Seat.objects.values_list("pk", "earned", "place")),
            set(StoredMove.objects.values_list("pk", "enrollment")),
            set(Table.objects.values_list("pk", "stopped_by")),
        )

    live = stored()
    Result.objects.all().delete()
    StoredMove.objects.filter(maker="timer").update(enrollment=None)
    Table.objects.update(stopped_by="")
    for seat in Seat.objects.all():
        outcome = match_at(seat.table).outcome
        seat.earned, seat.held_since, seat.place = None, 0, outcome and outcome.places[seat.index]
        seat.save()
    migration = import_module(
        "classroom.activities.cards.tables.migrations.0007_results_of_stored_games"
    )
    migration.add_results(apps, None)
    assert stored() == live


def test_the_real_child_gets_none_of_what_was_won_under_her_name():
    lesson = start_lesson(2, table_size=2)
    ava = child_at(lesson, 1)
    seat = lesson.seat_of(ava)
    play(lesson, lambda: score_of(seat) > 50)
    assert "<strong>You</strong>" in lesson.page_of(ava)

    do(lesson, "undo-sign-in", ava)
    lesson.clients[ava.pk] = child_client(ava)

    board = lesson.page_of(ava)
    assert lesson.seat_of(ava) == seat
    assert "<strong>You</strong>" not in board
    assert "<strong>An earlier player</strong>" in board
    assert "Its earlier points will not count as yours." in board
    stop(lesson)
    assert "You scored 0." in lesson.page_of(ava)
    assert points(lesson)[ava] == 0
    assert ava.results.get().place != 1
    assert f"<strong>{ava.display_name}</strong> won" not in replay_of(lesson).text
    assert_an_upgrade_finds_the_same()


def test_a_swap_leaves_each_child_their_own_points_and_timeouts():
    lesson = start_lesson(4, table_size=2)
    keen = lesson.step.tables.get(number=2).seats.get(index=0)
    idle = lesson.table.seats.get(index=0)
    timeouts = lesson.table.moves.filter(maker="timer")
    play(lesson, lambda: timeouts.count() >= 4 and score_of(idle), idle=idle.enrollment)
    while not score_of(keen):
        table = Table.objects.get(pk=keen.table_id)
        move_for(table.seats.get(index=table.to_act))
    earned = score_of(keen)

    move_child(lesson.step, keen.enrollment, idle.pk)
    later = play_until_it_scores(lesson, idle)
    stop(lesson)

    results = {each.enrollment: each for each in child_results(lesson.step)}
    assert [each.score for each in results[keen.enrollment].results] == [earned, later]
    assert [each.score for each in results[idle.enrollment].results] == [0, 0]
    assert results[keen.enrollment].timer_moves == 0
    assert results[idle.enrollment].timer_moves == timeouts.count()
    assert points(lesson)[keen.enrollment] == earned + later
    left = reverse("replay:facts", args=[keen.table_id])
    assert lesson.clients[keen.enrollment_id].get(left).context["review"].right
    assert_an_upgrade_finds_the_same()


@pytest.mark.parametrize("game", ["capitals", "hi-number"])
def test_a_latecomer_earns_only_from_their_own_moves(game):
    lesson = start_lesson(1, table_size=2, game=game, bot_level="expert")
    seat = lesson.table.seats.get(is_bot=True)
    play_until_it_scores(lesson, seat)
    bots_move = lesson.table.moves.filter(maker="bot").last().number
    late = EnrollmentFactory(school_class=lesson.school_class)
    assert "<strong>You</strong>" not in child_client(late).get("/play/").text

    earned = play_until_it_scores(lesson, seat)
    stop(lesson)

    assert points(lesson)[late] == earned < score_of(seat)
    assert "Played part of the game" in console(lesson)
    assert late.display_name not in [
        c.name for c in replay_of(lesson, bots_move).context["captions"]
    ]
    assert_an_upgrade_finds_the_same()


def test_what_a_bot_wins_in_a_lent_seat_is_not_the_childs():
    lesson = start_lesson(2, table_size=2)
    child = child_at(lesson, 1)
    seat = lesson.seat_of(child)
    earned = play_until_it_scores(lesson, seat)
    lend_to_bot(seat)
    play_until_it_scores(lesson, seat)
    give_back(lesson.seat_of(child))
    earned += play_until_it_scores(lesson, seat)
    do(lesson, "remove-child", child)
    play_until_it_scores(lesson, seat)

    stop(lesson)

    assert points(lesson)[child] == earned < score_of(seat)
    standings = lesson.page_of(child_at(lesson, 1, 1))
    assert re.search(
        rf'{child.display_name}</span>\s*<span class="standing__score">{earned}<', standings
    )
    assert_an_upgrade_finds_the_same()


def test_a_child_who_missed_a_round_cannot_win_on_the_lowest_score():
    lesson = start_lesson(2, table_size=2, game="made-in-the-usa")
    behind = lesson.table.seats.exclude(score=0)
    play(lesson, behind.exists)
    seat = behind.first()
    move_child(lesson.step, seat.enrollment, None)
    late = EnrollmentFactory(school_class=lesson.school_class)
    move_child(lesson.step, late, seat.pk)
    play(lesson, late.moves.exists)

    stop(lesson)

    assert seat.enrollment.results.get(table=seat.table).score == seat.score
    assert (late.results.get().place, points(lesson)[late]) == (None, None)
    assert_an_upgrade_finds_the_same()


def test_letting_the_timer_play_dodges_no_penalty():
    lesson = start_lesson(2, table_size=2, game="made-in-the-usa")
    idle = child_at(lesson, 1)
    play(lesson, lambda: not lesson.match.state.yet_to_play, idle)
    stop(lesson)
    assert idle.results.get().score == lesson.seat_of(idle).score > 0
    page = lesson.page_of(idle)
    assert "The game was stopped, so every hand was scored." in page
    assert "Time ran out" not in page
    assert_an_upgrade_finds_the_same()


def test_a_merge_keeps_what_was_earned_under_both_records():
    lesson = start_lesson(2, table_size=2)
    kept, duplicate = lesson.children
    play(lesson, lambda: not lesson.table.seats.filter(score=0).exists())
    earned = sum(lesson.table.seats.values_list("score", flat=True))

    merge_children(kept, duplicate)
    stop(lesson)

    assert points(lesson) == {kept: earned}


def test_a_child_moved_before_their_first_turn_has_no_result_at_the_first_table():
    lesson = start_lesson(2)
    child = lesson.children[0]
    move_child(lesson.step, child, None)
    assert child.results.get().table == seat_in(lesson.step, child).table


@pytest.mark.parametrize("game", ["capitals", "made-in-the-usa"])
def test_a_game_stopped_with_no_points_has_no_winner_and_says_who_stopped_it(game):
    lesson = start_lesson(game=game)
    child = lesson.children[0]
    stop(lesson)

    def teachers(route, *ids):
        return lesson.teacher.get(reverse(route, args=ids)).text

    pages = [
        lesson.page_of(child),
        console(lesson),
        replay_of(lesson).text,
        teachers("console:projector", child.school_class_id),
        teachers("reports:child", child.school_class_id, child.pk),
        lesson.clients[child.pk].get(reverse("reports:mine")).text,
    ]
    for page in pages:
        assert "Stopped by the teacher" in page
        assert not re.search(r"You won|won with|>Won<|a tie", page)
    assert_an_upgrade_finds_the_same()


def test_the_leader_wins_a_game_that_the_teacher_stops():
    lesson = start_lesson(2, table_size=2)
    play(lesson, lesson.table.seats.exclude(score=0).exists)
    leader = lesson.table.seats.get(score__gt=0).enrollment
    assert_an_upgrade_finds_the_same()
    send_notice(lesson.step.tables.all(), Halt())
    assert "You won!" in lesson.page_of(leader)
    assert f"<strong>{leader.display_name}</strong> won" in replay_of(lesson).text


@pytest.mark.parametrize("ending", ["stop", "end"])
def test_wrong_child_is_in_reach_after_the_last_step(ending):
    lesson = start_lesson(2, table_size=2)
    wrong = child_at(lesson, 1)
    play_until_it_scores(lesson, lesson.seat_of(wrong))
    lesson.teacher.post(reverse(f"console:{ending}", args=[lesson.session.pk]))
    panel = reverse("console:child", args=[lesson.session.pk, wrong.pk])
    assert panel in console(lesson).partition('id="attended"')[2]
    assert "Wrong child" in lesson.teacher.get(panel).text

    do(lesson, "undo-sign-in", wrong)

    assert (wrong.results.count(), wrong.student.observations.count()) == (0, 0)
    assert lesson.clients[wrong.pk].get("/play/").status_code == 302


def test_undoing_an_ended_sessions_sign_in_leaves_a_later_one_alone():
    lesson = start_lesson(2)
    child = lesson.children[0]
    lesson.teacher.post(reverse("console:end", args=[lesson.session.pk]))
    real = child_client(child)
    do(lesson, "undo-sign-in", child)
    assert real.get("/play/").status_code == 200


def test_namesakes_are_told_apart_in_the_results():
    lesson = start_lesson(2)
    for child, shown in zip(lesson.children, ["Ava M.", "Ava M. (2)"], strict=True):
        child.student.first_name, child.student.last_name = "Ava", "Miller"
        child.student.save()
        child.display_name = shown
        child.save()
    stop(lesson)
    rows = re.findall(r'<th scope="row"><a class="child-link".*?>(.*?)</a>', console(lesson))
    assert rows == ["Ava M.", "Ava M. (2)"]
