"""One session by child and by fact. The page and its downloads both read this."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Min, Q, QuerySet, Sum
from django.utils.translation import gettext as _

from classroom.learning.models import ANSWERS, Observation
from classroom.learning.wording import confusion_of, truth_of
from classroom.quizzes.models import Attempt, Quiz
from classroom.quizzes.selectors.scores import Status, score_of, status_of, with_scores
from classroom.reports.confusions import states_of
from classroom.reports.figures import Tally, total
from classroom.rosters.models import Enrollment
from classroom.rosters.selectors import ever_enrolled
from classroom.sessions.models import Session, Step
from classroom.tables.boards.base import Board
from classroom.tables.boards.registry import BOARDS
from classroom.tables.models import Seat
from geography.atlas import State
from geography.facts import Skill, parse_fact

Source = Observation.Source
RIGHT = Count("pk", filter=ANSWERS & Q(correct=True))
TOTAL = Count("pk", filter=ANSWERS)
STATES_TO_TEACH = 6


@dataclass(frozen=True)
class Column:
    """One kind of answer in one step."""

    step: Step
    source: Observation.Source
    activity: str
    quiz: Quiz | None = None


@dataclass(frozen=True)
class Entry:
    answers: Tally
    note: str
    """Why there are no answers, or not all of them."""


@dataclass(frozen=True)
class ChildRow:
    enrollment: Enrollment
    is_present: bool
    attendance: str
    entries: list[Entry]
    uncounted: int
    """Answers that were on the screen, and matches let pass."""
    points: list[int | None]
    """For each game: the total with rematches, or the best if lowest wins. None with no seat."""

    @property
    def answers(self) -> Tally:
        return total(entry.answers for entry in self.entries)


@dataclass(frozen=True)
class FactRow:
    fact: str
    answers: Tally
    children: int
    """How many children missed it."""
    usual_answer: str

    @property
    def truth(self) -> str:
        return truth_of(self.fact)

    @property
    def belief(self) -> str:
        return confusion_of(self.fact, self.usual_answer) if self.children else ""


@dataclass(frozen=True)
class SessionReport:
    columns: list[Column]
    games: list[Board[Any]]
    children: list[ChildRow]
    facts: list[FactRow]
    """Most missed first."""

    @property
    def present(self) -> int:
        return sum(child.is_present for child in self.children)

    @property
    def totals(self) -> list[Tally]:
        columns = zip(*(child.entries for child in self.children), strict=True)
        return [total(entry.answers for entry in column) for column in columns]

    @property
    def answers(self) -> Tally:
        return total(self.totals)

    @property
    def to_teach(self) -> list[FactRow]:
        """The most missed facts, in the skill of the first."""
        missed = [row for row in self.facts if row.children]
        return [row for row in missed if parse_fact(row.fact)[0] is self.skill][:STATES_TO_TEACH]

    @property
    def skill(self) -> Skill | None:
        return parse_fact(self.facts[0].fact)[0] if self.facts else None

    @property
    def states_to_teach(self) -> list[State]:
        return states_of(row.fact for row in self.to_teach)


def session_report(session: Session) -> SessionReport:
    steps = list(session.steps.exclude(started_at=None).select_related("game_plan", "quiz"))
    observations = Observation.objects.filter(step__in=steps)
    tallies: dict[tuple[int, int, str], Tally] = {}
    uncounted: Counter[int] = Counter()
    grouped = observations.values_list("student_id", "step_id", "source")
    for student, step, source, right, answers, rows in grouped.annotate(
        right=RIGHT, answers=TOTAL, rows=Count("pk")
    ):
        tallies[student, step, source] = Tally(right, answers)
        uncounted[student] += rows - answers
    used = {(step, source) for _student, step, source in tallies}
    columns = [column for step in steps for column in _columns(step, used)]
    games = {s.pk: BOARDS[s.game_plan.game] for s in steps if hasattr(s, "game_plan")}
    points = _points(games)
    attempts = {
        (attempt.enrollment_id, attempt.quiz_id): attempt
        for attempt in with_scores(Attempt.objects.filter(quiz__step__in=steps))
    }

    came = {*session.attendances.values_list("enrollment_id", flat=True), *(c for c, _s in points)}
    # A make-up adds answers to a quiz's step, from a child who was away.
    answered = {student for student, _step, source in tallies if source != Source.QUIZ}

    children = []
    for child in ever_enrolled(session.school_class):
        is_present = child.pk in came or child.student_id in answered
        is_outsider = child.removed_at or child.joined_after(session.ended_at)
        if is_outsider and not is_present and child.student_id not in uncounted:
            continue
        attendance = _("Present") if is_present else _absence(session, child)
        why_none = _("No answers") if is_present else attendance
        entries = []
        for column in columns:
            if column.quiz:
                attempt = attempts.get((child.pk, column.quiz.pk))
                entries.append(_quiz_entry(column.quiz, child, attempt))
            else:
                answers = tallies.get((child.student_id, column.step.pk, column.source), Tally())
                entries.append(Entry(answers, "" if answers else why_none))
        scores = [points.get((child.pk, step)) for step in games]
        children.append(
            ChildRow(child, is_present, attendance, entries, uncounted[child.student_id], scores)
        )
    return SessionReport(columns, list(games.values()), children, _facts(observations))


def _points(games: dict[int, Board[Any]]) -> dict[tuple[int, int], int | None]:
    """By enrollment and step."""
    seats = Seat.objects.filter(table__step__in=games, enrollment__isnull=False)
    scored = seats.values_list("enrollment", "table__step").order_by()
    # A game that is still going on has a low score only because it is not over.
    lowest = Min("score", filter=Q(table__finished_at__isnull=False))
    return {
        (child, step): best if games[step].lowest_wins else summed
        for child, step, summed, best in scored.annotate(summed=Sum("score"), best=lowest)
    }


def _columns(step: Step, used: set[tuple[int, str]]) -> list[Column]:
    own = {Step.Kind.GAME: Source.CLAIM, Step.Kind.QUIZ: Source.QUIZ}.get(
        Step.Kind(step.kind), Source.PRACTICE
    )
    others = [
        source
        for source in Source
        if source not in (own, Source.MISSED_MATCH) and (step.pk, source) in used
    ]
    title = _title(step)
    first = Column(step, own, title, getattr(step, "quiz", None))
    return [first, *(Column(step, source, title) for source in others)]


def _title(step: Step) -> str:
    if plan := getattr(step, "game_plan", None):
        return str(BOARDS[plan.game].title)
    quiz = getattr(step, "quiz", None)
    return str(quiz.title) if quiz else _("Practice")


def _quiz_entry(quiz: Quiz, child: Enrollment, attempt: Attempt | None) -> Entry:
    """By the question, as on the quiz's own page: one question can test several facts."""
    status = status_of(quiz, child, attempt)
    note = "" if status is Status.FINISHED else status.label_for(quiz)
    return Entry(Tally.of(score_of(attempt)), note)


def _absence(session: Session, child: Enrollment) -> str:
    if child.joined_after(session.ended_at):
        return _("Joined later")
    return _("Absent") if session.ended_at else _("Not here yet")


def _facts(observations: QuerySet[Observation]) -> list[FactRow]:
    answers = observations.filter(ANSWERS)
    missed: defaultdict[str, set[int]] = defaultdict(set)
    given: defaultdict[str, Counter[str]] = defaultdict(Counter)
    wrong = answers.filter(correct=False).order_by("pk")
    for fact, student, answer in wrong.values_list("fact", "student_id", "answer"):
        missed[fact].add(student)
        if answer:
            given[fact][answer] += 1
    rows = [
        FactRow(
            fact,
            Tally(right, count),
            len(missed[fact]),
            next((answer for answer, _times in given[fact].most_common(1)), ""),
        )
        for fact, right, count in answers.values_list("fact").annotate(right=RIGHT, count=TOTAL)
    ]
    return sorted(rows, key=lambda row: (-row.children, row.answers.percent, row.fact))
