from collections.abc import Callable
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation

from classroom.rosters.models import Enrollment, JoinRequest
from classroom.rosters.selectors import join_request_with_token
from classroom.signin import selectors, viewer
from classroom.signin.cookies import JOIN_COOKIE, SIGN_IN_COOKIE
from classroom.signin.presence import note_presence

P = ParamSpec("P")

VIEWER_KEY = "stateside.viewer"


def signed_in_enrollment(request: HttpRequest) -> Enrollment | None:
    token = request.COOKIES.get(SIGN_IN_COOKIE)
    return selectors.enrollment_with_token(token) if token else None


def own_join_request(request: HttpRequest) -> JoinRequest | None:
    token = request.COOKIES.get(JOIN_COOKIE)
    return join_request_with_token(token) if token else None


def serve_child(request: HttpRequest, child: Enrollment) -> None:
    """Answer the rest of this request in the child's language, with their accommodations."""
    request.META[VIEWER_KEY] = child
    translation.activate(child.student.language)
    note_presence(child)


def respond_to_child(
    request: HttpRequest, child: Enrollment, view: Callable[[], HttpResponse]
) -> HttpResponse:
    """Run the view for this child, unless it would change something during a pause."""
    serve_child(request, child)
    if request.method != "POST" or child.school_class.paused_at is None:
        response = view()
    elif "text/html" in request.headers.get("Accept", ""):
        response = redirect("desk:home")
    else:
        response = viewer.refused_for_pause()
    response[viewer.HEADER] = viewer.page_state(child)
    return response


def viewer_context(request: HttpRequest) -> dict[str, Any]:
    """Gives templates `viewer`: the child whose own page this is."""
    child = request.META.get(VIEWER_KEY)
    return {"viewer": child, "viewer_state": partial(viewer.page_state, child)} if child else {}


def student_required(
    view: Callable[Concatenate[HttpRequest, Enrollment, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """Hand the view the child's enrollment, and send anyone else to the class code page."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        enrollment = signed_in_enrollment(request)
        if enrollment is None:
            return redirect("signin:code")
        run = partial(view, request, enrollment, *args, **kwargs)
        return respond_to_child(request, enrollment, run)

    return guarded
