"""How the console and the projector keep up with a lesson.

While a step runs, every move and answer is published on the lesson's channel, far more often than
a teacher can read. So these pages unsubscribe from it and fetch themselves on a timer. They still
hear at once of a sign-in, a pause and a change of step.
"""

from typing import Any

from django.urls import reverse

from classroom.lessons.channels import lesson_channel, waiting_channel
from classroom.lessons.models import Step
from classroom.people.rosters.channels import class_channel
from classroom.people.signin.viewer import cover_channel

DURING_A_STEP = "during-a-step"
RUNNING_MS = 3000
# Between steps, no event says that a child has gone offline or that the class's map has changed.
RESTING_MS = 10_000


def live_region(class_id: int, step: Step | None) -> dict[str, Any]:
    """The URL of the page's stream, and the interval at which the page fetches itself."""
    stream = reverse("console:stream", args=[class_id])
    if step and step.is_running:
        return {"stream": f"{stream}?{DURING_A_STEP}", "refresh_ms": RUNNING_MS}
    return {"stream": stream, "refresh_ms": RESTING_MS if step else None}


def channels(class_id: int, during_a_step: bool) -> list[str]:
    if during_a_step:
        return [class_channel(class_id), waiting_channel(class_id), cover_channel(class_id)]
    return [class_channel(class_id), lesson_channel(class_id)]
