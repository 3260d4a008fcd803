from collections.abc import Sequence
from typing import Any

from django import template

from classroom.rosters.models import Enrollment
from classroom.seating.selectors import arrange, mode_of, pairs_in
from classroom.sessions.models import Step

register = template.Library()


@register.inclusion_tag("seating/summary.html")
def seating_summary(step: Step, present: Sequence[Enrollment]) -> dict[str, Any]:
    """How starting this game now would seat the class. For the teacher's eyes, and names nobody."""
    school_class = step.session.school_class
    tables = len(arrange(step, present))
    return {
        "school_class": school_class,
        "mode": mode_of(school_class),
        "tables": tables,
        "bots": tables * step.game_plan.table_size - len(present),
        "pairs": pairs_in(school_class).filter(first__in=present, second__in=present).count(),
    }
