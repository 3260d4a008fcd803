from django.contrib import messages
from django.db.models import QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.people.rosters import selectors, services
from classroom.people.rosters.forms import ClassNameForm, PasteForm, StudentForm
from classroom.people.rosters.guards import (
    signed_in_teacher,
    taught_class,
    taught_enrollment,
    teacher_required,
)
from classroom.people.rosters.models import Enrollment, SchoolClass
from classroom.people.rosters.preview import preview
from classroom.people.rosters.views.lists import report_new, review_paste
from classroom.web.address import student_address


@teacher_required
def students(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    form = PasteForm(request.POST or None)
    if form.is_valid():
        found = form.cleaned_data["names"]
        outcome = preview(school_class, found, signed_in_teacher(request))
        if found.needs_review or outcome.has_questions:
            return review_paste(class_id)
        try:
            _report(request, services.add_students(school_class, found.children))
        except services.RosterError as error:
            form.add_error("names", str(error))
        else:
            return redirect("rosters:students", class_id)
    return students_page(request, school_class, add_form=form)


def students_page(
    request: HttpRequest,
    school_class: SchoolClass,
    add_form: PasteForm | None = None,
    name_form: ClassNameForm | None = None,
) -> HttpResponse:
    context = {
        "school_class": school_class,
        "enrollments": _with_second_class(selectors.enrolled(school_class)),
        "removed": selectors.removed(school_class),
        "join_requests": selectors.join_requests(school_class),
        "address": student_address(request),
        "add_form": add_form or PasteForm(),
        "name_form": name_form or ClassNameForm(initial={"name": school_class.name}),
    }
    return render(request, "people/rosters/students.html", context)


def _with_second_class(enrollments: QuerySet[Enrollment]) -> QuerySet[Enrollment]:
    """Release 0.1.0 could leave a child in two classes. Only a teacher knows which is right."""
    others = selectors.later_enrollments().filter(removed_at=None)
    return enrollments.annotate(also_in=Subquery(others.values("school_class__name")[:1]))


def _report(request: HttpRequest, added: services.Added) -> None:
    report_new(request, added)
    if here := [str(row.student.full_name) for row in added.known if not row.removed_at]:
        text = _(
            "Already in the class: %(names)s. "
            "To add a second child with the same name, list that name twice."
        )
        messages.info(request, text % {"names": ", ".join(here)})
    if gone := [str(row.student.full_name) for row in added.known if row.removed_at]:
        text = _("Removed earlier: %(names)s. Use “Put back” below to keep their results.")
        messages.warning(request, text % {"names": ", ".join(gone)})


@teacher_required
def rename(request: HttpRequest, class_id: int, enrollment_id: int) -> HttpResponse:
    enrollment = taught_enrollment(request, class_id, enrollment_id)
    student = enrollment.student
    initial = {field: getattr(student, field) for field in StudentForm.base_fields}
    form = StudentForm(request.POST or None, initial=initial)
    if not form.is_valid():
        context = {"school_class": enrollment.school_class, "student": student, "form": form}
        return render(request, "people/rosters/rename_student.html", context)
    name, school_id = form.child
    services.rename_student(student, name)
    services.set_school_id(student, school_id)
    messages.success(request, _("Saved %(name)s.") % {"name": name})
    return redirect("rosters:students", class_id)


@teacher_required
@require_POST
def remove(request: HttpRequest, class_id: int, enrollment_id: int) -> HttpResponse:
    enrollment = taught_enrollment(request, class_id, enrollment_id)
    services.remove_student(enrollment)
    text = _("%(name)s is removed and signed out. You can put them back below.")
    messages.success(request, text % {"name": enrollment.student.full_name})
    return redirect("rosters:students", class_id)


@teacher_required
@require_POST
def restore(request: HttpRequest, class_id: int, enrollment_id: int) -> HttpResponse:
    enrollment = taught_enrollment(request, class_id, enrollment_id)
    return put_back(request, enrollment) or redirect("rosters:students", class_id)


def put_back(request: HttpRequest, enrollment: Enrollment) -> HttpResponse | None:
    """Restore the child, report the result, and go to their card if they need a new one."""
    name = enrollment.student.full_name
    try:
        needs_card = services.restore_student(enrollment)
    except services.RosterError as error:
        messages.error(request, str(error))
        return None
    if needs_card:
        text = _("%(name)s is back, and needs this new card: a classmate has their old secret.")
        messages.warning(request, text % {"name": name})
        return redirect("rosters:card", enrollment.school_class_id, enrollment.pk)
    messages.success(request, _("%(name)s is back, with the same secret.") % {"name": name})
    return None
