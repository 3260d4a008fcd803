"""Moving a child to another class. A child is on one class's list at a time, and on it once."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.operations.privacy.errors import RefusedError
from classroom.operations.privacy.selectors.classes import places_of
from classroom.operations.privacy.services.children import release_from_activities
from classroom.operations.privacy.services.merging import merge_children
from classroom.people.rosters import services as rosters
from classroom.people.rosters.locks import lock_classes
from classroom.people.rosters.matching import ids_differ
from classroom.people.rosters.models import Enrollment, SchoolClass, Student
from classroom.people.rosters.names import fold
from classroom.people.rosters.selectors import enrolled, removed


@transaction.atomic
def move_child(child: Enrollment, destination: SchoolClass) -> Enrollment:
    """Their answers, progress and settings go along. Past lessons still list them.

    If the class has a record with their school id and name, the two become that one.
    """
    classes = Enrollment.objects.filter(student=child.student_id).values_list("school_class")
    lock_classes(pk__in=[destination.pk, *(pk for (pk,) in classes)])
    student = Student.objects.filter(pk=child.student_id).first()
    if student is None:
        raise RefusedError(_("That child has just been merged or erased."))
    places = list(places_of(student))
    if places and child not in places and places[0].school_class != destination:
        text = _("%(name)s has already moved to %(class)s, so nothing was changed.")
        raise RefusedError(text % {"name": student.full_name, "class": places[0].school_class.name})
    same_child = _record_with_their_id(student, destination)

    # Release 0.1.0 could leave a child on several lists.
    for place in places:
        if place.school_class != destination:
            rosters.remove_student(place)
    release_from_activities(student)
    now = timezone.now()
    # Created as removed, so that `restore_student` admits both a new and a returning child.
    arrival, _created = Enrollment.objects.get_or_create(
        student=student, school_class=destination, defaults={"joined_at": now, "removed_at": now}
    )
    if same_child:
        merge_children(same_child, arrival)
        arrival = Enrollment.objects.get(pk=same_child.pk)
    try:
        rosters.restore_student(arrival)
    except rosters.RosterError as error:
        raise RefusedError(str(error)) from None
    return arrival


def _record_with_their_id(student: Student, school_class: SchoolClass) -> Enrollment | None:
    """The name must match too: two systems may give out one id, and a merge is permanent."""
    if not student.school_id:
        return None
    # mypy cannot see the annotation that `removed` adds.
    left = removed(school_class).filter(has_moved=False)  # type: ignore[misc]
    for other in (*enrolled(school_class), *left):
        other_id = other.student.school_id
        if other.student == student or not other_id or ids_differ(other_id, student.school_id):
            continue
        if fold(str(other.student.full_name)) == fold(str(student.full_name)):
            return other
        if other.removed_at is None:
            text = _(
                "%(other)s in %(class)s has the same school ID, so nobody was moved. Under Rename, "
                "give them the same name if they are one child, or else correct the ID."
            )
            raise RefusedError(
                text % {"other": other.student.full_name, "class": school_class.name}
            )
    return None
