"""What the teacher does about one child during a session."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from classroom.activities.cards.tables.models import Seat
from classroom.activities.cards.tables.selectors import seat_in
from classroom.activities.cards.tables.services import seats
from classroom.lessons.guards import taught_session
from classroom.lessons.models import Session, Step
from classroom.lessons.selectors import running_step
from classroom.pages.teacher.moving import destinations
from classroom.pages.teacher.undoing import undo_sign_in
from classroom.pages.teacher.views.posted import posted_id
from classroom.people.rosters import services as rosters
from classroom.people.rosters.guards import taught_enrollment, teacher_required
from classroom.people.rosters.models import Enrollment
from classroom.people.rosters.views.students import put_back
from classroom.people.signin.presence import online_ids
from classroom.people.signin.selectors import signed_in_ids
from classroom.people.signin.services import sign_out_everywhere


def _in_session(
    request: HttpRequest, session_id: int, enrollment_id: int
) -> tuple[Session, Enrollment]:
    session = taught_session(request, session_id)
    return session, taught_enrollment(request, session.school_class_id, enrollment_id)


def _running_game(session: Session) -> Step | None:
    step = running_step(session)
    return step if step and step.kind == Step.Kind.GAME else None


def _seat_in_play(session: Session, child: Enrollment) -> Seat | None:
    step = _running_game(session)
    seat = seat_in(step, child) if step else None
    return seat if seat and not seat.table.finished_at else None


@require_GET
@teacher_required
def panel(request: HttpRequest, session_id: int, enrollment_id: int) -> HttpResponse:
    session, child = _in_session(request, session_id, enrollment_id)
    step, seat = _running_game(session), _seat_in_play(session, child)
    context: dict[str, Any] = {
        "session": session,
        "child": child,
        "seat": seat,
        "is_signed_in": child.pk in signed_in_ids(session.school_class),
        "is_online": bool(online_ids([child])),
        "has_attended": child.attendances.filter(session=session).exists(),
    }
    if step:
        context |= {"is_game": True, "destinations": destinations(step, child)}
    is_dialog = "HX-Request" in request.headers
    return render(
        request, "pages/teacher/_child.html" if is_dialog else "pages/teacher/child.html", context
    )


@require_POST
@teacher_required
def move(request: HttpRequest, session_id: int, enrollment_id: int) -> HttpResponse:
    session, child = _in_session(request, session_id, enrollment_id)
    step = _running_game(session)
    try:
        if step is None or child.removed_at:
            raise seats.SeatError
        seats.move_child(step, child, posted_id(request, "seat"))
    except seats.SeatError:
        messages.error(request, _("That seat is no longer open, so nobody was moved."))
    return redirect("console:session", session_id)


@require_POST
@teacher_required
def lend(request: HttpRequest, session_id: int, enrollment_id: int) -> HttpResponse:
    if seat := _seat_in_play(*_in_session(request, session_id, enrollment_id)):
        seats.lend_to_bot(seat)
    return redirect("console:session", session_id)


@require_POST
@teacher_required
def give_back(request: HttpRequest, session_id: int, enrollment_id: int) -> HttpResponse:
    session, child = _in_session(request, session_id, enrollment_id)
    if not child.removed_at and (seat := _seat_in_play(session, child)):
        seats.give_back(seat)
    return redirect("console:session", session_id)


@require_POST
@teacher_required
def sign_out(request: HttpRequest, session_id: int, enrollment_id: int) -> HttpResponse:
    sign_out_everywhere([_in_session(request, session_id, enrollment_id)[1]])
    return redirect("console:session", session_id)


@require_POST
@teacher_required
def undo(request: HttpRequest, session_id: int, enrollment_id: int) -> HttpResponse:
    session, child = _in_session(request, session_id, enrollment_id)
    undo_sign_in(session, child)
    message = _("The sign-in is undone, and nothing in this session counts for %(name)s.")
    messages.success(request, message % {"name": child.display_name})
    return redirect("console:session", session_id)


@require_POST
@teacher_required
def remove(request: HttpRequest, session_id: int, enrollment_id: int) -> HttpResponse:
    _session, child = _in_session(request, session_id, enrollment_id)
    with transaction.atomic():
        rosters.remove_student(child)
        seats.give_removed_seats_to_bots(child.student)
    return redirect("console:session", session_id)


@require_POST
@teacher_required
def readmit(request: HttpRequest, session_id: int, enrollment_id: int) -> HttpResponse:
    _session, child = _in_session(request, session_id, enrollment_id)
    return put_back(request, child) or redirect("console:session", session_id)
