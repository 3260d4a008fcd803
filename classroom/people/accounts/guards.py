from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import SimpleTemplateResponse
from django.utils import timezone

from classroom.people.accounts.models import Teacher
from classroom.people.accounts.selectors import school_time_zone

P = ParamSpec("P")


def teacher_required(
    view: Callable[Concatenate[HttpRequest, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """Send anyone else to the teachers' sign-in, and run the view in the school's time zone."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if not request.user.is_authenticated:
            if request.method == "GET":
                return redirect_to_login(request.get_full_path(), "accounts:sign-in")
            return redirect("accounts:sign-in")
        with timezone.override(school_time_zone()):
            response = view(request, *args, **kwargs)
            if isinstance(response, SimpleTemplateResponse):
                response.render()
            return response

    return guarded


def signed_in_teacher(request: HttpRequest) -> Teacher:
    if not isinstance(request.user, Teacher):
        raise PermissionDenied
    return request.user


def signed_in_administrator(request: HttpRequest) -> Teacher:
    teacher = signed_in_teacher(request)
    if not teacher.is_administrator:
        raise PermissionDenied
    return teacher


def administered_teacher(request: HttpRequest, teacher_id: int) -> Teacher:
    """The teacher to manage. Never oneself, so administrators cannot lock themselves out."""
    others = Teacher.objects.exclude(pk=signed_in_administrator(request).pk)
    return get_object_or_404(others, pk=teacher_id)
