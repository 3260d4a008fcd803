from collections.abc import Sequence

from django.utils import timezone

from classroom.learning.models import Observation
from classroom.lessons.models import Step
from classroom.people.rosters.models import Student
from geography.questions import Kind, Mark, Question


def observations_for(
    student: Student,
    question: Question,
    mark: Mark,
    source: str,
    step: Step | None,
    response: Sequence[str] = (),
) -> list[Observation]:
    """Unsaved rows, one for each fact that the answer shows something about.

    Exactly one of them is the answer that reports count, and has the question's mark.
    """
    now = timezone.now()
    rows = [
        Observation(
            student=student,
            step=step,
            source=source,
            fact=evidence.fact,
            answer=evidence.answer,
            correct=evidence.correct,
            choices=evidence.choices,
            observed_at=now,
            is_extra=True,
        )
        for evidence in mark.evidence
    ]
    # The mark goes on a wrong row if there is one. That row's own result then equals the question's
    # mark, and still does after a teacher overrules the mark or undoes that.
    answer = min(rows, key=lambda row: row.correct)
    answer.is_extra, answer.correct = False, mark.correct
    if mark.near_miss:
        answer.misspelling, answer.wrong_for_spelling = "".join(response), not mark.correct
    if question.kind is Kind.NEIGHBORS:
        answer.asked_about = question.code
        answer.picked = " ".join(sorted(mark.given))
        answer.left_out = " ".join(sorted(set(question.answers) - set(mark.given)))
    return rows
