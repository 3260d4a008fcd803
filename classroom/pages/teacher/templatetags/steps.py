from django import template

from classroom.lessons.models import Step
from classroom.pages.teacher.activities import ACTIVITIES

register = template.Library()


@register.filter
def step_title(step: Step) -> str:
    return ACTIVITIES[step.kind].title(step)
