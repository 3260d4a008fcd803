"""Change over time, by the week."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta

from django.utils import timezone

from classroom.learning.marks import Tally
from classroom.learning.selectors import progress
from geography.facts import Skill

WEEK = timedelta(weeks=1)
WEEKS_CHARTED = 8


@dataclass(frozen=True)
class Week:
    monday: date
    answers: Tally
    known: float
    """Facts known at the end of the week, for the average child."""
    learned: float
    """The same, with those that have since faded or been missed. It never falls."""


def weeks(
    student_ids: Collection[int], skill: Skill | None = None, last: int | None = None
) -> list[Week]:
    """Every week from the first answer to today, the idle ones too, or only the `last` few."""
    today = timezone.localdate()
    since = today - timedelta(days=today.weekday(), weeks=last - 1) if last else None
    answers: defaultdict[date, Tally] = defaultdict(Tally)
    known: dict[date, tuple[int, int]] = {}
    for day in progress(student_ids, skill, since=since):
        monday = day.day - timedelta(days=day.day.weekday())
        answers[monday] += Tally(day.right, day.answers)
        known[monday] = day.known, day.learned
    if not known:
        return []
    found, monday, latest = [], min(known), (0, 0)
    while monday <= today:
        latest = known.get(monday, latest)
        averages = (round(facts / len(student_ids), 1) for facts in latest)
        found.append(Week(monday, answers[monday], *averages))
        monday += WEEK
    return found[-last:] if last else found
