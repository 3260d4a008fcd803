"""A child has one page. It shows whatever their class is doing now."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET

from classroom.accounts.selectors import school_time_zone
from classroom.live.hub import Update
from classroom.live.streams import open_stream
from classroom.reports.selectors import claims_by_student, finished_seats, most_missed
from classroom.rosters.channels import student_channel
from classroom.rosters.models import Enrollment
from classroom.sessions.channels import waiting_channel
from classroom.sessions.models import Step
from classroom.sessions.selectors import current_step, open_session
from classroom.sessions.services import attend
from classroom.signin.guards import student_required
from classroom.tables.boards.page import table_page_context
from classroom.tables.boards.registry import BOARDS
from classroom.tables.selectors import seat_in
from classroom.tables.services.seats import seat_latecomer
from classroom.ui.cards import Face
from games.rules.deck import WILDS

SCORES_SHOWN = 6
FACTS_TO_REMEMBER = 4


@require_GET
@student_required
def home(request: HttpRequest, child: Enrollment) -> HttpResponse:
    session = open_session(child.school_class)
    if session:
        attend(session, child)
    step = current_step(session)
    seat = seat_in(step, child) if step else None
    if step and step.is_running and (seat is None or seat.is_bot):
        seat = seat_latecomer(step, child)

    context: dict[str, Any] = {
        "child": child,
        "stream": f"{reverse('desk:stream')}?stage={_stage(step)}",
    }
    if seat and not seat.table.finished_at:
        context |= table_page_context(seat)
        context["stream"] = reverse("tables:stream", args=[seat.table_id])
        return render(request, "desk/playing.html", context)
    if seat:
        own = child.student.observations.filter(step=step)
        context |= table_page_context(seat)
        context["claims"] = claims_by_student(own).get(child.student_id)
        context["to_remember"] = most_missed(own, FACTS_TO_REMEMBER)
        return render(request, "desk/result.html", context)
    if step and not step.started_at:
        context["board"] = BOARDS[step.game_plan.game]
    context |= {"wilds": WILDS[:5], "face": Face()}
    context["past_seats"] = finished_seats(child)[:SCORES_SHOWN]
    with timezone.override(school_time_zone()):
        return render(request, "desk/waiting.html", context)


@require_GET
@student_required
def stream(request: HttpRequest, child: Enrollment) -> HttpResponse:
    def catch_up() -> Update:
        stage = _stage(current_step(open_session(child.school_class)))
        return Update(restart=stage != request.GET.get("stage"))

    channels = [waiting_channel(child.school_class_id), student_channel(child.pk)]
    return open_stream(request, channels, catch_up)


def _stage(step: Step | None) -> str:
    """Changes whenever a child who is not at a table has something new to see."""
    if step is None:
        return "none"
    return f"{step.pk}-started" if step.started_at else f"{step.pk}-plan-{step.game_plan.pk}"
