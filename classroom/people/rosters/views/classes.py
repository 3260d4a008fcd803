from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from classroom.people.rosters import selectors, services
from classroom.people.rosters.channels import class_channel
from classroom.people.rosters.forms import ClassNameForm, NewClassForm
from classroom.people.rosters.guards import signed_in_teacher, taught_class, teacher_required
from classroom.people.rosters.preview import may_know_any
from classroom.people.rosters.reading.lists import ClassList
from classroom.people.rosters.views.lists import review_paste
from classroom.people.rosters.views.students import students_page
from classroom.web.live.streams import open_stream


@teacher_required
def classes(request: HttpRequest) -> HttpResponse:
    teacher = signed_in_teacher(request)
    form = NewClassForm(request.POST or None)
    if form.is_valid():
        try:
            return _create(request, form.cleaned_data["name"], form.cleaned_data["names"])
        except services.RosterError as error:
            form.add_error("names", str(error))
    taught = selectors.classes_taught_by(teacher).annotate(
        size=Count("enrollments", filter=Q(enrollments__removed_at=None))
    )
    context = {
        "classes": taught,
        "in_use": [each for each in taught if not each.archived_at],
        "archived": [each for each in taught if each.archived_at],
        "form": form,
    }
    return render(request, "people/rosters/classes.html", context)


def _create(request: HttpRequest, name: str, found: ClassList | None) -> HttpResponse:
    teacher = signed_in_teacher(request)
    if found and (found.needs_review or may_know_any(teacher, found)):
        return review_paste(services.create_class(teacher, name, []).pk)
    wants_upload = "upload" in request.POST
    school_class = services.create_class(
        teacher,
        name,
        found.children if found else [],
        open_to_new_names=not found and not wants_upload,
    )
    return redirect("rosters:import" if wants_upload else "rosters:students", school_class.pk)


@teacher_required
def rename(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    form = ClassNameForm(request.POST or None, initial={"name": school_class.name})
    if not form.is_valid():
        # A GET comes from the live region of the page that shows this form's error.
        return students_page(request, school_class, name_form=form)
    services.rename_class(school_class, form.cleaned_data["name"])
    messages.success(request, _("The class has its new name. Its code is the same."))
    return redirect("rosters:students", class_id)


@teacher_required
@require_GET
def stream(request: HttpRequest, class_id: int) -> HttpResponse:
    return open_stream(request, [class_channel(taught_class(request, class_id).pk)])
