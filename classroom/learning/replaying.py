"""Recomputing a child's derived rows from their observations, without holding up other writers.

The transaction that changes a child's past answers also marks their `Learner` as stale. The mark
is cleared only when the new rows are saved, so an interrupted replay is simply done again.
"""

import threading
from collections.abc import Collection, Sequence

from django.db import connection
from django.db.models import Count, Q, QuerySet, Sum

from classroom.learning.ledger import VERSION, Ledger
from classroom.learning.models import Learner, Memory, Observation, SkillDay
from classroom.people.accounts.selectors import school_time_zone
from classroom.people.rosters.models import Student
from classroom.web.db.jobs import short_write
from classroom.web.db.reads import prepared_rows

# Stored in `Learner.version` while a replay is due. New answers are still applied meanwhile.
STALE = 0
# A replay this small is over in less than a tenth of a second, and can share a transaction.
SHORT_HISTORY = 1000
# Reading and saving one child costs about as much as this many observations.
COST_OF_A_CHILD = 50

# The children whom a request in this process is about to replay. The catch-up task skips them.
_being_replayed: set[int] = set()
# Python runs one thread at a time, so a second replay would finish no sooner. It would only leave
# less of the interpreter to moves.
_one_at_a_time = threading.Lock()


def mark_stale(student_ids: Collection[int]) -> None:
    learners = Learner.objects.filter(student__in=student_ids, version__in=(VERSION, STALE))
    if learners.update(version=STALE) < len(student_ids):
        # New answers cannot be applied to rows from another version of the model, so drop those.
        unread = set(student_ids) - set(learners.values_list("pk", flat=True))
        _clear(unread)
        Learner.objects.bulk_create(Learner(student_id=pk, version=STALE) for pk in unread)


def mark_everyone_stale() -> None:
    """Leave every child for `tasks.catch_up` to replay. Call this inside a transaction."""
    if connection.features.has_select_for_update:
        # Wait for any replay that is being saved. Its new `Learner` row would miss the update.
        list(Student.objects.order_by("pk").select_for_update(no_key=True).values_list("pk"))
    Learner.objects.filter(version=VERSION).update(version=STALE)


def replay_if_short(student_ids: Collection[int]) -> bool:
    """Replay in the caller's transaction, or return False if that would take too long."""
    room = SHORT_HISTORY - COST_OF_A_CHILD * len(student_ids)
    if room < 0 or Observation.objects.filter(student__in=student_ids)[room:].exists():
        return False
    for student_id in sorted(student_ids):
        replay(student_id)
    return True


def replay_stale(student_ids: Collection[int]) -> None:
    _being_replayed.update(student_ids)
    try:
        for student_id in sorted(student_ids):
            with _one_at_a_time:
                if Learner.objects.filter(student=student_id, version=STALE).exists():
                    replay(student_id)
    finally:
        _being_replayed.difference_update(student_ids)


def left_stale() -> list[int]:
    """The stale children whom no request in this process will replay, as after a restart."""
    stale = Learner.objects.filter(version=STALE).order_by("pk").values_list("pk", flat=True)
    return [pk for pk in stale if pk not in _being_replayed]


def replay(student_id: int) -> None:
    """Compute with no lock held. Start again if the answers or the time zone changed meanwhile."""
    while True:
        history = _history(student_id, 0)
        learner = Learner(student_id=student_id, version=VERSION)
        zone = school_time_zone()
        ledger = Ledger([learner], zone)
        for observation in history:
            ledger.apply(observation)
        last_id, checksum = max((each.pk for each in history), default=0), _checksum(history)
        with short_write():
            lock_students([student_id])
            newer = _history(student_id, last_id)
            is_in_order = not (history and newer) or newer[0].observed_at >= history[-1].observed_at
            if not is_in_order or _stored_checksum(student_id, last_id) != checksum:
                continue
            if school_time_zone() != zone:
                continue
            for observation in newer:
                ledger.apply(observation)
            _clear([student_id])
            if history or newer:
                ledger.save()
            return


def lock_students(student_ids: Collection[int]) -> None:
    """On PostgreSQL, lock these children's rows. SQLite already allows only one writer."""
    if connection.features.has_select_for_update:
        _locked_students(tuple(student_ids))


def _clear(student_ids: Collection[int]) -> None:
    for derived in (Learner, Memory, SkillDay):
        derived.objects.filter(student__in=student_ids).delete()


def _checksum(history: Sequence[Observation]) -> tuple[int, ...]:
    """A value that changes when an observation is deleted, merged in or given another mark."""
    ids = [each.pk for each in history]
    return len(ids), sum(ids), sum(each.pk for each in history if each.correct)


def _stored_checksum(student_id: int, last_id: int) -> tuple[int, ...]:
    totals = Observation.objects.filter(student=student_id, pk__lte=last_id).aggregate(
        count=Count("pk"), ids=Sum("pk"), right_ids=Sum("pk", filter=Q(correct=True))
    )
    return tuple(totals[name] or 0 for name in ("count", "ids", "right_ids"))


def _history(student_id: int, after_id: int) -> list[Observation]:
    observations = Observation.objects.filter(student_id=student_id, pk__gt=after_id)
    return list(observations.order_by("observed_at", "pk"))


@prepared_rows
def _locked_students(student_ids: tuple[int, ...]) -> QuerySet[Student, tuple[int]]:
    students = Student.objects.filter(pk__in=student_ids).order_by("pk")
    return students.select_for_update(no_key=True).values_list("pk")
