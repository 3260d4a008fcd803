"""What a teacher does that reaches both a session and the activities in it."""

from collections.abc import Sequence

from django.db import transaction

from classroom.activities.cards.tables.boards.registry import BOARDS
from classroom.activities.cards.tables.channels import seat_channel
from classroom.activities.cards.tables.models import Seat
from classroom.activities.cards.tables.services.clocks import resume
from classroom.activities.cards.tables.services.moves import send_notice
from classroom.activities.cards.words import services as words
from classroom.activities.practice.models import WarmUp
from classroom.learning.models import Observation
from classroom.learning.services import forget
from classroom.lessons import services as sessions
from classroom.lessons.channels import announce_step_change, waiting_channel
from classroom.lessons.models import Session, Step
from classroom.pages.teacher.activities import ACTIVITIES
from classroom.pages.teacher.focusing import focus_around
from classroom.people.rosters.locks import lock_classes
from classroom.people.rosters.models import Enrollment, SchoolClass
from classroom.web.live import publish
from games.engine.moves import AllowWord


def set_free_play(school_class: SchoolClass, allowed: bool) -> None:
    school_class.allows_free_play = allowed
    school_class.save(update_fields=["allows_free_play"])
    publish.restart(waiting_channel(school_class.pk))


@transaction.atomic
def plan_warm_up(school_class: SchoolClass, skill: str, states: list[str]) -> Step:
    step = sessions.add_step(school_class, Step.Kind.PRACTICE)
    # With only a state or two, a child would get the same question again and again.
    states = focus_around(states, connected=False) if states else []
    WarmUp.objects.create(step=step, skill=skill, states=states)
    return step


@transaction.atomic
def reuse_plan(session: Session, school_class: SchoolClass) -> Session:
    """Add the session's steps, with their settings, to the class's plan."""
    for step in list(session.steps.all()):
        copy = sessions.add_step(school_class, Step.Kind(step.kind))
        ACTIVITIES[step.kind].copy(step, copy)
    return copy.session


@transaction.atomic
def start_step(session: Session, step_id: int | None, present: Sequence[Enrollment]) -> None:
    """Start the first planned step, if it is the one that the teacher's page offered.

    A rematch that began since that page was drawn gives way to it.
    """
    lock_classes(pk=session.school_class_id)
    steps = list(session.steps.select_for_update())
    step = next((step for step in steps if not step.started_at), None)
    is_busy = any(other.is_running for other in steps)
    if step and (step.pk == step_id or (step_id is None and not is_busy)):
        stop_step(session)
        resume(session.school_class)
        ACTIVITIES[step.kind].start(step, present)


@transaction.atomic
def stop_step(session: Session, step_id: int | None = None) -> None:
    """Stop what is running, unless a stale page meant another step."""
    lock_classes(pk=session.school_class_id)
    for step in session.steps.filter(started_at__isnull=False, finished_at=None):
        if step_id in (None, step.pk):
            ACTIVITIES[step.kind].stop(step)


@transaction.atomic
def end_session(session: Session) -> None:
    lock_classes(pk=session.school_class_id)
    stop_step(session)
    if not session.ended_at:
        resume(session.school_class)
    sessions.end_session(session)


@transaction.atomic
def discard_session(session: Session) -> None:
    lock_classes(pk=session.school_class_id)
    playing = Seat.objects.filter(table__step__session=session, table__finished_at=None)
    for table_id, index in playing.values_list("table_id", "index"):
        publish.restart(seat_channel(table_id, index))
    if not session.ended_at:
        resume(session.school_class)
    # Before the replay, which the children's pages should not wait for.
    announce_step_change(session.school_class_id)
    forget(Observation.objects.filter(step__session=session))
    sessions.discard_session(session)


@transaction.atomic
def allow_word(school_class: SchoolClass, letters: str) -> None:
    """The word counts at once, also in games under way."""
    lock_classes(pk=school_class.pk)
    words.allow_word(school_class, letters)
    word_games = [key for key, board in BOARDS.items() if board.takes_words]
    send_notice(school_class.tables.filter(game__in=word_games), AllowWord(letters))
