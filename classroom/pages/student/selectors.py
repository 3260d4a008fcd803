from django.db.models import Exists, OuterRef, QuerySet

from classroom.activities.cards.tables.models import Seat, Table
from classroom.lessons.models import Attendance
from classroom.people.rosters.models import Enrollment
from classroom.web.db.reads import prepared_objects


def settled_seat(child: Enrollment) -> Seat | None:
    """Where the child is playing the class's game, if they are already counted present."""
    return next(iter(_settled_seats(child.school_class_id, child.pk)), None)


@prepared_objects
def _settled_seats(class_id: int, enrollment_id: int) -> QuerySet[Seat]:
    came = Attendance.objects.filter(enrollment_id=enrollment_id, session=OuterRef("step__session"))
    tables = Table.objects.filter(
        Exists(came), school_class_id=class_id, finished_at=None, step__finished_at=None
    )
    seats = Seat.objects.filter(table__in=tables, enrollment_id=enrollment_id, is_bot=False)
    return seats.select_related("table").order_by()
