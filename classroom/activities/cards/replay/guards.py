"""Who may look back at a finished table, and when."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from classroom.activities.cards.tables.models import Seat, Table
from classroom.activities.cards.tables.selectors import finished_results
from classroom.lessons.models import Step
from classroom.people.rosters.guards import signed_in_teacher
from classroom.people.rosters.models import Enrollment
from classroom.people.rosters.selectors import classes_taught_by


def taught_table(request: HttpRequest, table_id: int) -> Table:
    """A finished table of this teacher's. An unfinished one would reveal every hand."""
    classes = classes_taught_by(signed_in_teacher(request))
    tables = Table.objects.filter(school_class__in=classes).exclude(finished_at=None)
    return get_object_or_404(tables, pk=table_id)


def own_table(child: Enrollment, table_id: int) -> Table:
    """A finished table at which the child played, even if they had moved on before its end."""
    return get_object_or_404(finished_results(child), table_id=table_id).table


def is_needed_in_class(step: Step | None, seat: Seat | None) -> bool:
    """A review gives answers away, so it waits while the child has a part in a running step."""
    if step is None:
        return False
    return seat is None or not (seat.table.finished_at or is_kept_for_them(seat))


def is_kept_for_them(seat: Seat | None) -> bool:
    """A bot is playing the seat until its child comes to the table."""
    return bool(seat and seat.is_bot and not seat.is_lent and not seat.table.finished_at)
