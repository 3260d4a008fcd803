from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from classroom.console import following, overview, services
from classroom.console.activities import SETTINGS
from classroom.console.forms import posted_id
from classroom.live.streams import open_stream
from classroom.reports.selectors import child_results, most_missed
from classroom.rosters.guards import signed_in_teacher, taught_class, teacher_required
from classroom.rosters.models import SchoolClass
from classroom.rosters.selectors import classes_taught_by, ever_enrolled, join_requests, removed
from classroom.seating.selectors import pairs_in
from classroom.sessions.guards import taught_session
from classroom.sessions.models import Step
from classroom.sessions.selectors import RollCall, open_session, roll_call, running_step
from classroom.signin.presence import online_ids
from classroom.signin.selectors import signed_in_ids
from classroom.signin.services import sign_out_everywhere
from classroom.tables.selectors import tables_with_seats
from classroom.tables.services import clocks
from classroom.ui.address import student_address
from classroom.ui.clocks import ms_until
from classroom.words.selectors import suggested_words

FACTS_SHOWN = 10
ADDED_TIME = timedelta(minutes=2)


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
    online = online_ids(roll.present)
    context = {
        "school_class": school_class,
        "session": session,
        "steps": steps,
        "first_planned": next((each for each in steps if not each.started_at), None),
        "finished": [(s, _result(s, roll) if s.kind == Step.Kind.GAME else None) for s in finished],
        "suggestions": suggested_words(school_class),
        "classes": classes_taught_by(signed_in_teacher(request)),
        "anyone_signed_in": roll.present or signed_in_ids(school_class),
        **following.live_region(school_class.pk, step),
    }
    if step:
        context |= {"step": step, "roll": roll, "address": student_address(request)}
        context["join_requests"] = join_requests(school_class)
        context["removed"] = removed(school_class).filter(removed_at__gte=session.opened_at)
        context["online"] = online
    if step and step.kind == Step.Kind.GAME:
        context |= _game_context(step, roll, online)
    return render(request, "console/session.html", context)


def _game_context(step: Step, roll: RollCall, online: set[int]) -> dict[str, Any]:
    tables = overview.latest_tables(step)
    return {
        "tables": tables,
        "clashes": overview.clashes(tables, pairs_in(step.session.school_class)),
        "holdups": overview.holdups(tables, online),
        "moved_on": overview.seated_ids(table for table in tables if not table.finished_at),
        "unseated": overview.unseated(roll.present, tables),
        "clock_ms_left": ms_until(step.game_plan.bell_at, step.session.school_class.paused_at),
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
    during_a_step = following.DURING_A_STEP in request.GET
    return open_stream(request, following.channels(school_class.pk, during_a_step))


@require_POST
@teacher_required
def start(request: HttpRequest, session_id: int) -> HttpResponse:
    session = taught_session(request, session_id)
    if present := roll_call(session.school_class, session).present:
        services.start_step(session, posted_id(request, "step"), present)
    else:
        messages.error(request, _("Nobody has joined yet."))
    return redirect("console:session", session.pk)


@require_POST
@teacher_required
def stop(request: HttpRequest, session_id: int) -> HttpResponse:
    services.stop_step(taught_session(request, session_id), posted_id(request, "step"))
    return redirect("console:session", session_id)


@require_POST
@teacher_required
def pause(request: HttpRequest, session_id: int) -> HttpResponse:
    session = taught_session(request, session_id)
    if not session.ended_at:
        clocks.pause(session.school_class)
    return redirect("console:session", session_id)


@require_POST
@teacher_required
def resume(request: HttpRequest, session_id: int) -> HttpResponse:
    clocks.resume(taught_session(request, session_id).school_class)
    return redirect("console:session", session_id)


@require_POST
@teacher_required
def add_time(request: HttpRequest, session_id: int) -> HttpResponse:
    if step := running_step(taught_session(request, session_id)):
        clocks.add_time(step, ADDED_TIME)
    return redirect("console:session", session_id)


@require_POST
@teacher_required
def sign_out(request: HttpRequest, session_id: int) -> HttpResponse:
    _sign_everyone_out(request, taught_session(request, session_id).school_class)
    return redirect("console:session", session_id)


def _sign_everyone_out(request: HttpRequest, school_class: SchoolClass) -> None:
    sign_out_everywhere(list(ever_enrolled(school_class)))
    messages.success(request, _("Everyone is signed out."))


@require_POST
@teacher_required
def end(request: HttpRequest, session_id: int) -> HttpResponse:
    session = taught_session(request, session_id)
    services.end_session(session)
    if request.POST.get("sign_out"):
        _sign_everyone_out(request, session.school_class)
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
