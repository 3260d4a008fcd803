from django import template

from classroom.console.activities import ACTIVITIES
from classroom.sessions.models import Step

register = template.Library()


@register.filter
def step_title(step: Step) -> str:
    return ACTIVITIES[step.kind].title(step)
