"""Reading the learner model. Nothing here touches the observations.

`standings.py` turns what `knowledge` returns into statuses.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Q, Sum
from django.utils import timezone

from classroom.accounts.selectors import school_time_zone
from classroom.learning.estimates import Estimate, Knowledge, Moment, is_learnable
from classroom.learning.models import Learner, Memory, SkillDay
from classroom.learning.picking import pick
from classroom.learning.recall.state import Form
from classroom.learning.standings import needs_help
from classroom.rosters.models import Student
from geography.facts import Skill, parse_fact


class Confusion(NamedTuple):
    fact: str
    answer: str
    """As in `Observation.answer`. Empty for a border, where the pair is the whole mistake."""
    student_ids: tuple[int, ...]


class DayProgress(NamedTuple):
    day: date
    answers: int
    right: int
    known: int
    """Facts known at the end of the day, summed over the children."""


def knowledge(
    student_ids: Iterable[int], now: datetime | None = None, *, skill: Skill | None = None
) -> dict[int, Knowledge]:
    """For each of these children, an estimate of every fact they have seen. Three queries.

    `now` looks ahead, not back: every answer stored so far counts. Naming a skill loads less.
    """
    now = now or timezone.now()
    found: dict[int, dict[str, Estimate]] = {pk: {} for pk in student_ids}
    today = now.astimezone(school_time_zone()).toordinal()
    forms = dict(Learner.objects.filter(student__in=found).values_list("student_id", "forms"))
    moments = {
        pk: Moment(now.timestamp(), today, {k: Form(*v) for k, v in forms.get(pk, {}).items()})
        for pk in found
    }
    memories = Memory.objects.filter(_in_skill(skill), student__in=found)
    for row in memories.values_list(*Estimate._fields[:-1], "student_id"):
        found[row[-1]][row[0]] = Estimate._make((*row[:-1], moments[row[-1]]))
    return dict(found)


def progress(
    student_ids: Iterable[int], skill: Skill | None = None, now: datetime | None = None
) -> list[DayProgress]:
    """Oldest first, each school day up to today on which these children answered or forgot."""
    today = (now or timezone.now()).astimezone(school_time_zone()).date()
    days = SkillDay.objects.filter(_in_skill(skill), student__in=list(student_ids), day__lte=today)
    totals = days.values_list("day").annotate(Sum("answers"), Sum("right"), Sum("known_change"))
    found, known = [], 0
    for day, answers, right, known_change in totals.order_by("day"):
        known += known_change
        found.append(DayProgress(day, answers, right, known))
    return found


def confusions(student_ids: Iterable[int], skill: Skill | None = None) -> list[Confusion]:
    """Wrong answers that children have not since put right, commonest first. One query."""
    memories = Memory.objects.filter(
        _in_skill(skill), student__in=list(student_ids), confused_with__isnull=False
    )
    children = defaultdict(list)
    for pk, fact, answers in memories.values_list("student_id", "fact", "confused_with"):
        for answer in [""] if fact.startswith(Skill.BORDER) else answers or []:
            children[fact, answer].append(pk)
    found = (Confusion(*key, tuple(sorted(pks))) for key, pks in children.items())
    return sorted(found, key=lambda each: (-len(each.student_ids), each.fact, each.answer))


def confused_with(student: Student, fact: str) -> list[str]:
    """The wrong answers that this child has given since last getting it right, latest first.

    For a border: the codes of states wrongly said to touch either of its two. One of those may
    really touch the other of the two.
    """
    skill, codes = parse_fact(fact)
    confused = Memory.objects.filter(student=student, confused_with__isnull=False)
    if skill is not Skill.BORDER:
        return confused.filter(fact=fact).values_list("confused_with", flat=True).first() or []
    pairs = confused.filter(skill=skill).order_by("-answered_at").values_list("fact", flat=True)
    others = (set(parse_fact(pair)[1]) - set(codes) for pair in pairs if not is_learnable(pair))
    return list(dict.fromkeys(other.pop() for other in others if len(other) == 1))


def next_fact(
    student: Student,
    facts: Sequence[str],
    avoid: Collection[str] = (),
    *,
    now: datetime | None = None,
) -> str:
    """The best of `facts` to ask now: what is due, else something new, at a measured rate.

    It is never one to `avoid`, nor the one last seen, unless there is no other.
    """
    skills = {parse_fact(fact)[0] for fact in facts}
    only = skills.pop() if len(skills) == 1 else None
    child = knowledge([student.pk], now, skill=only)[student.pk]
    return pick(child, facts, avoid, salt=str(student.pk))


def wants_hints(student_ids: Iterable[int], skill: Skill) -> set[int]:
    """The children who need help in this skill. With no evidence, a child gets no hints."""
    children = knowledge(student_ids, skill=skill)
    return {pk for pk, child in children.items() if needs_help(child, skill)}


def _in_skill(skill: Skill | None) -> Q:
    return Q(skill=skill) if skill else Q()
