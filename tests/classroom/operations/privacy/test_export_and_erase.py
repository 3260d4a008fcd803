import io
import re
import zipfile
from datetime import timedelta

import pytest
from django.db.models import JSONField
from django.urls import reverse
from pytest_django.asserts import assertContains

from classroom.activities.cards.replay.selectors import record_of
from classroom.activities.cards.stored_aids import aids_of
from classroom.activities.cards.tables.services.moves import send_notice
from classroom.activities.cards.tables.services.seats import seat_latecomer, vacate
from classroom.activities.cards.words.models import ClassWord
from classroom.activities.practice.models import Drill
from classroom.activities.quizzes.selectors.results import quiz_results
from classroom.learning.services import rebuild
from classroom.operations.privacy.selectors.holdings import all_tables, sheets_on
from classroom.operations.privacy.services.children import erase_child
from classroom.people.rosters.models import Student
from games.engine.moves import Halt
from games.registry import GAMES
from geography.questions import Kind, Mode, make_question
from tests.classroom.operations.privacy.helpers import child_url, lesson_with_everything
from tests.factories.finished import finish
from tests.factories.learning import ObservationFactory
from tests.factories.lessons import plan_lesson, start_lesson
from tests.factories.people import EnrollmentFactory

pytestmark = pytest.mark.django_db


def give_fewer_choices(*children):
    for child in children:
        child.student.fewer_choices = True
        child.student.save()


def stored_fewer_choices(table):
    """The seats that the setup or a notice gives fewer choices."""
    dealt = {seat for seat, aids in enumerate(table.setup["aids"]) if aids["fewer_choices"]}
    notices = table.moves.values_list("data", flat=True)
    return dealt | {data["seat"] for data in notices if data.get("fewer_choices")}


def test_the_export_has_every_row_of_the_child_and_nothing_of_a_classmate():
    lesson = lesson_with_everything()
    child = lesson.children[0]
    student = child.student
    student.first_name, student.school_id, student.secret = "=1+1", "S-4471", "zqx"
    student.save()
    rows = {sheet.key: list(sheet.rows()) for sheet in sheets_on(student)}
    assert [key for key, found in rows.items() if not found] == ["aids"]
    assert len(rows["answers"]) == student.observations.count()
    assert len(rows["quiz-answers"]) == 4

    reply = lesson.teacher.get(child_url("export-child", child))
    with zipfile.ZipFile(io.BytesIO(b"".join(reply.streaming_content))) as book:
        text = "".join(book.read(n).decode() for n in book.namelist() if "worksheets/" in n)
    for expected in ("<t>=1+1</t>", "S-4471", "Columbus", "SPRINGDALE", "Four capitals"):
        assert expected in text
    classmates = [other.student.first_name for other in lesson.children[1:]]
    for withheld in ("zqx", child.sign_ins.get().token_hash, "<f>", *classmates):
        assert withheld not in text


def test_a_parent_can_read_the_export():
    child = lesson_with_everything().children[0]
    ObservationFactory(student=child.student, fact="border:OH-UT", answer="UT", correct=False)
    rebuild([child.student_id])
    question = make_question(Kind.CAPITAL, "NV", Mode.TYPED, 1)
    Drill.objects.update(stored_question=question.to_dict())
    sheets = {
        sheet.key: [dict(zip(sheet.header, row, strict=True)) for row in sheet.rows()]
        for sheet in sheets_on(child.student)
    }
    for key, rows in sheets.items():
        for heading, cell in (pair for row in rows for pair in row.items()):
            assert not re.search(r"[\[\]{}]|\b\d{10}\b|(?<!\.)\b73\d{4}\b|e\+09", str(cell)), (
                key,
                heading,
            )

    ohio = next(row for row in sheets["facts"] if row["Fact"] == "capital:OH")
    latest = child.student.observations.filter(fact="capital:OH").latest("observed_at")
    assert abs(ohio["Seen at"] - latest.observed_at) < timedelta(seconds=1)
    assert ohio["Proved day"] == latest.observed_at.date()
    assert "Columbus" in [row["Response"] for row in sheets["quiz-answers"]]
    assert ("Columbus", "Right") in [
        (row["Answer given"], row["Mark"]) for row in sheets["answers"]
    ]
    assert sheets["games"][0]["Game"] == "State Capitals"
    assert sheets["practice"][0]["Stored question"] == "What is the capital of Nevada?"
    assert "Ohio" in sheets["quizzes"][0]["Paper"]
    assert "Columbus" not in sheets["quizzes"][0]["Paper"]


def test_every_field_of_json_is_put_in_words():
    for holding in all_tables():
        stored = {each.name for each in holding.fields if isinstance(each, JSONField)}
        assert stored <= holding.shown.keys(), holding.key


def test_erasing_needs_the_name_and_leaves_no_row_of_the_child():
    lesson = lesson_with_everything()
    child, classmate = lesson.children[:2]
    url, name = child_url("erase-child", child), str(child.student.full_name)
    assertContains(lesson.teacher.post(url, {"name": "someone else"}), "nothing was deleted")
    assert all(holding.rows_of(child.student).exists() for holding in all_tables())

    evidence = classmate.student.observations.count()
    page = lesson.teacher.post(url, {"name": f" {name.upper()} "}, follow=True)
    assert name not in page.text
    assert not any(holding.rows_of(child.student).exists() for holding in all_tables())
    assert not ClassWord.objects.exists()
    assert lesson.clients[child.pk].get(reverse("student:home")).url == reverse("signin:code")
    assert classmate.student.observations.count() == evidence
    assert quiz_results(lesson.school_class.quizzes.get()).score.answered == 4


def test_a_bot_finishes_the_game_of_a_child_erased_on_their_turn():
    lesson = plan_lesson(4)
    give_fewer_choices(*lesson.children)
    lesson.start().play_until(lambda: lesson.table.move_count >= 8)
    seat = lesson.seat_to_act
    erase_child(seat.enrollment.student)
    assert lesson.seat_to_act.is_bot
    assert stored_fewer_choices(lesson.table) == {0, 1, 2, 3} - {seat.index}

    lesson.play_until(lambda: lesson.table.finished_at or lesson.table.move_count >= 24)
    send_notice(lesson.step.tables.all(), Halt())
    record = record_of(lesson.table)
    assert list(record.matches())[-1].outcome.scores == record.scores
    other = next(child for child in lesson.children if child.pk != seat.enrollment_id)
    pages = (
        (lesson.teacher, "replay:replay", lesson.table),
        (lesson.teacher, "reports:session", lesson.session),
        (lesson.teacher, "console:session", lesson.session),
        (lesson.clients[other.pk], "replay:facts", lesson.table),
    )
    for client, route, row in pages:
        assert client.get(reverse(route, args=[row.pk])).status_code == 200


@pytest.mark.parametrize("game", GAMES)
def test_every_finished_game_replays_the_same_without_the_erased_childs_aids(game):
    lesson = plan_lesson(2, game=game)
    table = lesson.start().table
    table.setup["aids"] = [{"hints": True, "fewer_choices": True}] * table.setup["seats"]
    table.started_at = table.started_at.replace(year=2001)  # Not the match that is cached.
    table.save()
    played = finish(lesson, most_moves=40)
    seat = lesson.seat_of(lesson.children[0])
    erase_child(lesson.children[0].student)
    assert lesson.table.setup["aids"][seat.index] == {"hints": False, "fewer_choices": False}
    replayed = list(record_of(lesson.table).matches())
    assert [m.view(None).scores for m in replayed] == [m.view(None).scores for m in played]
    assert lesson.teacher.get(reverse("replay:replay", args=[table.pk])).status_code == 200


def test_a_seat_that_changed_hands_keeps_the_aids_of_the_child_who_stays():
    lesson = plan_lesson(4)
    first = lesson.children[0]
    give_fewer_choices(first)
    lesson.start().play_until(first.moves.exists)
    seat = lesson.seat_of(first)
    vacate(seat)
    second = EnrollmentFactory(school_class=lesson.school_class, student__fewer_choices=True)
    assert seat_latecomer(lesson.step, second).index == seat.index

    erase_child(first.student)
    assert not lesson.table.setup["aids"][seat.index]["fewer_choices"]
    assert [stored.aids.fewer_choices for stored in aids_of(second.student)] == [True]
    erase_child(second.student)
    assert stored_fewer_choices(lesson.table) == set()


def test_a_table_plays_on_after_its_only_child_is_erased():
    lesson = start_lesson(1)
    erase_child(lesson.children[0].student)
    lesson.play_until(lambda: lesson.table.move_count >= 6)
    assert not Student.objects.exists()
