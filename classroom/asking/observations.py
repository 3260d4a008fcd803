from classroom.learning.models import Observation
from classroom.rosters.models import Student
from classroom.sessions.models import Step
from geography.questions import Mark, Question


def observations_for(
    student: Student, question: Question, mark: Mark, source: str, step: Step | None
) -> list[Observation]:
    """Unsaved rows, one for each fact that the answer shows something about."""
    return [
        Observation(
            student=student,
            step=step,
            source=source,
            fact=evidence.fact,
            answer=evidence.answer,
            correct=evidence.correct,
            choices=evidence.choices,
        )
        for evidence in mark.evidence
    ]
