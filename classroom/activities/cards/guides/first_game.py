"""When a child's first game opens with its guide, and when the guide must give way to the table.

A child stays in the guide until their turn comes. A table where every child is new delays its
first move (see `open_table`), and begins as soon as one of them is ready.
"""

from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from classroom.activities.cards.guides.selectors import needs_guide
from classroom.activities.cards.tables.models import GamePlan, Seat
from classroom.activities.cards.tables.selectors import seat_in
from classroom.activities.cards.tables.services.changes import deadline_for
from classroom.lessons.selectors import running_step_of
from classroom.people.rosters.models import Enrollment


def guide_first(
    child: Enrollment, game: str, seat: Seat | None = None, then: str = ""
) -> HttpResponse | None:
    """A redirect to the guide, if the child is new to the game and their seat can spare them."""
    if not needs_guide(child, game) or (seat and not _can_spare(seat)):
        return None
    query = f"?{urlencode({'next': then})}" if then else ""
    return redirect(reverse("guides:learn", args=[game]) + query)


def may_stay_in_guide(child: Enrollment, game: str) -> bool:
    """A running step closes the guides, except to a child for whom it is a first game."""
    step = running_step_of(child)
    if step is None:
        return True
    if step.kind != GamePlan.STEP_KIND or step.game_plan.game != game:
        return False
    seat = seat_in(step, child)
    return needs_guide(child, game) and (seat is None or _can_spare(seat))


def _can_spare(seat: Seat) -> bool:
    table = seat.table
    if table.to_act != seat.index:
        return True
    usual = deadline_for(table, seat)
    if table.move_due_at and usual:
        return table.move_due_at > usual
    # With no timer the turn cannot be lost, so what matters is whether a classmate is waiting.
    children = Enrollment.objects.filter(seats__table=table, seats__is_bot=False)
    return all(needs_guide(child, table.game) for child in children)
