"""A child's page away from the table, which must still follow the lesson."""

from django.urls import reverse

from classroom.lessons.models import Session, Step
from classroom.lessons.selectors import current_step, open_session
from classroom.lessons.services import attend
from classroom.people.rosters.models import Enrollment


def turn_up(child: Enrollment) -> str:
    """Count the child present, and return the stream that tells their page of the next step.

    Call it before looking at the session, so that a step that starts meanwhile is not missed.
    """
    session = open_session(child.school_class)
    if session:
        attend(session, child)
    return f"{reverse('class_sessions:stream')}?stage={stage_of(child, session)}"


def stage_of(child: Enrollment, session: Session | None) -> str:
    """Changes whenever a child who is not at a table has something new to do."""
    step = current_step(session)
    if step is None:
        return "none"
    stage = f"{step.pk}-{bool(step.started_at):d}{step.is_running:d}"
    if step.is_running and step.kind == Step.Kind.GAME:
        # A rematch or the teacher can seat the child while the step stays as it is.
        stage += f"-{seat_in_play(child, step) or 0}"
    return stage


def seat_in_play(child: Enrollment, step: Step) -> int | None:
    """The id of the seat at which a table is counting on the child."""
    seats = child.seats.filter(table__step=step, table__finished_at=None, is_bot=False)
    return seats.values_list("pk", flat=True).first()
