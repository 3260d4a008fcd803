from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from classroom.rosters.guards import signed_in_teacher
from classroom.rosters.selectors import classes_taught_by
from classroom.sessions.models import Session


def taught_session(request: HttpRequest, session_id: int) -> Session:
    sessions = Session.objects.filter(
        school_class__in=classes_taught_by(signed_in_teacher(request))
    )
    return get_object_or_404(sessions.select_related("school_class"), pk=session_id)
