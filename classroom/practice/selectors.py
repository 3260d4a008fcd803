from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from classroom.accounts.selectors import school_time_zone
from classroom.learning.estimates import is_learnable
from classroom.learning.models import ANSWERS, Observation
from classroom.rosters.models import Student
from classroom.sessions.models import Session
from geography.facts import parse_fact
from geography.shapes import Shape, load_shapes

# The right answers that each step of brightness takes. The last earns the state a star.
CLASS_STEPS = (1, 5, 12, 25)
OWN_STEPS = (1, 2, 3, 4)


@dataclass(frozen=True, slots=True)
class LitMap:
    brightness: list[tuple[Shape, int]]
    """From 0 to 4, for each state."""
    lit: int
    starred: int
    answers_for_star: int


def class_map_of(session: Session) -> LitMap:
    """Right answers in the session's steps, and the class's own practice between them."""
    between_steps = Q(
        step=None,
        source__in=[Observation.Source.SIDE, Observation.Source.PRACTICE],
        observed_at__range=(session.opened_at, session.ended_at or timezone.now()),
        student__in=session.attendances.values("enrollment__student_id"),
    )
    in_steps = Observation.objects.filter(step__in=session.steps.values("pk"))
    # Two queries, so that each can use its index.
    counts = _right_by_state(in_steps) + _right_by_state(Observation.objects.filter(between_steps))
    return _lit_map(counts, CLASS_STEPS)


def own_map_today(student: Student) -> LitMap:
    now = timezone.localtime(timezone=school_time_zone())
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    today = student.observations.filter(observed_at__gte=midnight)
    return _lit_map(_right_by_state(today), OWN_STEPS)


def _right_by_state(observations: QuerySet[Observation]) -> Counter[str]:
    right = observations.filter(ANSWERS, correct=True).order_by()
    counts: Counter[str] = Counter()
    for fact, count in right.values_list("fact").annotate(Count("pk")):
        if is_learnable(fact):
            counts.update(dict.fromkeys(parse_fact(fact)[1], count))
    return counts


def _lit_map(counts: Counter[str], steps: tuple[int, ...]) -> LitMap:
    brightness = [(s, bisect_right(steps, counts[code])) for code, s in load_shapes().items()]
    starred = sum(count >= steps[-1] for count in counts.values())
    return LitMap(brightness, len(counts), starred, steps[-1])
