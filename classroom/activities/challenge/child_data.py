"""What the map challenge holds on a child: their best results and their latest run."""

from django.utils.translation import gettext_lazy as _

from classroom.activities.challenge.models import Best, Run
from classroom.people.holdings import BY_STUDENT, Holding, Holdings
from classroom.people.rosters.models import Student


def _merge_bests(kept: Student, duplicate: Student) -> None:
    Best.objects.filter(student=duplicate).update(student=kept)


def _merge_runs(kept: Student, duplicate: Student) -> None:
    """The run that was started later stays."""
    runs = Run.objects.filter(student__in=[kept, duplicate])
    if latest := runs.order_by("started_at").last():
        runs.exclude(pk=latest.pk).delete()
        runs.update(student=kept)


def _misses(run: Run) -> str:
    return ", ".join(f"{code} {misses}" for code, misses in run.found.items())


class ChallengeHoldings(Holdings):
    tables = (
        Holding(
            "map_bests", _("Map challenge bests"), Best, BY_STUDENT, merge_students=_merge_bests
        ),
        Holding(
            "map_run",
            _("Latest map challenge"),
            Run,
            BY_STUDENT,
            withheld=("targets",),
            shown={"results": _misses},
            merge_students=_merge_runs,
        ),
    )
    pages_closed_when_archived = ("challenge:plan",)
