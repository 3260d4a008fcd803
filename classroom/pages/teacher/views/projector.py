"""The page on the wall. It shows no hand, no secret and no last place."""

from functools import lru_cache
from typing import Any

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_GET

from classroom.activities.cards.tables.boards.registry import BOARDS
from classroom.activities.quizzes.selectors import progress
from classroom.lessons.models import Step
from classroom.lessons.selectors import open_session, roll_call
from classroom.pages.reports.selectors import most_missed
from classroom.pages.teacher.following import live_region
from classroom.pages.teacher.selectors import latest_tables, steps_of
from classroom.people.rosters.guards import taught_class, teacher_required
from classroom.people.rosters.models import SchoolClass
from classroom.web.ui.address import student_address
from classroom.web.ui.clocks import ms_until

FACTS_SHOWN = 5


@require_GET
@teacher_required
def projector(request: HttpRequest, class_id: int) -> HttpResponse:
    context = wall_context(request, taught_class(request, class_id))
    return render(request, "pages/teacher/projector.html", context)


def wall_context(request: HttpRequest, school_class: SchoolClass) -> dict[str, Any]:
    """Also for a projector on another computer, where no teacher is signed in."""
    session = open_session(school_class)
    steps = steps_of(session) if session else []
    # A step's results stay up until the next one starts.
    step = next((each for each in steps[::-1] if each.started_at), steps[0] if steps else None)
    address = student_address(request)
    context: dict[str, Any] = {
        "school_class": school_class,
        "address": address.removeprefix("http://"),
        "qr_code": _qr_code(address + reverse("signin:names", args=[school_class.code])),
        "step": step,
        "session": session,
        "upcoming_game": _upcoming_game(steps),
        "board": BOARDS[step.game_plan.game] if step and step.kind == Step.Kind.GAME else None,
        **live_region(school_class.pk, step if step and step.started_at else None),
    }
    if step is None or not step.started_at:
        context["roll"] = roll_call(school_class, session)
    elif step.kind == Step.Kind.QUIZ:
        context["quiz"] = progress(step.quiz)
    elif step.kind == Step.Kind.GAME:
        context["tables"] = latest_tables(step)
        if step.finished_at or school_class.paused_at:
            context["most_missed"] = most_missed(step.observations.all(), FACTS_SHOWN)
        context["clock_ms_left"] = ms_until(step.game_plan.bell_at, school_class.paused_at)
    return context


def _upcoming_game(steps: list[Step]) -> str:
    """The key of the game that the class is waiting to start, if there is one."""
    step = next((each for each in steps if not each.finished_at), None)
    is_waiting = step and step.kind == Step.Kind.GAME and not step.started_at
    return step.game_plan.game if step and is_waiting else ""


@lru_cache(maxsize=64)
def _qr_code(url: str) -> SafeString:
    code = segno.make(url, error="m", micro=False)
    return mark_safe(code.svg_inline(omitsize=True, dark="#0b1730", light="#fff", border=3))
