"""Deleting the rows of a class that has a `Deletion`, a few at a time.

Each batch is chosen from the rows that are left, so the work can stop anywhere and resume later.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from typing import Any

from django.db.models import Exists, Max, Q, QuerySet

from classroom.learning.models import Observation
from classroom.learning.services import forget
from classroom.lessons.models import Session
from classroom.operations.privacy.models import Deletion
from classroom.operations.privacy.selectors.holdings import all_holdings
from classroom.operations.privacy.services.scrubbing import scrub_after_commit
from classroom.people.rosters.locks import lock_class
from classroom.people.rosters.models import Enrollment, SchoolClass, Student
from classroom.people.rosters.selectors import later_enrollments
from classroom.web.db import writes
from classroom.web.db.jobs import short_write

OBSERVATIONS_AT_ONCE = 2000
SESSIONS_AT_ONCE = 10
# Each has a few thousand rows in the learner model.
STUDENTS_AT_ONCE = 1
ROWS_PER_TASK = 4000


def purge(class_id: int) -> None:
    for _rows in _pieces(class_id):
        pass


def purge_a_little() -> bool:
    """Delete only as much as keeps the worker free for bots. Returns whether more may be left."""
    waiting = list(Deletion.objects.order_by("pk").values_list("school_class", flat=True))
    pieces = (rows for class_id in waiting for rows in _pieces(class_id))
    return any(so_far >= ROWS_PER_TASK for so_far in accumulate(pieces))


def _pieces(class_id: int) -> Iterator[int]:
    """Yields each transaction's count of rows. Large tables go first, so no cascade is long."""
    elsewhere = Enrollment.objects.filter(school_class__deletion=None).values("student")
    children = Enrollment.objects.filter(school_class=class_id)
    staying = children.filter(student__in=elsewhere).annotate(has_moved=Exists(later_enrollments()))
    for child in staying:
        yield from _split_history(child, child.has_moved)

    leaving = Student.objects.filter(enrollments__school_class=class_id).exclude(pk__in=elsewhere)
    # Deleting by lesson first is faster, because a lesson's rows are next to each other on disk.
    for whose in (Q(step__session__school_class=class_id), Q(student__in=leaving)):
        observations = Observation.objects.filter(whose)
        yield from _in_pieces(class_id, observations, OBSERVATIONS_AT_ONCE, _delete_observations)
    for rows, at_once in (
        *(each for holdings in all_holdings() for each in holdings.large_tables(class_id)),
        (Session.objects.filter(school_class=class_id), SESSIONS_AT_ONCE),
        (leaving, STUDENTS_AT_ONCE),
    ):
        yield from _in_pieces(class_id, rows, at_once, partial(_delete, rows))
    with short_write():
        lock_class(class_id)
        SchoolClass.objects.filter(pk=class_id).delete()
        scrub_after_commit()


def _split_history(child: Enrollment, has_moved: bool) -> Iterator[int]:
    """Answers follow a child to a later class. They do not go back to an earlier one."""
    class_id, history = child.school_class_id, Observation.objects.filter(student=child.student_id)
    in_lessons = Q(step__session__school_class=class_id)
    if has_moved:
        kept = history.filter(in_lessons)
        yield from _in_pieces(class_id, kept, OBSERVATIONS_AT_ONCE, _detach_from_lessons)
    else:
        earlier = child.student.enrollments.exclude(pk=child.pk)
        came_at = earlier.aggregate(at=Max("removed_at"))["at"]
        lost = history.filter(in_lessons | Q(step=None, observed_at__gt=came_at))
        yield from _in_pieces(class_id, lost, OBSERVATIONS_AT_ONCE, _forget)


def _in_pieces(
    class_id: int, rows: QuerySet[Any], at_once: int, remove: Callable[[list[int]], int]
) -> Iterator[int]:
    """`remove` must take the given ids out of `rows`, or this loops forever."""
    while rows.exists():
        with short_write():
            lock_class(class_id)
            ids = list(rows.order_by().values_list("pk", flat=True)[:at_once])
            count = remove(ids)
        yield count


def _delete(rows: QuerySet[Any], ids: list[int]) -> int:
    return rows.filter(pk__in=ids).delete()[0]


def _delete_observations(ids: list[int]) -> int:
    """Their children are about to go, so the learner model need not be rebuilt."""
    writes.delete(Observation, ids)
    return len(ids)


def _forget(ids: list[int]) -> int:
    forget(Observation.objects.filter(pk__in=ids))
    return len(ids)


def _detach_from_lessons(ids: list[int]) -> int:
    return Observation.objects.filter(pk__in=ids).update(step=None)
