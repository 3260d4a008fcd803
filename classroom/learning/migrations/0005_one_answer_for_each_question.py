"""Find the questions in stored observations, and give each one row that carries its mark."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models

from geography.atlas import load_atlas

# A question's rows were made in one request, and a child takes longer than this to answer again.
SAME_REQUEST = timedelta(seconds=1)
MOST_BOXES = 6
CHOICES_OF_A_BOX = 2
ROWS_PER_UPDATE = 500

# An observation as it was at this migration.
Row = Any


def pair_of(row: Row) -> list[str]:
    return str(row.fact).removeprefix("border:").split("-")


def is_real(row: Row) -> bool:
    one, other = pair_of(row)
    return other in load_atlas()[one].neighbors


def state_of(row: Row) -> str:
    """`answer` is the state on offer. Where it is empty, nothing tells the two apart."""
    one, other = pair_of(row)
    return other if row.answer == one else one


def continues(rows: list[Row], row: Row) -> bool:
    """Whether `row` belongs to the same question as the `rows` stored just before it."""
    first = rows[0]
    if first.quiz_answer or row.quiz_answer:
        return bool(first.quiz_answer == row.quiz_answer)
    if (
        not row.answer
        or (row.source, row.step_id, row.choices) != (first.source, first.step_id, first.choices)
        or abs(row.observed_at - rows[-1].observed_at) >= SAME_REQUEST
        or any(row.fact == each.fact for each in rows)
    ):
        return False
    if not first.answer:
        # A wrong tap stored the border missed, with no answer, and then the border claimed.
        return len(rows) == 1 and not row.correct and state_of(row) in pair_of(first)
    is_box = row.choices == CHOICES_OF_A_BOX and len(rows) < MOST_BOXES
    return is_box and state_of(row) == state_of(first)


def questions_in(rows: list[Row]) -> list[list[Row]]:
    questions: list[list[Row]] = []
    for row in rows:
        if questions and continues(questions[-1], row):
            questions[-1].append(row)
        else:
            questions.append([row])
    return questions


def picks_of(rows: list[Row], quiz_response: list[str] | None) -> tuple[str, set[str], set[str]]:
    """The state that was asked about, what was picked, and the real neighbors on offer."""
    state = state_of(rows[-1])
    offered = {next(code for code in pair_of(row) if code != state): row for row in rows}
    real = {code for code, row in offered.items() if is_real(row)}
    if quiz_response is not None:
        # The rows of a quiz may hold the teacher's mark, which says nothing of what was picked.
        return state, set(quiz_response), real
    return state, {code for code, row in offered.items() if row.correct == (code in real)}, real


def join_neighbor_questions(apps: Apps, schema_editor: object) -> None:
    observations = apps.get_model("learning", "Observation").objects
    links = apps.get_model("quizzes", "Answer").observations.through.objects
    borders = observations.filter(
        fact__startswith="border:", source__in=["side", "practice", "quiz"]
    )
    for student in list(borders.values_list("student_id", flat=True).distinct()):
        own = links.filter(observation__student_id=student, observation__fact__startswith="border:")
        in_quizzes = {
            row: (answer, response)
            for row, answer, response in own.values_list(
                "observation", "answer", "answer__response"
            )
        }
        history: list[Row] = list(borders.filter(student_id=student).order_by("pk"))
        for row in history:
            row.quiz_answer, row.response = in_quizzes.get(row.pk, (None, None))
        extras, answers = [], defaultdict(list)
        for rows in questions_in(history):
            state, picked, real = picks_of(rows, rows[0].response)
            # The first row that was wrong when it was given, as for a new answer.
            wrong = (row for row in rows if (picked ^ real) & set(pair_of(row)))
            answer = next(wrong, rows[0])
            extras += [row.pk for row in rows if row is not answer]
            answers[state, listed(picked), listed(real - picked)].append(answer.pk)
        update(observations, extras, is_extra=True)
        for (state, picks, left_out), pks in answers.items():
            update(observations, pks, asked_about=state, picked=picks, left_out=left_out)


def listed(codes: Iterable[str]) -> str:
    return " ".join(sorted(codes))


def update(observations: Any, pks: list[int], **fields: object) -> None:
    for first in range(0, len(pks), ROWS_PER_UPDATE):
        observations.filter(pk__in=pks[first : first + ROWS_PER_UPDATE]).update(**fields)


def mark_strict_spelling(apps: Apps, schema_editor: object) -> None:
    observations = apps.get_model("learning", "Observation").objects
    answers = apps.get_model("quizzes", "Answer").objects
    strict = answers.filter(near_miss=True, attempt__quiz__strict_spelling=True)
    for correct in (True, False):
        rows = observations.filter(pk__in=strict.filter(correct=correct).values("observations"))
        rows.update(correct=correct, wrong_for_spelling=True)


class Migration(migrations.Migration):
    dependencies = [
        ("learning", "0004_bounded_borders_and_facts_learned"),
        ("quizzes", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="observation",
            name="is_extra",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="observation",
            name="asked_about",
            field=models.CharField(blank=True, max_length=2),
        ),
        migrations.AddField(
            model_name="observation",
            name="picked",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="observation",
            name="left_out",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="observation",
            name="misspelling",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="observation",
            name="wrong_for_spelling",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(join_neighbor_questions, migrations.RunPython.noop),
        migrations.RunPython(mark_strict_spelling, migrations.RunPython.noop),
    ]
