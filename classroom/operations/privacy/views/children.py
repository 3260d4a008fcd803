from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from classroom.operations.privacy.errors import RefusedError
from classroom.operations.privacy.forms import ConfirmForm, MergeForm, MoveForm
from classroom.operations.privacy.selectors.classes import classes_of, destinations, places_of
from classroom.operations.privacy.selectors.holdings import sheets_on
from classroom.operations.privacy.services import children, merging, moving
from classroom.people.rosters.guards import signed_in_teacher, taught_enrollment, teacher_required
from classroom.people.rosters.models import Enrollment
from classroom.people.rosters.selectors import enrolled, in_care_of
from classroom.web.pools import Pool, thread_pool
from classroom.web.ui.spreadsheets import download


@teacher_required
@require_GET
def record(request: HttpRequest, class_id: int, enrollment_id: int) -> HttpResponse:
    child = taught_enrollment(request, class_id, enrollment_id)
    places = destinations(signed_in_teacher(request), child)
    context = {
        "school_class": child.school_class,
        "child": child,
        "elsewhere": places_of(child.student).exclude(pk=child.pk).first(),
        "can_move": places.exists(),
        "move_form": MoveForm(places),
        "merge_form": _merge_form(request, child),
    }
    return render(request, "operations/privacy/child.html", context)


@teacher_required
@require_POST
def move(request: HttpRequest, class_id: int, enrollment_id: int) -> HttpResponse:
    child = taught_enrollment(request, class_id, enrollment_id)
    form = MoveForm(destinations(signed_in_teacher(request), child), request.POST)
    if not form.is_valid():
        return _refuse(request, child, _("Choose one of your classes that is not archived."))
    destination = form.cleaned_data["destination"]
    try:
        arrival = moving.move_child(child, destination)
    except RefusedError as error:
        return _refuse(request, child, str(error))
    _report_move(request, child, arrival)
    return redirect("rosters:card", destination.pk, arrival.pk)


def _report_move(request: HttpRequest, child: Enrollment, arrival: Enrollment) -> None:
    student = arrival.student
    about = {"name": student.full_name, "class": arrival.school_class.name}
    if student.pk == child.student_id:
        text = _("%(name)s is now in %(class)s, and needs this new sign-in card.")
    else:
        text = _(
            "%(class)s already had %(name)s, with the same school ID. "
            "They are now one child with the results of both, and sign in with this card."
        )
    messages.success(request, text % about)
    namesakes = enrolled(arrival.school_class).filter(
        student__first_name__iexact=student.first_name, student__last_name__iexact=student.last_name
    )
    if namesakes.count() > 1:
        text = _("%(class)s has another %(name)s. If they are one child, merge them under More.")
        messages.warning(request, text % about)


@teacher_required
@require_POST
def merge(request: HttpRequest, class_id: int, enrollment_id: int) -> HttpResponse:
    child = taught_enrollment(request, class_id, enrollment_id)
    form = _merge_form(request, child)
    if not form.is_valid():
        return _refuse(request, child, _("Choose another child of this class."))
    try:
        merging.merge_children(child, form.cleaned_data["duplicate"])
    except RefusedError as error:
        return _refuse(request, child, str(error))
    text = _("Merged. %(name)s has the results of both, and signs in with this card.")
    messages.success(request, text % {"name": child.student.full_name})
    return redirect("rosters:card", class_id, enrollment_id)


def _merge_form(request: HttpRequest, child: Enrollment) -> MergeForm:
    classmates = in_care_of(signed_in_teacher(request), child.school_class).exclude(pk=child.pk)
    return MergeForm(classmates, request.POST if request.method == "POST" else None)


def _refuse(request: HttpRequest, child: Enrollment, reason: str) -> HttpResponse:
    messages.error(request, reason)
    return redirect("privacy:child", child.school_class_id, child.pk)


@thread_pool(Pool.LONG_JOBS)
@teacher_required
@require_GET
def export(request: HttpRequest, class_id: int, enrollment_id: int) -> HttpResponse:
    student = taught_enrollment(request, class_id, enrollment_id).student
    return download([str(student.full_name), _("All data")], sheets_on(student), "xlsx")


@teacher_required
def erase(request: HttpRequest, class_id: int, enrollment_id: int) -> HttpResponse:
    child = taught_enrollment(request, class_id, enrollment_id)
    form = ConfirmForm(str(child.student.full_name), request.POST or None)
    if not form.is_valid():
        context = {
            "school_class": child.school_class,
            "child": child,
            "classes": classes_of(child),
            "form": form,
        }
        return render(request, "operations/privacy/erase_child.html", context)
    children.erase_child(child.student)
    # The message leaves out the name, because it is stored in the database until it is shown.
    messages.success(request, _("The child’s data is erased."))
    return redirect("rosters:students", class_id)
