"""Each takes `?sheet=` to pick one of the report's tables."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from classroom.learning.cells import name_of
from classroom.learning.counted import children_on_progress_pages
from classroom.lessons.guards import taught_session
from classroom.pages.reports.exports.lessons import session_sheets
from classroom.pages.reports.exports.sheets import child_sheets, class_sheets
from classroom.people.rosters.guards import (
    signed_in_teacher,
    taught_class,
    taught_enrollment,
    teacher_required,
)
from classroom.web.pools import Pool, thread_pool
from classroom.web.ui.spreadsheets import download


@thread_pool(Pool.LONG_JOBS)
@require_GET
@teacher_required
def class_export(request: HttpRequest, class_id: int, format: str) -> HttpResponse:
    school_class = taught_class(request, class_id)
    sheets = class_sheets(
        list(children_on_progress_pages(signed_in_teacher(request), school_class))
    )
    return download([school_class.name], sheets, format, request.GET.get("sheet", ""))


@thread_pool(Pool.LONG_JOBS)
@require_GET
@teacher_required
def child_export(
    request: HttpRequest, class_id: int, enrollment_id: int, format: str
) -> HttpResponse:
    child = taught_enrollment(request, class_id, enrollment_id)
    name = [child.school_class.name, name_of(child)]
    return download(name, child_sheets(child), format, request.GET.get("sheet", ""))


@thread_pool(Pool.LONG_JOBS)
@require_GET
@teacher_required
def session_export(request: HttpRequest, session_id: int, format: str) -> HttpResponse:
    session = taught_session(request, session_id)
    name, day = [session.school_class.name, _("Session")], timezone.localdate(session.opened_at)
    return download(name, session_sheets(session), format, request.GET.get("sheet", ""), day)
