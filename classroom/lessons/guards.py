from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from classroom.lessons.models import Session, Step
from classroom.people.rosters.guards import signed_in_teacher, taught_enrollment
from classroom.people.rosters.models import Enrollment
from classroom.people.rosters.selectors import classes_taught_by


def taught_session(request: HttpRequest, session_id: int) -> Session:
    sessions = Session.objects.filter(
        school_class__in=classes_taught_by(signed_in_teacher(request))
    )
    return get_object_or_404(sessions.select_related("school_class"), pk=session_id)


def taught_step(request: HttpRequest, step_id: int) -> Step:
    classes = classes_taught_by(signed_in_teacher(request))
    steps = Step.objects.filter(session__school_class__in=classes)
    return get_object_or_404(steps.select_related("session__school_class"), pk=step_id)


def taught_child_in_session(
    request: HttpRequest, session_id: int, enrollment_id: int
) -> tuple[Session, Enrollment]:
    session = taught_session(request, session_id)
    return session, taught_enrollment(request, session.school_class_id, enrollment_id)
