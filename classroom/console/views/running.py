from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from classroom.console import services
from classroom.console.activities import SETTINGS
from classroom.live.streams import open_stream
from classroom.reports.selectors import child_results, most_missed
from classroom.rosters.channels import class_channel
from classroom.rosters.guards import signed_in_teacher, taught_class, teacher_required
from classroom.rosters.selectors import classes_taught_by, join_requests
from classroom.sessions.channels import lesson_channel
from classroom.sessions.guards import taught_session
from classroom.sessions.models import Step
from classroom.sessions.selectors import RollCall, open_session, roll_call
from classroom.tables.seating import table_count
from classroom.tables.selectors import tables_with_seats
from classroom.tables.services.opening import bell_time
from classroom.ui.address import student_address
from classroom.ui.clocks import ms_until
from classroom.words.selectors import suggested_words

FACTS_SHOWN = 10


@require_GET
@teacher_required
def session_page(request: HttpRequest, session_id: int) -> HttpResponse:
    session = taught_session(request, session_id)
    school_class = session.school_class
    roll = roll_call(school_class, session)
    steps = list(session.steps.select_related(*SETTINGS))
    step = None if session.ended_at else next((s for s in steps if not s.finished_at), steps[-1])
    # While a step runs this page is fetched again and again, so earlier results wait.
    finished = [] if step and step.is_running else [s for s in steps[::-1] if s.finished_at]
    context = {
        "school_class": school_class,
        "session": session,
        "steps": steps,
        "first_planned": next((each for each in steps if not each.started_at), None),
        "finished": [(s, _result(s, roll) if s.kind == Step.Kind.GAME else None) for s in finished],
        "suggestions": suggested_words(school_class),
        "classes": classes_taught_by(signed_in_teacher(request)),
    }
    if step:
        context |= {"step": step, "roll": roll, "address": student_address(request)}
        context["join_requests"] = join_requests(school_class)
    if step and step.kind == Step.Kind.GAME:
        context |= _game_context(step, roll)
    return render(request, "console/session.html", context)


def _game_context(step: Step, roll: RollCall) -> dict[str, Any]:
    size = step.game_plan.table_size
    planned = table_count(len(roll.present), size)
    return {
        "planned_tables": planned,
        "planned_bots": planned * size - len(roll.present),
        "tables": tables_with_seats(step),
        "clock_ms_left": ms_until(bell_time(step.game_plan, step.started_at)),
    }


def _result(step: Step, roll: RollCall) -> dict[str, Any]:
    children = child_results(step)
    played = {child.enrollment.pk for child in children}
    return {
        "step": step,
        "children": children,
        "absent": [child for child in (*roll.present, *roll.missing) if child.pk not in played],
        "tables": tables_with_seats(step),
        "most_missed": most_missed(step.observations.all(), FACTS_SHOWN),
        "has_claims": any(child.claims.total or child.claims.missed_matches for child in children),
    }


@require_GET
@teacher_required
def stream(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    return open_stream(request, [class_channel(school_class.pk), lesson_channel(school_class.pk)])


@require_POST
@teacher_required
def start(request: HttpRequest, session_id: int) -> HttpResponse:
    session = taught_session(request, session_id)
    if present := roll_call(session.school_class, session).present:
        services.start_step(session, _step_meant(request), present)
    else:
        messages.error(request, _("Nobody has joined yet."))
    return redirect("console:session", session.pk)


@require_POST
@teacher_required
def stop(request: HttpRequest, session_id: int) -> HttpResponse:
    services.stop_step(taught_session(request, session_id), _step_meant(request))
    return redirect("console:session", session_id)


@require_POST
@teacher_required
def end(request: HttpRequest, session_id: int) -> HttpResponse:
    session = taught_session(request, session_id)
    services.end_session(session)
    if session.pk and open_session(session.school_class):
        messages.info(request, _("The steps that you did not reach wait in a new session."))
    if session.pk is None:
        return redirect("console:class", session.school_class_id)
    return redirect("console:session", session.pk)


@require_POST
@teacher_required
def discard(request: HttpRequest, session_id: int) -> HttpResponse:
    session = taught_session(request, session_id)
    services.discard_session(session)
    messages.success(request, _("The session was discarded, with its scores and answers."))
    return redirect("console:class", session.school_class_id)


def _step_meant(request: HttpRequest) -> int | None:
    posted = request.POST.get("step", "")
    return int(posted) if posted.isdecimal() and len(posted) < 19 else None
