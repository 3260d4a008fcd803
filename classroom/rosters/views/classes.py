from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from classroom.live.streams import open_stream
from classroom.rosters import selectors, services
from classroom.rosters.channels import class_channel
from classroom.rosters.forms import ClassNameForm, NewClassForm
from classroom.rosters.guards import signed_in_teacher, taught_class, teacher_required
from classroom.rosters.views.students import students_page


@teacher_required
def classes(request: HttpRequest) -> HttpResponse:
    teacher = signed_in_teacher(request)
    form = NewClassForm(request.POST or None)
    if form.is_valid():
        try:
            school_class = services.create_class(teacher, **form.cleaned_data)
        except services.RosterError as error:
            form.add_error("names", str(error))
        else:
            return redirect("rosters:students", school_class.pk)
    taught = selectors.classes_taught_by(teacher).annotate(
        size=Count("enrollments", filter=Q(enrollments__removed_at=None))
    )
    return render(request, "rosters/classes.html", {"classes": taught, "form": form})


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
