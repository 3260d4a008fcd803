"""The console: a session's page and its stream. Its buttons post to `running` and `children`."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from classroom.activities.cards.seating.selectors import pairs_in
from classroom.activities.cards.tables.selectors import tables_with_seats
from classroom.activities.cards.words.selectors import suggested_words
from classroom.lessons.guards import taught_session
from classroom.lessons.models import Session, Step
from classroom.lessons.selectors import RollCall, roll_call
from classroom.pages.reports.selectors import child_results, most_missed
from classroom.pages.teacher import following
from classroom.pages.teacher.overview import game_overview
from classroom.pages.teacher.selectors import rarities_in, steps_of
from classroom.people.rosters.guards import signed_in_teacher, taught_class, teacher_required
from classroom.people.rosters.selectors import (
    classes_taught_by,
    ever_enrolled,
    join_requests,
    removed,
)
from classroom.people.signin.presence import online_ids
from classroom.people.signin.selectors import signed_in_ids
from classroom.web.live.streams import open_stream
from classroom.web.ui.address import student_address
from classroom.web.ui.clocks import ms_until

FACTS_SHOWN = 10


@require_GET
@teacher_required
def page(request: HttpRequest, session_id: int) -> HttpResponse:
    session = taught_session(request, session_id)
    school_class = session.school_class
    roll, steps = roll_call(school_class, session), steps_of(session)
    step = None if session.ended_at else next((s for s in steps if not s.finished_at), steps[-1])
    # While a step runs this page is fetched again and again, so earlier results wait.
    finished = [] if step and step.is_running else [s for s in steps[::-1] if s.finished_at]
    context = {
        "school_class": school_class,
        "session": session,
        "steps": steps,
        "first_planned": next((each for each in steps if not each.started_at), None),
        "finished": [(s, _result(s, roll) if s.kind == Step.Kind.GAME else None) for s in finished],
        "anyone_signed_in": roll.present or signed_in_ids(school_class),
        **following.live_region(school_class.pk, step),
    }
    if step is None or step.finished_at:
        context["attended"] = ever_enrolled(school_class).filter(attendances__session=session)
    if step:
        context |= _open_context(session, step, roll) | {"address": student_address(request)}
    else:
        context["classes"] = classes_taught_by(signed_in_teacher(request))
    return render(request, "pages/teacher/session.html", context)


def _open_context(session: Session, step: Step, roll: RollCall) -> dict[str, Any]:
    school_class, has, online = session.school_class, rarities_in(session), online_ids(roll.present)
    context: dict[str, Any] = {"step": step, "roll": roll, "online": online}
    if has.join_requests:
        context["join_requests"] = join_requests(school_class)
    if has.suggested_words:
        context["suggestions"] = suggested_words(school_class)
    if has.removed_children:
        context["removed"] = removed(school_class).filter(
            has_moved=False, removed_at__gte=session.opened_at
        )
    if step.is_running and step.kind == Step.Kind.GAME:
        pairs = pairs_in(school_class) if has.pairs else ()
        context["game"] = game_overview(step, roll.present, online, pairs)
        context["clock_ms_left"] = ms_until(step.game_plan.bell_at, school_class.paused_at)
    return context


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
