from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from classroom.console import services
from classroom.console.guards import taught_session
from classroom.live.streams import open_stream
from classroom.reports.selectors import child_results, most_missed
from classroom.rosters.channels import class_channel
from classroom.rosters.guards import taught_class, teacher_required
from classroom.rosters.selectors import join_requests
from classroom.sessions.channels import lesson_channel
from classroom.sessions.models import Session, Step
from classroom.sessions.selectors import RollCall, current_step, roll_call
from classroom.tables.boards.render import ms_until
from classroom.tables.seating import table_count
from classroom.tables.selectors import tables_with_seats
from classroom.tables.services.opening import bell_time, start_game
from classroom.ui.address import student_address
from classroom.words.selectors import suggested_words

FACTS_SHOWN = 10


@require_GET
@teacher_required
def session_page(request: HttpRequest, session_id: int) -> HttpResponse:
    session = taught_session(request, session_id)
    school_class = session.school_class
    roll = roll_call(school_class, session)
    finished = session.steps.exclude(finished_at=None).select_related("game_plan")
    context = {
        "school_class": school_class,
        "session": session,
        "results": [_result(step, roll) for step in finished.order_by("-position")],
        "suggestions": suggested_words(school_class),
    }
    if not session.ended_at:
        context |= _live_context(request, session, roll)
    return render(request, "console/session.html", context)


def _live_context(request: HttpRequest, session: Session, roll: RollCall) -> dict[str, Any]:
    step = current_step(session)
    assert step is not None
    size = step.game_plan.table_size
    planned = table_count(len(roll.present), size)
    return {
        "step": step,
        "roll": roll,
        "address": student_address(request),
        "join_requests": join_requests(session.school_class),
        "planned_tables": planned,
        "planned_bots": planned * size - len(roll.present),
        "tables": tables_with_seats(step) if step.is_running else [],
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
    step, present = current_step(session), roll_call(session.school_class, session).present
    if not present:
        messages.error(request, _("Nobody has joined yet, so there is no one to seat."))
    elif step:
        start_game(step, present)
    return redirect("console:session", session.pk)


@require_POST
@teacher_required
def stop(request: HttpRequest, session_id: int) -> HttpResponse:
    services.stop_game(taught_session(request, session_id))
    return redirect("console:session", session_id)


@require_POST
@teacher_required
def end(request: HttpRequest, session_id: int) -> HttpResponse:
    session = taught_session(request, session_id)
    services.end_session(session)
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
