from collections.abc import Iterable, Mapping

from django.db import transaction

from classroom.learning.hooks.cards import SKILLS_ON_A_CARD
from classroom.learning.models import Observation
from classroom.learning.services import record
from classroom.lessons.models import Step
from classroom.people.rosters.locks import lock_class
from classroom.people.rosters.models import SchoolClass, Student
from geography.facts import state_fact


@transaction.atomic
def replace_hook(classes: Iterable[SchoolClass], code: str, texts: Mapping[str, str]) -> None:
    for school_class in sorted(classes, key=lambda each: each.pk):
        lock_class(school_class.pk)
        school_class.hooks.update_or_create(state=code, defaults=dict(texts))


@transaction.atomic
def restore_hook(school_class: SchoolClass, code: str) -> None:
    lock_class(school_class.pk)
    school_class.hooks.filter(state=code).delete()


def record_showing(student: Student, code: str, step: Step | None = None) -> None:
    """Tell the learner model that the child has just looked at this state's card.

    It proves nothing, and makes a right answer soon afterwards count for less. The rows are
    `hinted`, so they have no weight, and `is_extra`, so no report lists them.
    """
    record(showing_of(student, code, step))


def showing_of(student: Student, code: str, step: Step | None) -> list[Observation]:
    """The unsaved rows of `record_showing`."""
    return [
        Observation(
            student=student,
            step=step,
            source=Observation.Source.SHOWN,
            fact=state_fact(skill, code),
            correct=True,
            hinted=True,
            is_extra=True,
        )
        for skill in SKILLS_ON_A_CARD
    ]
