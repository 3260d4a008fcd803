"""Reading the learner model. Nothing here touches the observations.

`standings.py` turns what `knowledge` returns into statuses.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date, datetime, timedelta
from statistics import median
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone

from classroom.learning.estimates import AskedAbout, Estimate, Knowledge, Moment
from classroom.learning.ledger import DAY_FIELDS
from classroom.learning.models import Learner, Memory, SkillDay
from classroom.learning.picking import pick
from classroom.learning.recall.state import Ability
from classroom.learning.standings import needs_help
from classroom.people.accounts.selectors import school_time_zone
from classroom.people.rosters.models import Student
from classroom.web.db.reads import prepared_rows
from geography.facts import Skill, border_fact, parse_fact


class Confusion(NamedTuple):
    fact: str
    answer: str
    """As in `Observation.answer`. Empty for a border, where the pair is the whole mistake."""
    strengths: dict[int, int]
    """How firmly each student holds it, by id. Below `mistakes.FIRM` it may have been a guess."""


class DayProgress(NamedTuple):
    day: date
    answers: int
    right: int
    known: int
    """Facts known at the end of the day, summed over the children."""
    learned: int
    """Like `known`, but including facts that have since faded, so it never falls."""


def knowledge(
    student_ids: Iterable[int], now: datetime | None = None, *, skill: Skill | None = None
) -> dict[int, Knowledge]:
    """For each of these children, an estimate of every fact they have seen. Three queries.

    Every stored answer counts, even if `now` is in the past. Pass `skill` to load fewer rows.
    """
    now = now or timezone.now()
    today = now.astimezone(school_time_zone()).toordinal()
    found, moments = {pk: Knowledge({}) for pk in student_ids}, {}
    for pk, forms, borders in _learners(tuple(found)):
        found[pk] = Knowledge(borders)
        moments[pk] = Moment(now.timestamp(), today, {k: Ability(*v) for k, v in forms.items()})
    for row in _memories(tuple(moments), skill):
        found[row[-1]][row[0]] = Estimate._make((*row[:-1], moments[row[-1]]))
    return found


@prepared_rows
def _learners(student_ids: tuple[int, ...]) -> QuerySet[Learner, Any]:
    learners = Learner.objects.filter(student__id__in=student_ids)
    return learners.values_list("student_id", "forms", "borders")


@prepared_rows
def _memories(student_ids: tuple[int, ...], skill: Skill | None) -> QuerySet[Memory, Any]:
    memories = Memory.objects.filter(_in_skill(skill), student__id__in=student_ids)
    return memories.values_list(*Estimate._fields[:-1], "student_id")


@prepared_rows
def _memory(student_id: int, fact: str) -> QuerySet[Memory, Any]:
    memories = Memory.objects.filter(student_id=student_id, fact=fact)
    return memories.values_list("right", "confused_with")


def has_had_right(student_id: int, fact: str) -> bool:
    return any(right for right, _mistakes in _memory(student_id, fact))


def has_met(student_id: int, fact: str) -> bool:
    """Whether the child has ever been asked or shown this fact."""
    return bool(_memory(student_id, fact))


def skills_met(student_ids: Iterable[int]) -> list[Skill]:
    """The skills with some evidence. Facts that were only looked at do not begin a skill."""
    met, untried = set(), list(Ability())
    for _pk, forms, borders in _learners(tuple(student_ids)):
        met |= {skill for skill, fields in forms.items() if fields != untried}
        if borders:
            met.add(Skill.BORDER)
    return [skill for skill in Skill if skill in met]


def typical_known(student_ids: Iterable[int], skill: Skill | None = None) -> dict[Skill, float]:
    """For each skill, the median of the facts known today by the children who have begun it."""
    today = timezone.now().astimezone(school_time_zone()).toordinal()
    memories = Memory.objects.filter(_in_skill(skill), student__in=list(student_ids))
    rows = memories.filter(evidence__gt=0).values_list("student_id", "skill")
    counts = defaultdict(list)
    for _pk, name, known in rows.annotate(known=Count("pk", filter=Q(fades_day__gt=today))):
        counts[Skill(name)].append(known)
    return {name: median(known) for name, known in counts.items()}


def progress(
    student_ids: Iterable[int],
    skill: Skill | None = None,
    now: datetime | None = None,
    *,
    since: date | None = None,
) -> list[DayProgress]:
    """Oldest first, each school day up to today on which these children answered or forgot.

    All that came before `since` is summed, as if it had happened on the day before.
    """
    today = (now or timezone.now()).astimezone(school_time_zone()).date()
    days = SkillDay.objects.filter(_in_skill(skill), student__in=list(student_ids), day__lte=today)
    sums = {f"sum_{name}": Sum(name) for name in DAY_FIELDS}
    totals: list[tuple[Any, ...]] = []
    if since:
        earlier = list(days.filter(day__lt=since).aggregate(**sums).values())
        if None not in earlier:
            totals.append((since - timedelta(days=1), *earlier))
        days = days.filter(day__gte=since)
    totals += days.values_list("day").annotate(**sums).order_by("day")
    found, known, learned = [], 0, 0
    for day, answers, right, known_change, newly_learned in totals:
        known, learned = known + known_change, learned + newly_learned
        found.append(DayProgress(day, answers, right, known, learned))
    return found


def confusions(student_ids: Iterable[int], skill: Skill | None = None) -> list[Confusion]:
    """Wrong answers that children have not since put right, commonest first."""
    ids = list(student_ids)
    children: defaultdict[tuple[str, str], dict[int, int]] = defaultdict(dict)
    memories = Memory.objects.filter(_in_skill(skill), student__in=ids, confused_with__isnull=False)
    for pk, fact, mistakes in memories.values_list("student_id", "fact", "confused_with"):
        for answer, strength in mistakes or ():
            children[fact, answer][pk] = strength
    if skill in (None, Skill.BORDER):
        pairs: defaultdict[tuple[str, str], dict[int, int]] = defaultdict(dict)
        for pk, borders in Learner.objects.filter(student__in=ids).values_list("pk", "borders"):
            for code, fields in borders.items():
                for other, strength in AskedAbout(*fields).mistakes:
                    strengths = pairs[(code, other) if code < other else (other, code)]
                    strengths[pk] = strengths.get(pk, 0) + strength
        children |= {(border_fact(*pair), ""): strengths for pair, strengths in pairs.items()}
    found = (Confusion(*key, strengths) for key, strengths in children.items())
    return sorted(found, key=lambda each: (-len(each.strengths), each.fact, each.answer))


def confused_with(student: Student, fact: str) -> list[str]:
    """The wrong answers that this child has given since last getting it right, latest first.

    For a border: the codes of states wrongly said to touch either of its two. One of those may
    really touch the other of the two.
    """
    skill, codes = parse_fact(fact)
    if skill is not Skill.BORDER:
        rows = _memory(student.pk, fact)
        return [answer for _right, mistakes in rows for answer, _ in mistakes or ()]
    learners = _learners((student.pk,))
    records = Knowledge(learners[0][-1] if learners else {}).asked_about
    latest = sorted(records, key=lambda code: -records[code].missed_at)
    pairs = ({code, other} for code in latest for other, _ in records[code].mistakes)
    others = (pair - set(codes) for pair in pairs)
    return list(dict.fromkeys(other.pop() for other in others if len(other) == 1))


def next_fact(
    student: Student,
    facts: Sequence[str],
    avoid: Collection[str] = (),
    *,
    review: Sequence[str] = (),
    met_first: bool = False,
    now: datetime | None = None,
) -> str:
    """The best of `facts` to ask now: one that is due, or else a new one. See `picking.py`.

    It returns a fact in `avoid`, or the one last seen, only if there is no other. A fact in
    `review` is asked only when due. With `met_first`, nothing new is asked while a fact that the
    child was shown is still to be asked.
    """
    skills = {fact.partition(":")[0] for fact in (*facts, *review)}
    only = Skill(skills.pop()) if len(skills) == 1 else None
    child = knowledge([student.pk], now, skill=only)[student.pk]
    if met_first and any(f in child and not child[f].answers and f not in avoid for f in facts):
        avoid = {*avoid, *(fact for fact in facts if fact not in child)}
    due = [fact for fact in review if fact in child and child[fact].due and fact not in avoid]
    return pick(child, [*facts, *due], avoid, salt=str(student.pk))


def wants_hints(student_ids: Iterable[int], skill: Skill) -> set[int]:
    """The children who need help in this skill. With no evidence, a child gets no hints."""
    children = knowledge(student_ids, skill=skill)
    return {pk for pk, child in children.items() if needs_help(child, skill)}


def _in_skill(skill: Skill | None) -> Q:
    return Q() if skill is None else Q(skill=skill)
