from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.operations.privacy.errors import RefusedError
from classroom.operations.privacy.forms import ConfirmForm, TeacherForm
from classroom.operations.privacy.selectors.classes import possible_teachers, teachers_of
from classroom.operations.privacy.selectors.retention import expiries, kept_until, retention_months
from classroom.operations.privacy.services import classes, expiry, teaching
from classroom.people.rosters.guards import signed_in_teacher, taught_class, teacher_required
from classroom.web.pools import Pool, thread_pool


@teacher_required
def class_settings(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    colleagues = possible_teachers(school_class)
    form = TeacherForm(colleagues, request.POST or None)
    if form.is_valid():
        teacher = form.cleaned_data["teacher"]
        try:
            teaching.add_teacher(school_class, teacher)
        except RefusedError as error:
            messages.error(request, str(error))
        else:
            messages.success(request, _("%(name)s now has this class.") % {"name": teacher.name})
        return redirect("privacy:class", class_id)
    context = {
        "school_class": school_class,
        "teachers": teachers_of(school_class),
        "has_colleagues": colleagues.exists(),
        "form": form,
        "kept_until": kept_until(school_class),
        # If so, the page's warning gives the date, which may be later than `kept_until`.
        "is_due": expiries().filter(school_class=school_class).exists(),
        "months": retention_months(),
    }
    return render(request, "operations/privacy/class.html", context)


@teacher_required
@require_POST
def take_teacher_off(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    form = TeacherForm(teachers_of(school_class), request.POST)
    if not form.is_valid():
        messages.info(request, _("That teacher does not have this class."))
        return redirect("privacy:class", class_id)
    teacher = form.cleaned_data["teacher"]
    try:
        teaching.take_teacher_off(school_class, teacher)
    except RefusedError as error:
        messages.error(request, str(error))
        return redirect("privacy:class", class_id)
    text = _("%(name)s no longer has %(class)s.")
    messages.success(request, text % {"name": teacher.name, "class": school_class.name})
    if teacher == signed_in_teacher(request):
        return redirect("rosters:classes")
    return redirect("privacy:class", class_id)


@teacher_required
@require_POST
def archive(request: HttpRequest, class_id: int) -> HttpResponse:
    classes.archive_class(taught_class(request, class_id))
    return redirect("privacy:class", class_id)


@teacher_required
@require_POST
def unarchive(request: HttpRequest, class_id: int) -> HttpResponse:
    classes.unarchive_class(taught_class(request, class_id))
    messages.success(request, _("The class is back. Its code and sign-in cards work again."))
    return redirect("privacy:class", class_id)


@teacher_required
@require_POST
def keep(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    expiry.keep_class(school_class)
    text = _("%(class)s is kept for another %(months)d months.")
    messages.success(request, text % {"class": school_class.name, "months": retention_months()})
    return redirect("rosters:classes")


@thread_pool(Pool.LONG_JOBS)
@teacher_required
def delete(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    form = ConfirmForm(school_class.name, request.POST or None)
    if not form.is_valid():
        context = {"school_class": school_class, "form": form}
        return render(request, "operations/privacy/delete_class.html", context)
    classes.delete_class(school_class)
    messages.success(request, _("The class is deleted."))
    return redirect("rosters:classes")
