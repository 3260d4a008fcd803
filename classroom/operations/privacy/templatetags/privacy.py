from collections.abc import Iterable

from django import template

from classroom.operations.privacy.models import Expiry
from classroom.operations.privacy.services.expiry import warn
from classroom.people.accounts.models import Teacher
from classroom.people.rosters.models import SchoolClass

register = template.Library()


@register.inclusion_tag("operations/privacy/_warnings.html")
def expiry_warnings(teacher: Teacher) -> dict[str, list[Expiry]]:
    """This writes, on purpose: a warning's time runs from when a page really carries it."""
    return {"expiries": warn(teacher)}


@register.filter
def in_use(classes: Iterable[SchoolClass]) -> list[SchoolClass]:
    return [each for each in classes if not each.archived_at]


@register.filter
def archived(classes: Iterable[SchoolClass]) -> list[SchoolClass]:
    return [each for each in classes if each.archived_at]
