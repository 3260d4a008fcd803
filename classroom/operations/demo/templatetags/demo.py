from collections.abc import Iterable

from django import template

from classroom.people.rosters.models import SchoolClass

register = template.Library()


@register.filter
def has_demo(classes: Iterable[SchoolClass]) -> bool:
    return any(each.is_simulated for each in classes)
