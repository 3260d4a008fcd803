from typing import Any

from django import template

from classroom.review.facts import review_of
from classroom.review.selectors import own_evidence
from classroom.tables.models import Seat

register = template.Library()


@register.inclusion_tag("review/gist.html")
def review_gist(seat: Seat) -> dict[str, Any]:
    """For a finished table. Draws nothing if the seat's holder met no facts."""
    return {"seat": seat, "review": review_of(own_evidence(seat.table, seat.enrollment_id))}
