"""Adds the rows that a teacher confirmed in the import preview."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.people.accounts.models import Teacher
from classroom.people.rosters import selectors, services
from classroom.people.rosters.locks import lock_classes
from classroom.people.rosters.models import Enrollment, SchoolClass
from classroom.people.rosters.names import Listed


class Choice(NamedTuple):
    child: Listed
    same_as: int | None = None
    """The enrollment of the child whom this row is, where its name and id do not settle that."""
    may_move: bool = False
    """The teacher asked to bring that child into the class."""


@dataclass(frozen=True)
class Imported:
    added: services.Added
    returned: list[Enrollment]


@transaction.atomic
def add_chosen(
    teacher: Teacher,
    school_class: SchoolClass,
    choices: Sequence[Choice],
    asked_about: Collection[int] = (),
) -> Imported:
    """No row is taken for a removed child in `asked_about`, unless the teacher said so."""
    lock_classes(teachers=teacher)
    claims = [(choice.same_as, choice) for choice in choices if choice.same_as is not None]
    if len(dict(claims)) < len(claims):
        raise services.RosterError(_("Nobody was added: two rows cannot be the same child."))
    claimed = Enrollment.objects.filter(school_class__teachers=teacher).in_bulk(dict(claims))
    present = {row.student_id: row for row in selectors.enrolled(school_class)}
    settled = set(asked_about) - {row.pk for row in present.values()}
    returned = []
    for pk, choice in claims:
        if place := pk in claimed and present.get(claimed[pk].student_id):
            if choice.child.school_id and not place.student.school_id:
                services.set_school_id(place.student, choice.child.school_id)
            settled.add(place.pk)
        elif choice.may_move:
            returned.append(_bring(teacher, pk, school_class, choice.child))
            settled.add(returned[-1].pk)
    rest = [choice.child for choice in choices if choice.same_as is None]
    return Imported(services.add_students(school_class, rest, other_than=settled), returned)


def _bring(teacher: Teacher, place_id: int, school_class: SchoolClass, child: Listed) -> Enrollment:
    """Move the child into this class, with their answers, progress and settings."""
    last_place = selectors.last_places(teacher, school_class).filter(pk=place_id).first()
    if last_place is None:
        message = _("Nobody was added: %(name)s has moved since. Check the list again.")
        raise services.RosterError(message % {"name": child.name})
    student = last_place.student
    if child.school_id:
        services.set_school_id(student, child.school_id)
    for place in student.enrollments.filter(removed_at=None, school_class__teachers=teacher):
        services.remove_student(place)
    now = timezone.now()
    # Create the enrollment as removed, so that new and returning children share the code that
    # restores one.
    arrival, _created = Enrollment.objects.get_or_create(
        student=student, school_class=school_class, defaults={"joined_at": now, "removed_at": now}
    )
    services.restore_student(arrival)
    return arrival
