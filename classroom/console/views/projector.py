"""The page on the wall. It shows no hand, no secret and no last place."""

from functools import lru_cache
from typing import Any

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_GET

from classroom.console.following import live_region
from classroom.console.overview import latest_tables
from classroom.quizzes.selectors import progress
from classroom.reports.selectors import most_missed
from classroom.rosters.guards import taught_class, teacher_required
from classroom.sessions.models import Step
from classroom.sessions.selectors import current_step, latest_step, open_session, roll_call
from classroom.tables.boards.registry import BOARDS
from classroom.tables.models import Table
from classroom.ui.address import student_address
from classroom.ui.clocks import ms_until

FACTS_SHOWN = 5


@require_GET
@teacher_required
def projector(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = taught_class(request, class_id)
    session = open_session(school_class)
    step = latest_step(session) or current_step(session)
    address = student_address(request)
    context: dict[str, Any] = {
        "school_class": school_class,
        "address": address.removeprefix("http://"),
        "qr_code": _qr_code(address + reverse("signin:names", args=[school_class.code])),
        "step": step,
        "session": session,
        "board": BOARDS[step.game_plan.game] if step and step.kind == Step.Kind.GAME else None,
        **live_region(class_id, step if step and step.started_at else None),
    }
    if step is None or not step.started_at:
        context["roll"] = roll_call(school_class, session)
    elif step.kind == Step.Kind.QUIZ:
        context["quiz"] = progress(step.quiz)
    elif step.kind == Step.Kind.GAME:
        context["tables"] = [_summary(table) for table in latest_tables(step)]
        context["most_missed"] = most_missed(step.observations.all(), FACTS_SHOWN)
        context["clock_ms_left"] = ms_until(step.game_plan.bell_at, school_class.paused_at)
    return render(request, "console/projector.html", context)


def _summary(table: Table) -> dict[str, Any]:
    """Who sits there and, at the end, who won. Scores would show who is last."""
    seats = list(table.seats.all())
    winners = [seat for seat in seats if seat.place == 1]
    # Naming everyone but one child would name the last.
    is_shared = len(winners) > 1 and len(winners) >= len(seats) - 1
    return {"table": table, "seats": seats, "winners": winners, "is_shared": is_shared}


@lru_cache(maxsize=64)
def _qr_code(url: str) -> SafeString:
    code = segno.make(url, error="m", micro=False)
    return mark_safe(code.svg_inline(omitsize=True, dark="#0b1730", light="#fff", border=3))
