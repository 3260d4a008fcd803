"""A child has one page. It shows whatever their class is doing now."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET

from classroom.activities.cards.seating.selectors import charted_with, kept_apart_from
from classroom.activities.cards.tables.boards.page import table_page_context
from classroom.activities.cards.tables.models import Seat
from classroom.activities.cards.tables.selectors import finished_results, seat_in
from classroom.activities.cards.tables.services.again import may_rematch
from classroom.activities.cards.tables.services.seats import needs_seating, seat_latecomer
from classroom.activities.quizzes.selectors import attempt_at, has_finished, open_quizzes
from classroom.lessons.models import Step
from classroom.lessons.selectors import current_step, latest_step, open_session
from classroom.lessons.waiting import turn_up
from classroom.pages.student.selectors import settled_seat
from classroom.people.accounts.selectors import school_time_zone
from classroom.people.rosters.models import Enrollment
from classroom.people.signin.guards import student_required
from classroom.web.ui.cards import Face
from games.rules.deck import WILDS

SCORES_SHOWN = 6


@require_GET
@student_required
def home(request: HttpRequest, child: Enrollment) -> HttpResponse:
    if seat := settled_seat(child):
        return _board(request, child, seat)
    stream, session = turn_up(child), open_session(child.school_class)
    step, upcoming = latest_step(session), current_step(session)
    if step and step.is_running and step.kind == Step.Kind.PRACTICE:
        return redirect("practice:home")
    quiz = step.quiz if step and step.kind == Step.Kind.QUIZ else None
    if step and step.is_running and quiz and not has_finished(quiz, child):
        return redirect("quizzes:take", quiz.pk)
    seat = _seat(step, child) if step and step.kind == Step.Kind.GAME else None

    context: dict[str, Any] = {
        "child": child,
        "stream": stream,
        "class_is_busy": step and step.is_running,
        "upcoming": upcoming if upcoming and not upcoming.started_at else None,
    }
    if seat and seat.is_lent and not seat.table.finished_at:
        return render(request, "pages/student/seat_lent.html", context)
    if seat and not seat.table.finished_at:
        return _board(request, child, seat)
    if seat:
        context |= table_page_context(seat)
        context["may_rematch"] = not seat.is_bot and may_rematch(seat.table)
        context["earlier"] = (
            finished_results(child).filter(table__step=step).exclude(table=seat.table)
        )
        return render(request, "pages/student/result.html", context)
    context["open_quizzes"] = open_quizzes(child)
    context["last_quiz"] = quiz if quiz and attempt_at(quiz, child) else None
    context |= {"wilds": WILDS[:5], "face": Face()}
    context["past_results"] = finished_results(child)[:SCORES_SHOWN]
    with timezone.override(school_time_zone()):
        return render(request, "pages/student/waiting.html", context)


def _board(request: HttpRequest, child: Enrollment, seat: Seat) -> HttpResponse:
    stream = reverse("tables:stream", args=[seat.table_id])
    context = {**table_page_context(seat), "child": child, "stream": stream}
    return render(request, "pages/student/playing.html", context)


def _seat(step: Step, child: Enrollment) -> Seat | None:
    seat = seat_in(step, child)
    if step.is_running and needs_seating(seat):
        return seat_latecomer(step, child, avoid=kept_apart_from(child), join=charted_with(child))
    return seat
