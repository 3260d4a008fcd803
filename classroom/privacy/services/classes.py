"""The end of a class: archived, brought back or deleted."""

from django.db import transaction
from django.db.models import Exists, F, Max, Q
from django.utils import timezone

from classroom.learning.models import Observation
from classroom.learning.services import forget
from classroom.live import publish
from classroom.privacy.services.scrubbing import scrub_after_commit
from classroom.rosters.channels import class_channel, join_request_channel
from classroom.rosters.locks import lock_class
from classroom.rosters.models import Enrollment, SchoolClass, Student
from classroom.rosters.selectors import later_enrollments
from classroom.sessions.selectors import latest_step, open_session
from classroom.sessions.services import end_session
from classroom.signin.services import sign_out_everywhere
from classroom.tables.channels import seat_channel
from classroom.tables.models import Seat
from classroom.tables.services.moves import send_notice
from games.engine.moves import Halt


@transaction.atomic
def archive_class(school_class: SchoolClass) -> None:
    """Ends any lesson with its results kept, and signs everyone out."""
    lock_class(school_class.pk)
    school_class.refresh_from_db(fields=["archived_at"])
    school_class.archived_at = school_class.archived_at or timezone.now()
    school_class.save(update_fields=["archived_at"])
    send_notice(school_class.tables.all(), Halt())
    if (session := open_session(school_class)) and latest_step(session):
        end_session(session)
    _shut_out(school_class)


def unarchive_class(school_class: SchoolClass) -> None:
    school_class.archived_at, school_class.kept_at = None, timezone.now()
    school_class.save(update_fields=["archived_at", "kept_at"])


@transaction.atomic
def delete_class(school_class: SchoolClass) -> None:
    """With its children and all they did, except for what belongs to another class of theirs."""
    lock_class(school_class.pk)
    _shut_out(school_class)
    playing = Seat.objects.filter(table__school_class=school_class, table__finished_at=None)
    for table_id, index in playing.values_list("table_id", "index"):
        publish.restart(seat_channel(table_id, index))

    elsewhere = Enrollment.objects.exclude(school_class=school_class).values("student")
    staying = school_class.enrollments.filter(student__in=elsewhere)
    for child in staying.annotate(has_moved=Exists(later_enrollments())):
        _part_history(child, child.has_moved)
    Student.objects.filter(enrollments__school_class=school_class).exclude(
        pk__in=elsewhere
    ).delete()
    school_class.delete()
    scrub_after_commit()


def _part_history(child: Enrollment, has_moved: bool) -> None:
    """Answers follow a child to a later class. They do not go back to an earlier one."""
    history = Observation.objects.filter(student=child.student_id)
    in_lessons = Q(step__session__school_class=child.school_class_id)
    if has_moved:
        history.filter(in_lessons).update(step=None)
    else:
        earlier = child.student.enrollments.exclude(pk=child.pk)
        came_at = earlier.aggregate(at=Max("removed_at"))["at"]
        forget(history.filter(in_lessons | Q(step=None, observed_at__gt=came_at)))


def _shut_out(school_class: SchoolClass) -> None:
    sign_out_everywhere(list(school_class.enrollments.all()))
    # For a child whose secret is being checked at this moment.
    school_class.enrollments.update(sign_in_version=F("sign_in_version") + 1)
    for request_id in school_class.join_requests.values_list("pk", flat=True):
        publish.restart(join_request_channel(request_id))
    school_class.join_requests.all().delete()
    publish.restart(class_channel(school_class.pk))
