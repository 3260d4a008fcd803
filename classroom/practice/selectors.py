from django.db.models import QuerySet

from classroom.db.reads import prepared_objects
from classroom.rosters.models import Enrollment
from classroom.sessions.models import Step


def running_step_of(child: Enrollment) -> Step | None:
    return next(iter(_running_steps(child.school_class_id)), None)


@prepared_objects
def _running_steps(class_id: int) -> QuerySet[Step]:
    steps = Step.objects.filter(session__school_class_id=class_id, session__ended_at=None)
    return steps.filter(started_at__isnull=False, finished_at=None)
