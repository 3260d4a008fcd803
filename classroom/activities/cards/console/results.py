"""A finished game's results for the teacher, read from stored rows without replaying it."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from classroom.activities.cards.tables.models import Result, StoredMove
from classroom.learning.counted import counted_in_lessons
from classroom.learning.marks import Tally
from classroom.learning.models import ANSWERS, Observation
from classroom.learning.wording import truth_of
from classroom.lessons.models import Step
from classroom.people.rosters.models import Enrollment
from geography.facts import Skill, parse_fact

CLAIM = Q(source=Observation.Source.CLAIM)
MISSED_MATCH = Q(source=Observation.Source.MISSED_MATCH)
SIDE = Q(source=Observation.Source.SIDE) & ANSWERS


@dataclass(frozen=True)
class Claims:
    right: int = 0
    wrong: int = 0
    hinted: int = 0
    """How many of the claims could be read off the screen."""
    missed_matches: int = 0

    @property
    def total(self) -> int:
        return self.right + self.wrong


@dataclass(frozen=True)
class ChildResult:
    enrollment: Enrollment
    results: list[Result]
    """In the order played: a rematch or a move to another table adds one."""
    claims: Claims
    timer_moves: int
    side_questions: Tally

    @property
    def played_part(self) -> bool:
        return any(result.is_partial for result in self.results)


@dataclass(frozen=True)
class MissedFact:
    fact: str
    children: int
    """How many children got it wrong or let it pass."""
    wrong: int
    claims: int
    missed_matches: int
    usual_answer: str

    @property
    def truth(self) -> str:
        return truth_of(self.fact)


def _claims_by_student(observations: QuerySet[Observation]) -> dict[int, Claims]:
    in_play = observations.filter(CLAIM | MISSED_MATCH)
    rows = in_play.values("student_id").annotate(
        right=Count("pk", filter=CLAIM & Q(correct=True)),
        wrong=Count("pk", filter=CLAIM & Q(correct=False)),
        read=Count("pk", filter=CLAIM & Q(hinted=True)),
        missed=Count("pk", filter=MISSED_MATCH),
    )
    return {r["student_id"]: Claims(r["right"], r["wrong"], r["read"], r["missed"]) for r in rows}


def child_results(step: Step) -> list[ChildResult]:
    claims = _claims_by_student(step.observations.all())
    asked = step.observations.filter(SIDE).values_list("student_id")
    counted = asked.annotate(right=Count("pk", filter=Q(correct=True)), total=Count("pk"))
    side = {student_id: Tally(right, total) for student_id, right, total in counted}
    by_timer = StoredMove.objects.filter(table__step=step, maker=StoredMove.Maker.TIMER)
    timer_moves = Counter(by_timer.values_list("enrollment", flat=True))
    results = Result.objects.filter(table__step=step).select_related("enrollment__student")
    played: defaultdict[Enrollment, list[Result]] = defaultdict(list)
    for result in results.order_by("enrollment__display_name", "pk"):
        played[result.enrollment].append(result)
    return [
        ChildResult(
            child,
            own,
            claims.get(child.student_id, Claims()),
            timer_moves[child.pk],
            side.get(child.student_id, Tally()),
        )
        for child, own in played.items()
    ]


def most_missed(observations: QuerySet[Observation], limit: int) -> list[MissedFact]:
    """Facts missed in play, not in side questions. Wrong claims rank above unseen matches."""
    observations = counted_in_lessons(observations)
    rows = (
        observations.filter(CLAIM | MISSED_MATCH)
        .values("fact")
        .annotate(
            children=Count("student", filter=Q(correct=False), distinct=True),
            wrong=Count("pk", filter=CLAIM & Q(correct=False)),
            claims=Count("pk", filter=CLAIM),
            missed=Count("pk", filter=MISSED_MATCH),
        )
        .filter(children__gt=0)
        .order_by("-wrong", "-children", "-missed", "fact")[:limit]
    )
    answers: defaultdict[str, Counter[str]] = defaultdict(Counter)
    wrong = observations.filter(CLAIM, correct=False, fact__in=[row["fact"] for row in rows])
    for fact, answer in wrong.order_by("pk").values_list("fact", "answer"):
        if parse_fact(fact)[0] is Skill.CAPITAL:
            answers[fact][answer] += 1
    return [
        MissedFact(
            fact=row["fact"],
            children=row["children"],
            wrong=row["wrong"],
            claims=row["claims"],
            missed_matches=row["missed"],
            usual_answer=next((answer for answer, _ in answers[row["fact"]].most_common(1)), ""),
        )
        for row in rows
    ]
