from django import template

from classroom.activities.learn.selectors import state_on_the_wall
from classroom.learning.hooks.cards import StateCard
from classroom.learning.hooks.selectors import state_cards
from classroom.lessons.models import Step
from classroom.people.rosters.models import SchoolClass

register = template.Library()


@register.simple_tag
def presented_card(school_class: SchoolClass, step: Step | None) -> StateCard | None:
    code = state_on_the_wall(school_class, step)
    return state_cards(school_class)[code] if code else None
