from django.db.models import Count, Q, QuerySet

from classroom.learning.marks import Tally
from classroom.learning.models import ANSWERS, Observation
from classroom.lessons.models import Step
from classroom.people.rosters.models import Enrollment
from classroom.web.db.reads import prepared_objects


def lesson_is_under_way(child: Enrollment) -> bool:
    """From a session's first step until its end, the time between steps included."""
    return bool(_started_steps(child.school_class_id))


def answers_in(step_id: int, child: Enrollment) -> Tally:
    answers = Observation.objects.filter(ANSWERS, student=child.student_id, step=step_id)
    return Tally(**answers.aggregate(right=Count("pk", filter=Q(correct=True)), total=Count("pk")))


@prepared_objects
def _started_steps(class_id: int) -> QuerySet[Step]:
    steps = Step.objects.filter(session__school_class_id=class_id, session__ended_at=None)
    return steps.filter(started_at__isnull=False)
