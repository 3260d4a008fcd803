"""One session by child and by fact. The page and its downloads both read this."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Min, Q, Sum
from django.utils.translation import gettext as _

from classroom.activities.cards.tables.boards.base import Board
from classroom.activities.cards.tables.boards.registry import BOARDS
from classroom.activities.cards.tables.models import Result
from classroom.activities.quizzes.models import Attempt, Quiz
from classroom.activities.quizzes.selectors.scores import Status, score_of, status_of, with_scores
from classroom.learning.counted import counted_children
from classroom.learning.marks import Tally, total
from classroom.learning.models import ANSWERS, Observation
from classroom.lessons.models import Session, Step
from classroom.pages.reports.session_facts import FactRow, fact_rows, states_by_skill, to_teach
from classroom.people.rosters.models import Enrollment
from classroom.people.rosters.selectors import ever_enrolled
from geography.atlas import State
from geography.facts import Skill

Source = Observation.Source
RIGHT = Count("pk", filter=ANSWERS & Q(correct=True))
TOTAL = Count("pk", filter=ANSWERS)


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
    is_counted: bool
    """False for a removed child, who is in none of the class's figures."""

    @property
    def answers(self) -> Tally:
        return total(entry.answers for entry in self.entries)


@dataclass(frozen=True)
class SessionReport:
    columns: list[Column]
    games: list[Board[Any]]
    children: list[ChildRow]
    facts: list[FactRow]
    """Most missed first."""

    @property
    def counted(self) -> list[ChildRow]:
        return [child for child in self.children if child.is_counted]

    @property
    def present(self) -> int:
        return sum(child.is_present for child in self.counted)

    @property
    def totals(self) -> list[Tally]:
        rows = [child.entries for child in self.counted]
        return [total(entry.answers for entry in column) for column in zip(*rows, strict=True)]

    @property
    def answers(self) -> Tally:
        return total(self.totals)

    @property
    def to_teach(self) -> list[FactRow]:
        return to_teach(self.facts)

    @property
    def states_to_teach(self) -> list[tuple[Skill, list[State]]]:
        return states_by_skill(self.to_teach)


def session_report(session: Session) -> SessionReport:
    steps = list(session.steps.exclude(started_at=None).select_related("game_plan", "quiz"))
    observations = Observation.objects.filter(step__in=steps)
    tallies: dict[tuple[int, int, str], Tally] = {}
    uncounted: Counter[int] = Counter()
    grouped = observations.filter(is_extra=False).values_list("student_id", "step_id", "source")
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

    counted = set(counted_children(session.school_class).values_list("pk", flat=True))
    children = []
    for child in ever_enrolled(session.school_class):
        is_present = child.pk in came or child.student_id in answered
        is_outsider = child.pk not in counted or child.joined_after(session.ended_at)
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
        aided = uncounted[child.student_id]
        children.append(
            ChildRow(child, is_present, attendance, entries, aided, scores, child.pk in counted)
        )
    return SessionReport(columns, list(games.values()), children, fact_rows(observations))


def _points(games: dict[int, Board[Any]]) -> dict[tuple[int, int], int | None]:
    """By enrollment and step."""
    scored = Result.objects.filter(table__step__in=games).values_list("enrollment", "table__step")
    # A result with no place is low only because the game is not over, or the child missed rounds.
    lowest = Min("score", filter=Q(place__isnull=False))
    return {
        (child, step): best if games[step].lowest_wins else summed
        for child, step, summed, best in scored.annotate(summed=Sum("score"), best=lowest)
    }


def _columns(step: Step, used: set[tuple[int, str]]) -> list[Column]:
    own = {"game": Source.CLAIM, "quiz": Source.QUIZ}.get(step.kind, Source.PRACTICE)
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
    return str(quiz.name) if quiz else _("Practice")


def _quiz_entry(quiz: Quiz, child: Enrollment, attempt: Attempt | None) -> Entry:
    """As on the quiz's own page."""
    status = status_of(quiz, child, attempt)
    note = "" if status is Status.FINISHED else status.label_for(quiz)
    return Entry(score_of(attempt), note)


def _absence(session: Session, child: Enrollment) -> str:
    if child.joined_after(session.ended_at):
        return _("Joined later")
    return _("Absent") if session.ended_at else _("Not here yet")
