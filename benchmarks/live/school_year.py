"""Gives every child in a SQLite database a past: one lesson of State Capitals a week.

One game is really played, and a strong and a weak child go through the real learner model. SQL
copies their rows to everyone else. Importing this needs Django set up, so `flatness` runs it in a
process of its own.
"""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from itertools import product
from pathlib import Path

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from benchmarks.dashboards import ACCURACIES, ANSWERS_PER_LESSON, answers
from benchmarks.live.table import SEATS
from classroom.activities.cards.seating.grouping import deal_into_tables
from classroom.activities.cards.tables.models import Result, Seat, StoredMove, Table
from classroom.activities.cards.tables.plans import lesson_plan
from classroom.activities.quizzes import services as quizzes
from classroom.activities.quizzes.models import Answer
from classroom.learning.models import Learner, Memory, Observation, SkillDay
from classroom.learning.services import record
from classroom.lessons.models import Attendance, Session, Step
from classroom.people.rosters.models import Enrollment, SchoolClass
from classroom.web.db.journal import WAIT_SECONDS, empty_journal
from games.bots.choose import choose_move
from games.bots.levels import Level
from games.engine.codec import encode_move, encode_setup
from games.engine.moves import Halt
from games.engine.play import Match, Played
from games.record import FORMAT_VERSION
from games.registry import GAMES
from geography.questions import Kind, Mode, make_question

GAME = "capitals"
# Fifteen minutes at one move in two seconds.
MOST_MOVES = 450


def fill(weeks: int) -> dict[str, int]:
    """Returns how many rows of each kind the database then holds."""
    _run("PRAGMA cache_size = -500000")
    match, moves = _play_a_game()
    classes = {room: list(room.enrollments.order_by("pk")) for room in SchoolClass.objects.all()}
    with transaction.atomic():
        steps: dict[SchoolClass, list[Step]] = {room: [] for room in classes}
        for weeks_ago in range(weeks, 0, -1):
            at = timezone.now() - timedelta(weeks=weeks_ago)
            for room, children in classes.items():
                steps[room].append(_hold_lesson(room, children, match, at))
        _store_moves(moves)
        _store_answers(classes, steps)
    empty_journal(Path(connection.settings_dict["NAME"]), wait=WAIT_SECONDS)
    kinds = (Session, Table, Seat, StoredMove, Observation, Memory)
    return {str(kind._meta.verbose_name_plural): kind.objects.count() for kind in kinds}


def fill_with_quizzes(weeks: int) -> dict[str, int]:
    """The first class also takes two one-question quizzes. Returns the ids of its things."""
    fill(weeks)
    room = SchoolClass.objects.earliest("pk")
    children = list(room.enrollments.order_by("pk"))
    observations = Observation.objects.filter(step__session__school_class=room).count()
    question = make_question(Kind.CAPITAL, "OH", Mode.TYPED, "1")
    due_at = timezone.now() + timedelta(days=1)
    quiz, other_quiz = (quizzes.create_quiz(room, n, [question], due_at=due_at) for n in "AB")
    for each, child in product((quiz, other_quiz), children):
        quizzes.save_answer(quizzes.start(each, child), 1, ["Cleveland"])
    session, other_session = room.sessions.order_by("pk")[:2]
    things: dict[str, Model] = {"class": room, "quiz": quiz, "other_quiz": other_quiz}
    things |= {"session": session, "other_session": other_session}
    things |= {"child": children[0], "twin": children[1], "leaver": children[2]}
    things["answer"] = Answer.objects.filter(attempt__quiz=quiz).earliest("pk")
    return {name: thing.pk for name, thing in things.items()} | {"observations": observations}


def _play_a_game() -> tuple[Match, list[Played]]:
    game = GAMES[GAME]
    setup = game.new_setup(SEATS, "a school year", lesson_plan(GAME).options)
    match, moves = Match.start(game.rules(setup.rules_version), setup), []
    while match.to_act is not None:
        is_last = match.number + 1 == MOST_MOVES
        match = match.play(Halt() if is_last else choose_move(match, Level.ROOKIE))
        moves.append(match.recent[-1])
    return match, moves


def _hold_lesson(
    room: SchoolClass, children: Sequence[Enrollment], match: Match, at: datetime
) -> Step:
    assert match.outcome
    times = {"started_at": at, "finished_at": at + timedelta(minutes=15)}
    session = room.sessions.create(opened_at=at, ended_at=times["finished_at"])
    Attendance.objects.bulk_create(Attendance(session=session, enrollment=c) for c in children)
    plan = lesson_plan(GAME)
    plan.step = step = session.steps.create(position=1, kind="game", **times)
    plan.save()
    groups = deal_into_tables(children, SEATS)
    played = {"setup": encode_setup(match.setup), "move_count": match.number, **times}
    played |= {"game": GAME, "format_version": FORMAT_VERSION, "bot_level": plan.bot_level}
    tables = Table.objects.bulk_create(
        Table(school_class=room, step=step, number=n + 1, **played) for n in range(len(groups))
    )
    scores, places = match.outcome.scores, match.outcome.places
    seats = Seat.objects.bulk_create(
        Seat(table=table, index=n, is_bot=False, enrollment=child, score=scores[n], place=places[n])
        for table, group in zip(tables, groups, strict=True)
        for n, child in enumerate(group)
    )
    Result.objects.bulk_create(
        Result(table=seat.table, enrollment=seat.enrollment, score=seat.score, place=seat.place)
        for seat in seats
    )
    return step


def _store_moves(moves: Iterable[Played]) -> None:
    first = Table.objects.earliest("pk")
    sitting = {seat.index: seat.enrollment_id for seat in first.seats.all()}
    StoredMove.objects.bulk_create(
        StoredMove(
            table=first,
            number=played.number,
            seat_index=played.seat,
            data=encode_move(played.move),
            maker=StoredMove.Maker.TEACHER if played.seat is None else StoredMove.Maker.PLAYER,
            enrollment_id=None if played.seat is None else sitting[played.seat],
            made_at=first.started_at,
        )
        for played in moves
    )
    _copy(
        StoredMove,
        {"table_id": "t.id", "enrollment_id": "s.enrollment_id", "made_at": "t.started_at"},
        f"""tables_table t CROSS JOIN tables_storedmove original
        LEFT JOIN tables_seat s ON s.table_id = t.id AND s."index" = original.seat_index
        WHERE original.table_id = {first.pk} AND t.id != {first.pk}""",
    )


def _store_answers(
    classes: Mapping[SchoolClass, Sequence[Enrollment]], steps: Mapping[SchoolClass, Sequence[Step]]
) -> None:
    everyone = [child for children in classes.values() for child in children]
    for first, accuracy in enumerate(ACCURACIES):
        original, *copies = everyone[first :: len(ACCURACIES)]
        own = steps[original.school_class]
        record(answers(original.student_id, own, len(own) * ANSWERS_PER_LESSON, accuracy))
        # Each week's steps were made class by class, so a class's ids are all one distance away.
        values = ", ".join(
            f"({child.student_id}, {steps[child.school_class][0].pk - own[0].pk})"
            for child in copies
        )
        for model in (Observation, Learner, Memory, SkillDay):
            _copy(
                model,
                {"student_id": "child.column1", "step_id": "original.step_id + child.column2"},
                f"""{model._meta.db_table} original CROSS JOIN (VALUES {values}) child
                WHERE original.student_id = {original.student_id}""",
            )


def _copy(model: type[Model], changed: Mapping[str, str], source: str) -> None:
    """Insert the rows that `source` calls `original` again, with some columns changed."""
    columns = [f.column for f in model._meta.fields if f.column and f.column != "id"]
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(changed.get(column, f'original."{column}"') for column in columns)
    _run(f"INSERT INTO {model._meta.db_table} ({names}) SELECT {values} FROM {source}")


def _run(sql: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql)
