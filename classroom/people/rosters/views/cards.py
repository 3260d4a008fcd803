"""The only teachers' pages that show secrets."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from classroom.people.rosters import selectors, services
from classroom.people.rosters.guards import taught_class, taught_enrollment, teacher_required
from classroom.web.address import student_address


@teacher_required
@require_GET
def cards(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    context = {
        "school_class": school_class,
        "enrollments": selectors.enrolled(school_class),
        "address": student_address(request),
    }
    return render(request, "people/rosters/cards.html", context)


@teacher_required
@require_GET
def card(request: HttpRequest, class_id: int, enrollment_id: int) -> HttpResponse:
    enrollment = taught_enrollment(request, class_id, enrollment_id)
    context = {
        "school_class": enrollment.school_class,
        "enrollment": enrollment,
        "address": student_address(request),
    }
    return render(request, "people/rosters/card.html", context)


@teacher_required
@require_POST
def reset_secret(request: HttpRequest, class_id: int, enrollment_id: int) -> HttpResponse:
    student = taught_enrollment(request, class_id, enrollment_id).student
    services.reset_secret(student)
    text = _("%(name)s has a new secret. The old one no longer works.")
    messages.success(request, text % {"name": student.full_name})
    return redirect("rosters:card", class_id, enrollment_id)
