from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation

from classroom.rosters.models import Enrollment, JoinRequest
from classroom.rosters.selectors import join_request_with_token
from classroom.signin import selectors
from classroom.signin.cookies import JOIN_COOKIE, SIGN_IN_COOKIE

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


def viewer_context(request: HttpRequest) -> dict[str, Enrollment | None]:
    """Gives templates `viewer`: the child whose own page this is."""
    return {"viewer": request.META.get(VIEWER_KEY)}


def student_required(
    view: Callable[Concatenate[HttpRequest, Enrollment, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """Hand the view the child's enrollment, and send anyone else to the class code page."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        enrollment = signed_in_enrollment(request)
        if enrollment is None:
            return redirect("signin:code")
        serve_child(request, enrollment)
        return view(request, enrollment, *args, **kwargs)

    return guarded
