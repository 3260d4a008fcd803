from typing import Any

from django import template

from classroom.activities.cards.replay.facts import review_of
from classroom.activities.cards.replay.selectors import own_evidence
from classroom.activities.cards.tables.models import Seat

register = template.Library()


@register.inclusion_tag("activities/cards/replay/gist.html")
def review_gist(seat: Seat) -> dict[str, Any]:
    """For a finished table. Draws nothing if the seat's holder met no facts."""
    return {"seat": seat, "review": review_of(own_evidence(seat.table, seat.enrollment_id))}
