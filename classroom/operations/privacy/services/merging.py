"""Making one child of two records. A test checks that every link to a child is carried over."""

from collections.abc import Callable

from django.db import transaction
from django.db.models import Model, Q
from django.utils.translation import gettext as _

from classroom.activities.cards.seating.models import Pair, Place
from classroom.activities.cards.tables.models import Result, Seat, StoredMove
from classroom.activities.cards.tables.services.results import merge_results
from classroom.activities.cards.tables.services.seats import give_removed_seats_to_bots
from classroom.activities.cards.words.models import ClassWord
from classroom.activities.practice.models import Drill
from classroom.activities.quizzes.models import Answer, Attempt
from classroom.learning.models import Observation
from classroom.learning.services import rebuild
from classroom.lessons.models import Attendance
from classroom.operations.privacy import erasures
from classroom.operations.privacy.errors import RefusedError
from classroom.operations.privacy.selectors.classes import places_of
from classroom.people.rosters import services as rosters
from classroom.people.rosters.locks import lock_classes
from classroom.people.rosters.matching import ids_differ
from classroom.people.rosters.models import Enrollment, Student

# Where the kept record has the default, the duplicate's value is taken.
SETTINGS = (
    *("school_id", "language", "timer"),
    *("read_aloud", "fewer_choices", "large_text", "no_motion"),
)


@transaction.atomic
def merge_children(kept: Enrollment, duplicate: Enrollment) -> None:
    """The kept record's name and secret stay. It gains all that the duplicate did."""
    lock_classes(enrollments__student__in=[kept.student_id, duplicate.student_id])
    both = Student.objects.select_for_update().in_bulk([kept.student_id, duplicate.student_id])
    if len(both) < 2:
        raise RefusedError(_("Those are already one child."))
    student, other = both[kept.student_id], both[duplicate.student_id]
    if ids_differ(student.school_id, other.school_id):
        raise RefusedError(_("They have different school IDs, so they are two children."))
    if len({place.school_class_id for each in (student, other) for place in places_of(each)}) > 1:
        raise RefusedError(
            _("They are now in different classes. Move one to the other’s class, then merge there.")
        )

    erasures.note_merge(student, other)
    for enrollment in other.enrollments.order_by("school_class"):
        _merge_enrollment(student, enrollment)
    for carry in STUDENT_LINKS.values():
        carry(student, other)
    for name in SETTINGS:
        if getattr(student, name) == getattr(Student(), name):
            setattr(student, name, getattr(other, name))
    other.delete()
    student.save(update_fields=SETTINGS)
    rebuild([student.pk])


def _merge_enrollment(student: Student, duplicate: Enrollment) -> None:
    was_on_roster = duplicate.removed_at is None
    rosters.remove_student(duplicate)
    give_removed_seats_to_bots(duplicate.student)
    kept = student.enrollments.filter(school_class=duplicate.school_class).first()
    if kept is None:
        kept, duplicate.student = duplicate, student
        kept.save(update_fields=["student"])
    else:
        for carry in ENROLLMENT_LINKS.values():
            carry(kept, duplicate)
        if duplicate.joined_at is None or kept.joined_after(duplicate.joined_at):
            kept.joined_at = duplicate.joined_at
            kept.save(update_fields=["joined_at"])
        # Which class a child left last decides whose child they still are.
        if kept.removed_at and duplicate.removed_at:
            kept.removed_at = max(kept.removed_at, duplicate.removed_at)
            kept.save(update_fields=["removed_at"])
    if was_on_roster:
        try:
            rosters.restore_student(kept)
        except rosters.RosterError as error:
            raise RefusedError(str(error)) from None


def _observations(kept: Student, duplicate: Student) -> None:
    duplicate.observations.update(student=kept)


def _drills(kept: Student, duplicate: Student) -> None:
    for drill in Drill.objects.filter(student=duplicate):
        own = Drill.objects.filter(student=kept, source=drill.source)
        if own.exists():
            own.filter(best_streak__lt=drill.best_streak).update(best_streak=drill.best_streak)
        else:
            Drill.objects.filter(pk=drill.pk).update(student=kept)


def _attendances(kept: Enrollment, duplicate: Enrollment) -> None:
    duplicate.attendances.exclude(session__attendances__enrollment=kept).update(enrollment=kept)


def _seats(kept: Enrollment, duplicate: Enrollment) -> None:
    """A child holds one seat at a table, and plays at one table at a time."""
    seats = duplicate.seats.exclude(table__seats__enrollment=kept)
    if kept.seats.filter(table__finished_at=None).exists():
        seats = seats.exclude(table__finished_at=None)
    seats.update(enrollment=kept)


def _moves(kept: Enrollment, duplicate: Enrollment) -> None:
    duplicate.moves.update(enrollment=kept)


def _suggestions(kept: Enrollment, duplicate: Enrollment) -> None:
    duplicate.suggestions.update(suggested_by=kept)


def _place(kept: Enrollment, duplicate: Enrollment) -> None:
    if not Place.objects.filter(enrollment=kept).exists():
        Place.objects.filter(enrollment=duplicate).update(enrollment=kept)


def _pairs(kept: Enrollment, duplicate: Enrollment) -> None:
    pairs = Pair.objects.filter(Q(first=duplicate) | Q(second=duplicate))
    classmates = {pk for pair in pairs.values_list("first", "second") for pk in pair}
    for classmate in classmates - {kept.pk, duplicate.pk}:
        first, second = sorted((kept.pk, classmate))
        Pair.objects.get_or_create(first_id=first, second_id=second)


def _attempts(kept: Enrollment, duplicate: Enrollment) -> None:
    for attempt in duplicate.quiz_attempts.filter(quiz__attempts__enrollment=kept):
        _join_attempts(kept.quiz_attempts.get(quiz=attempt.quiz_id), attempt)
    duplicate.quiz_attempts.update(enrollment=kept)


def _join_attempts(kept: Attempt, duplicate: Attempt) -> None:
    """A question has one try, so its first answer is the grade. A second stays as evidence."""
    both = (kept, duplicate)
    answers = Answer.objects.filter(attempt__in=both).order_by("answered_at", "pk")
    first: dict[int, Answer] = {}
    for answer in answers:
        first.setdefault(answer.number, answer)
    # A paper is answered from the top, so the answered questions go first.
    papers = {attempt.pk: dict(attempt.paper) for attempt in both}
    paper = [[number, papers[answer.attempt_id][number]] for number, answer in first.items()]
    kept.paper = paper + [each for each in kept.paper or duplicate.paper if each[0] not in first]
    kept.started_at = min(filter(None, (each.started_at for each in both)), default=None)
    kept.make_up_until = max(filter(None, (each.make_up_until for each in both)), default=None)
    if first and len(first) == len(kept.paper):
        kept.finished_at = max(answer.answered_at for answer in first.values())
    kept.save()
    answers.exclude(pk__in=[answer.pk for answer in first.values()]).delete()
    duplicate.answers.update(attempt=kept)
    duplicate.delete()


# The rest goes with the duplicate: its sign-ins, and the learner model, which is rebuilt.
STUDENT_LINKS: dict[type[Model], Callable[[Student, Student], None]] = {
    Observation: _observations,
    Drill: _drills,
}
ENROLLMENT_LINKS: dict[type[Model], Callable[[Enrollment, Enrollment], None]] = {
    Attendance: _attendances,
    Seat: _seats,
    Result: merge_results,
    StoredMove: _moves,
    Attempt: _attempts,
    ClassWord: _suggestions,
    Place: _place,
    Pair: _pairs,
}
