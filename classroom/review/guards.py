from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from classroom.rosters.guards import signed_in_teacher
from classroom.rosters.models import Enrollment
from classroom.rosters.selectors import classes_taught_by
from classroom.sessions.selectors import open_session, running_step
from classroom.tables.models import Seat, Table
from classroom.tables.selectors import seat_in


def taught_table(request: HttpRequest, table_id: int) -> Table:
    """Only once it is finished: until then its record would give away every hand."""
    classes = classes_taught_by(signed_in_teacher(request))
    tables = Table.objects.filter(school_class__in=classes).exclude(finished_at=None)
    return get_object_or_404(tables, pk=table_id)


def own_seat(child: Enrollment, table_id: int) -> Seat:
    seats = child.seats.filter(table__finished_at__isnull=False).select_related("table")
    return get_object_or_404(seats, table_id=table_id)


def is_needed_in_class(child: Enrollment) -> bool:
    """A review gives answers away, so it waits while the child has a step to take part in."""
    step = running_step(open_session(child.school_class))
    if step is None:
        return False
    seat = seat_in(step, child)
    return seat is None or not seat.table.finished_at
