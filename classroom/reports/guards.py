from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from classroom.rosters.guards import signed_in_teacher
from classroom.rosters.selectors import classes_taught_by
from classroom.sessions.models import Session
from geography.facts import Skill


def taught_session(request: HttpRequest, session_id: int) -> Session:
    classes = classes_taught_by(signed_in_teacher(request))
    sessions = Session.objects.filter(school_class__in=classes)
    return get_object_or_404(sessions.select_related("school_class"), pk=session_id)


def chosen_skill(request: HttpRequest, default: Skill) -> Skill:
    try:
        return Skill(request.GET.get("skill") or default)
    except ValueError:
        raise Http404 from None
