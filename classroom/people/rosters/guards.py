from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from classroom.people.accounts.guards import signed_in_teacher, teacher_required
from classroom.people.rosters import selectors
from classroom.people.rosters.models import Enrollment, SchoolClass

__all__ = ["signed_in_teacher", "taught_class", "taught_enrollment", "teacher_required"]


def taught_class(request: HttpRequest, class_id: int) -> SchoolClass:
    """The signed-in teacher's class. Another teacher's class gives 404, like a missing one."""
    return get_object_or_404(selectors.classes_taught_by(signed_in_teacher(request)), pk=class_id)


def taught_enrollment(request: HttpRequest, class_id: int, enrollment_id: int) -> Enrollment:
    children = selectors.in_care_of(signed_in_teacher(request), taught_class(request, class_id))
    return get_object_or_404(children, pk=enrollment_id)
