"""What practice holds on a child, which is their open question and best streak."""

from django.utils.translation import gettext_lazy

from classroom.activities.practice.models import Drill
from classroom.learning.questions.wording import written_prompt
from classroom.people.holdings import (
    BY_STUDENT,
    Holding,
    Holdings,
)
from classroom.people.rosters.models import Student


def _open_question(drill: Drill) -> str:
    return written_prompt(drill.question) if drill.stored_question else ""


def _merge_drills(kept: Student, duplicate: Student) -> None:
    for drill in Drill.objects.filter(student=duplicate):
        own = Drill.objects.filter(student=kept, source=drill.source)
        if own.exists():
            own.filter(best_streak__lt=drill.best_streak).update(best_streak=drill.best_streak)
        else:
            Drill.objects.filter(pk=drill.pk).update(student=kept)


class PracticeHoldings(Holdings):
    tables = (
        Holding(
            "practice",
            gettext_lazy("Practice"),
            Drill,
            BY_STUDENT,
            withheld=("seed",),
            shown={"stored_question": _open_question},
            order=100,
            merge_students=_merge_drills,
        ),
    )
