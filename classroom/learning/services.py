"""Every write to the observations, and to what is derived from them."""

from collections.abc import Collection, Iterable
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, QuerySet

from classroom.accounts.selectors import school_time_zone
from classroom.db.reads import prepared_objects, prepared_rows
from classroom.db.writes import insert
from classroom.learning.ledger import VERSION, Ledger
from classroom.learning.models import Learner, Memory, Observation, SkillDay
from classroom.rosters.models import Student

# Two tabs can stamp their answers in one order and reach the database in the other.
RACE = timedelta(seconds=5)


@transaction.atomic(savepoint=False)
def record(observations: Iterable[Observation]) -> list[Observation]:
    """Save new observations, update the model, and return them in the order given.

    The cost does not depend on how much is already stored, with one exception: an observation
    dated before a child's latest has that child rebuilt. So record history oldest first.
    """
    given = list(observations)
    if not given:
        return given
    if any(each.pk is not None for each in given):
        raise ValueError("An observation can be recorded only once.")
    student_ids = {each.student_id for each in given}
    _lock(student_ids)
    learners = {each.pk: each for each in _learners(tuple(student_ids), VERSION)}
    if new := student_ids - learners.keys():
        fresh = new - set(_with_history().filter(pk__in=new).values_list("pk", flat=True))
        learners |= {pk: Learner(student_id=pk, version=VERSION) for pk in fresh}

    for each in given:
        learner = learners.get(each.student_id)
        if learner and learner.latest_at and each.observed_at < learner.latest_at:
            if learner.latest_at - each.observed_at <= RACE:
                each.observed_at = learner.latest_at
            else:
                del learners[each.student_id]
    in_order = sorted(given, key=lambda each: each.observed_at)
    for each in in_order:
        insert(each)

    if current := [each for each in in_order if each.student_id in learners]:
        ledger = Ledger(learners.values(), school_time_zone())
        ledger.load(current)
        for each in current:
            ledger.apply(each)
        ledger.save()
    rebuild(student_ids - learners.keys())
    return given


def rebuild(student_ids: Iterable[int]) -> None:
    """Recompute all that is derived from these children's observations, one child at a time."""
    for student_id in sorted(set(student_ids)):
        with transaction.atomic():
            _lock([student_id])
            for derived in (Learner, Memory, SkillDay):
                derived.objects.filter(student_id=student_id).delete()
            history = Observation.objects.filter(student_id=student_id)
            if history.exists():
                learner = Learner(student_id=student_id, version=VERSION)
                ledger = Ledger([learner], school_time_zone())
                for observation in history.order_by("observed_at", "pk").iterator():
                    ledger.apply(observation)
                ledger.save()


def rebuild_outdated() -> None:
    """Catch up the children whose observations this version of the model has not read."""
    current = Learner.objects.filter(student=OuterRef("pk"), version=VERSION)
    rebuild(_with_history().exclude(Exists(current)).values_list("pk", flat=True))


@transaction.atomic
def forget(observations: QuerySet[Observation]) -> None:
    """Delete observations, as if they had never been made.

    Call it before deleting a step: the cascade would leave the model as it was.
    """
    student_ids = _students_of(observations)
    _lock(student_ids)
    observations.delete()
    rebuild(student_ids)


@transaction.atomic
def overrule(observation_ids: Iterable[int], correct: bool) -> None:
    """Change marks, as if they had been so from the start."""
    changed = Observation.objects.filter(pk__in=list(observation_ids)).exclude(correct=correct)
    student_ids = _students_of(changed)
    _lock(student_ids)
    changed.update(correct=correct)
    rebuild(student_ids)


def _students_of(observations: QuerySet[Observation]) -> set[int]:
    return set(observations.order_by().values_list("student_id", flat=True).distinct())


def _with_history() -> QuerySet[Student]:
    return Student.objects.filter(Exists(Observation.objects.filter(student=OuterRef("pk"))))


def _lock(student_ids: Collection[int]) -> None:
    """One writer for each child. SQLite's immediate transactions already see to that."""
    if connection.features.has_select_for_update:
        _locked_students(tuple(student_ids))


@prepared_rows
def _locked_students(student_ids: tuple[int, ...]) -> QuerySet[Student, tuple[int]]:
    students = Student.objects.filter(pk__in=student_ids).order_by("pk")
    return students.select_for_update(no_key=True).values_list("pk")


@prepared_objects
def _learners(student_ids: tuple[int, ...], version: int) -> QuerySet[Learner]:
    return Learner.objects.filter(student__id__in=student_ids, version=version)
