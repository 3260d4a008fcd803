"""How long a class is kept after it was last used."""

from calendar import monthrange
from datetime import datetime

from django.db.models import F, Max, QuerySet

from classroom.lessons.models import Step
from classroom.operations.privacy.models import Expiry, Retention
from classroom.operations.privacy.selectors.holdings import all_holdings
from classroom.people.accounts.models import Teacher
from classroom.people.rosters.models import SchoolClass


def retention_months() -> int:
    return (Retention.objects.first() or Retention()).months


def last_used_at(school_class: SchoolClass) -> datetime:
    """The time of the class's latest activity. Reading its pages does not count as using it."""
    steps = Step.objects.filter(session__school_class=school_class)
    moments = (
        school_class.created_at,
        school_class.kept_at,
        steps.aggregate(at=Max("started_at"))["at"],
        *(holdings.last_used_at(school_class) for holdings in all_holdings()),
    )
    return max(filter(None, moments))


def kept_until(school_class: SchoolClass) -> datetime:
    used = last_used_at(school_class)
    year, month = divmod(used.year * 12 + used.month - 1 + retention_months(), 12)
    day = min(used.day, monthrange(year, month + 1)[1])
    return used.replace(year=year, month=month + 1, day=day)


def expiries() -> QuerySet[Expiry]:
    soonest_first = F("delete_at").asc(nulls_last=True)
    return Expiry.objects.select_related("school_class").order_by(soonest_first, "pk")


def expiries_for(teacher: Teacher) -> QuerySet[Expiry]:
    return expiries().filter(school_class__teachers=teacher)
