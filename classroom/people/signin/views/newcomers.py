"""After a child types their own name: the wait, then their new secret."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from classroom.people.rosters.admissions import REQUEST_LIFETIME
from classroom.people.rosters.channels import join_request_channel
from classroom.people.rosters.models import Enrollment, SchoolClass, Student
from classroom.people.signin import browser
from classroom.people.signin.guards import (
    class_code_required,
    own_join_request,
    own_sign_in,
    student_required,
)
from classroom.people.signin.language import chosen_language
from classroom.web.live.streams import open_stream


@require_GET
@class_code_required
def waiting(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    join_request, sign_in = own_join_request(request), own_sign_in(request)
    if join_request and join_request.enrollment:
        response = redirect("signin:new-secret")
        if sign_in is None or sign_in.enrollment != join_request.enrollment:
            _keep_chosen_language(request, join_request.enrollment)
            # A laptop that was shut when its child was admitted may be in other hands by now.
            admitted_at = join_request.expires_at - REQUEST_LIFETIME
            browser.hand_to(request, response, join_request.enrollment, seen_at=admitted_at)
        return response
    if join_request:
        return render(request, "people/signin/waiting.html", {"join_request": join_request})
    if sign_in:
        return redirect("signin:code")
    if "HX-Request" in request.headers:
        # The next page has no stream, so it must replace the whole waiting page.
        return redirect("signin:waiting", school_class.code)
    return render(request, "people/signin/not_admitted.html", {"school_class": school_class})


@require_GET
def waiting_stream(request: HttpRequest) -> HttpResponse:
    join_request = own_join_request(request)
    if join_request is None:
        return redirect("signin:code")
    return open_stream(request, [join_request_channel(join_request.pk)])


@student_required
def new_secret(request: HttpRequest, enrollment: Enrollment) -> HttpResponse:
    """Shown only until the child moves on: the next one at this laptop must not find it."""
    join_request = own_join_request(request)
    if request.method == "GET" and join_request and join_request.enrollment == enrollment:
        return render(request, "people/signin/new_secret.html", {"enrollment": enrollment})
    response = redirect("student:home")
    browser.forget_join_request(request, response)
    return response


def _keep_chosen_language(request: HttpRequest, newcomer: Enrollment) -> None:
    """Save the child's choice of language, unless the teacher has set one since admitting them."""
    if language := chosen_language(request):
        unset = Student.objects.filter(pk=newcomer.student_id, language=settings.LANGUAGE_CODE)
        unset.update(language=language)
