"""Change over time, by the week."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta

from django.utils import timezone

from classroom.learning.selectors import progress
from classroom.reports.figures import Tally
from geography.facts import Skill

WEEK = timedelta(weeks=1)


@dataclass(frozen=True)
class Week:
    monday: date
    answers: Tally
    known: float
    """Facts known at the end of the week, for the average child."""


def weeks(student_ids: Collection[int], skill: Skill | None = None) -> list[Week]:
    """Every week from the first answer to today, the idle ones too."""
    answers: defaultdict[date, Tally] = defaultdict(Tally)
    known: dict[date, int] = {}
    for day in progress(student_ids, skill):
        monday = day.day - timedelta(days=day.day.weekday())
        answers[monday] += Tally(day.right, day.answers)
        known[monday] = day.known
    if not known:
        return []
    found, monday, latest, today = [], min(known), 0, timezone.localdate()
    while monday <= today:
        latest = known.get(monday, latest)
        found.append(Week(monday, answers[monday], round(latest / len(student_ids), 1)))
        monday += WEEK
    return found
