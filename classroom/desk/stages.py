from django.urls import reverse

from classroom.sessions.models import Session
from classroom.sessions.selectors import current_step


def stage_of(session: Session | None) -> str:
    """Changes whenever a child who is not at a table has something new to do."""
    step = current_step(session)
    return f"{step.pk}-{bool(step.started_at):d}{step.is_running:d}" if step else "none"


def waiting_stream(session: Session | None) -> str:
    return f"{reverse('desk:stream')}?stage={stage_of(session)}"
