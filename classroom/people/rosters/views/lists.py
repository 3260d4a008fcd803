"""Importing and exporting class lists."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET, require_POST

from classroom.people.rosters import selectors, services
from classroom.people.rosters.exporting import as_csv
from classroom.people.rosters.forms import ColumnsForm, ImportForm, posted_choices, posted_keys
from classroom.people.rosters.guards import signed_in_teacher, taught_class, teacher_required
from classroom.people.rosters.importing import add_chosen
from classroom.people.rosters.names import Listed
from classroom.people.rosters.preview import preview
from classroom.people.rosters.uploads import uploads_in_memory
from classroom.web.pools import Pool, thread_pool
from classroom.web.repeats.decorators import repeatable
from classroom.web.ui.downloads import file_name, save_as


@repeatable
@uploads_in_memory
@teacher_required
def import_list(request: HttpRequest, class_id: int) -> HttpResponse:
    """Shows what a list would do, and changes nothing."""
    school_class = taught_class(request, class_id)
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    context: dict[str, Any] = {"school_class": school_class, "form": form}
    if form.is_valid():
        found = form.cleaned_data["list"]
        context |= {
            "list": found,
            "preview": preview(school_class, found, signed_in_teacher(request)),
            "columns": ColumnsForm(found),
            "only_section": request.POST.get("only_section"),
        }
    is_update = "HX-Request" in request.headers
    page = "people/rosters/_preview.html" if is_update else "people/rosters/import.html"
    return render(request, page, context)


@teacher_required
@require_POST
def add_listed(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    asked_about = posted_keys(request.POST.getlist("asked_about"))
    try:
        choices = posted_choices(request.POST)
        done = add_chosen(signed_in_teacher(request), school_class, choices, asked_about)
    except services.RosterError as error:
        messages.error(request, str(error))
        return redirect("rosters:import", class_id)
    if count := len(done.returned):
        text = ngettext(
            "%(count)d student came with their results. Print their card for this class.",
            "%(count)d students came with their results. Print their cards for this class.",
            count,
        )
        messages.success(request, text % {"count": count})
    elif not done.added.new:
        messages.info(request, _("Nobody was added."))
    report_new(request, done.added)
    return redirect("rosters:students", class_id)


def report_new(request: HttpRequest, added: services.Added) -> None:
    if count := len(added.new):
        text = ngettext("Added %(count)d student.", "Added %(count)d students.", count)
        messages.success(request, text % {"count": count})


def review_paste(class_id: int) -> HttpResponse:
    """Has the browser send the same paste on to the preview."""
    return redirect("rosters:import", class_id, preserve_request=True)


@thread_pool(Pool.LONG_JOBS)
@teacher_required
@require_GET
def export(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    students = [child.student for child in selectors.enrolled(school_class)]
    text = as_csv(Listed(student.stored_name, student.school_id) for student in students)
    # Without the byte order mark, Excel garbles accents.
    response = HttpResponse(text.encode("utf-8-sig"), content_type="text/csv; charset=utf-8")
    save_as(response, file_name([school_class.name, _("Students")], "csv"))
    return response
