"""Which children count toward a class's figures.

A removed child does not count, though reports still show their own results, marked "Removed".
"""

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from classroom.learning.models import Observation
from classroom.people.accounts.models import Teacher
from classroom.people.rosters.models import Enrollment, SchoolClass
from classroom.people.rosters.selectors import ever_enrolled, in_care_of, later_enrollments

# An archived class also counts the children who were in it when it was archived, and those who
# left it for another class.
_COUNTED = (
    Q(removed_at=None)
    | Q(removed_at__gte=F("school_class__archived_at"))
    | Q(Exists(later_enrollments()), school_class__archived_at__isnull=False)
)


def counted_enrollments() -> QuerySet[Enrollment]:
    return Enrollment.objects.filter(_COUNTED)


def counted_children(school_class: SchoolClass) -> QuerySet[Enrollment]:
    return ever_enrolled(school_class).filter(_COUNTED)


def children_on_progress_pages(teacher: Teacher, school_class: SchoolClass) -> QuerySet[Enrollment]:
    """The children on the Progress pages. Only a child's current teachers may see those."""
    return in_care_of(teacher, school_class).filter(_COUNTED)


def counted_in_lessons(observations: QuerySet[Observation]) -> QuerySet[Observation]:
    """Keep the observations made in a session's step by a child who counts toward its class."""
    child = counted_enrollments().filter(
        student=OuterRef("student"), school_class=OuterRef("step__session__school_class")
    )
    return observations.filter(Exists(child))
