"""All that is held on one child, table by table. A test checks that no table is left out."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import Any

from django.db.models import Field, Model, Q, QuerySet
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from classroom.activities.cards.seating.models import Pair, Place
from classroom.activities.cards.tables.models import Result, Seat, StoredMove
from classroom.activities.cards.words.models import ClassWord
from classroom.activities.practice.models import Drill
from classroom.activities.quizzes.models import Answer, Attempt
from classroom.learning.models import Learner, Memory, Observation, SkillDay
from classroom.learning.wording import truth_of
from classroom.lessons.models import Attendance
from classroom.operations.privacy.selectors import readable
from classroom.operations.privacy.selectors.aids import aids_of
from classroom.pages.reports.exports.files import Cell, Row, Sheet
from classroom.people.rosters.models import Enrollment, JoinRequest, Student
from classroom.people.signin.models import SignIn

Column = Callable[[Any], object]


@dataclass(frozen=True)
class Holding:
    """Every field of the child's rows is exported unless it is withheld, so a new one is too."""

    key: str
    title: StrOrPromise
    model: type[Model]
    paths: tuple[str, ...]
    """The lookups from a row to its student."""
    context: Mapping[StrOrPromise, Column] = field(default_factory=dict)
    """Leading columns that make a row readable by itself."""
    joins: tuple[str, ...] = ()
    withheld: tuple[str, ...] = ()
    shown: Mapping[str, Column] = field(default_factory=dict)
    """How to show each field whose stored form would mean nothing to a parent."""
    summary: Mapping[StrOrPromise, Column] = field(default_factory=dict)
    """Columns after the fields, where they do not shift those that programs read."""

    def rows_of(self, student: Student) -> QuerySet[Any]:
        own = Q(*(Q(**{path: student.pk}) for path in self.paths), _connector=Q.OR)
        return self.model._default_manager.filter(own).order_by("pk")

    @property
    def fields(self) -> list["Field[Any, Any]"]:
        return [each for each in self.model._meta.fields if each.name not in self.withheld]


_CLASS, _GAME, _QUIZ = gettext_lazy("Class"), gettext_lazy("Game"), gettext_lazy("Quiz")
_FACT, _WHEN = gettext_lazy("The right fact"), gettext_lazy("When")
_OWN, _ENROLLED = ("student",), ("enrollment__student",)

# Withheld: what signs the child in, what would give away questions to come, and classmates.
HOLDINGS = (
    Holding("child", gettext_lazy("Child"), Student, ("pk",), withheld=("secret",)),
    Holding(
        "classes",
        gettext_lazy("Classes"),
        Enrollment,
        _OWN,
        {_CLASS: lambda row: row.school_class.name},
    ),
    Holding(
        "answers",
        gettext_lazy("Answers"),
        Observation,
        _OWN,
        {_FACT: readable.fact},
        summary={gettext_lazy("Answer given"): readable.given, gettext_lazy("Mark"): readable.mark},
    ),
    Holding(
        "quizzes",
        gettext_lazy("Quizzes"),
        Attempt,
        _ENROLLED,
        {_QUIZ: lambda row: row.quiz.name},
        ("quiz",),
        shown={"paper": readable.paper},
    ),
    Holding(
        "quiz-answers",
        gettext_lazy("Quiz answers"),
        Answer,
        ("attempt__enrollment__student",),
        {_QUIZ: lambda row: row.attempt.quiz.name, gettext_lazy("Question"): readable.question},
        ("attempt__quiz",),
        shown={"response": readable.response},
    ),
    Holding(
        "attendance",
        gettext_lazy("Attendance"),
        Attendance,
        _ENROLLED,
        {_WHEN: lambda row: row.session.opened_at},
        ("session",),
    ),
    Holding(
        "games",
        gettext_lazy("Games"),
        Seat,
        _ENROLLED,
        {_GAME: lambda row: readable.game(row.table), _WHEN: lambda row: row.table.started_at},
        ("table",),
        shown={"score": lambda row: row.points},
    ),
    Holding(
        "results",
        gettext_lazy("Game results"),
        Result,
        _ENROLLED,
        {_GAME: lambda row: readable.game(row.table), _WHEN: lambda row: row.table.started_at},
        ("table",),
    ),
    Holding("moves", gettext_lazy("Moves"), StoredMove, _ENROLLED, shown={"data": readable.move}),
    Holding(
        "practice",
        gettext_lazy("Practice"),
        Drill,
        _OWN,
        withheld=("seed",),
        shown={"stored_question": readable.open_question},
    ),
    Holding(
        "facts",
        gettext_lazy("Estimates by fact"),
        Memory,
        _OWN,
        {_FACT: lambda row: truth_of(row.fact)},
        shown={
            "seen_at": lambda row: readable.moment(row.seen_at),
            "due_at": lambda row: readable.moment(row.due_at),
            "answered_at": lambda row: readable.moment(row.answered_at),
            "right_at": lambda row: readable.moment(row.right_at),
            "proved_day": lambda row: readable.day(row.proved_day),
            "fades_day": lambda row: readable.day(row.fades_day),
            "trace": readable.trace,
            "confused_with": lambda row: readable.mistakes(row.confused_with),
        },
    ),
    Holding(
        "skills",
        gettext_lazy("Estimates by skill"),
        Learner,
        _OWN,
        shown={"forms": readable.forms, "borders": readable.borders},
    ),
    Holding("days", gettext_lazy("Totals by day"), SkillDay, _OWN),
    Holding("seating", gettext_lazy("Seating chart"), Place, _ENROLLED),
    Holding(
        "kept-apart",
        gettext_lazy("Kept apart from a classmate"),
        Pair,
        ("first__student", "second__student"),
        {_CLASS: lambda row: row.first.school_class.name},
        withheld=("first", "second"),
    ),
    Holding("words", gettext_lazy("Suggested words"), ClassWord, ("suggested_by__student",)),
    Holding("sign-ins", gettext_lazy("Sign-ins"), SignIn, _ENROLLED, withheld=("token_hash",)),
    Holding(
        "requests",
        gettext_lazy("Requests to join"),
        JoinRequest,
        _ENROLLED,
        withheld=("token_hash",),
    ),
)


def sheets_on(student: Student) -> list[Sheet]:
    sheets = [
        Sheet(
            holding.key,
            str(holding.title),
            [
                *map(str, holding.context),
                *map(_heading, holding.fields),
                *map(str, holding.summary),
            ],
            partial(_rows, holding, student),
        )
        for holding in HOLDINGS
    ]
    header = [_("Game"), _("When"), _("From move"), _("Hints"), _("Fewer choices")]
    aids = Sheet("aids", _("Help in games"), header, partial(_aids_rows, student))
    guide = Sheet("guide", _("How to read this"), [_("Word"), _("Meaning")], readable.glossary)
    return [*sheets, aids, guide]


def _heading(column: "Field[Any, Any]") -> str:
    name = str(capfirst(column.verbose_name))
    return _("%(record)s ID") % {"record": name} if column.is_relation else name


def _rows(holding: Holding, student: Student) -> Iterator[Row]:
    rows = holding.rows_of(student)
    fields = [holding.shown.get(each.name, each.value_from_object) for each in holding.fields]
    columns = [*holding.context.values(), *fields, *holding.summary.values()]
    for row in (rows.select_related(*holding.joins) if holding.joins else rows).iterator():
        yield [_cell(column(row)) for column in columns]


def _aids_rows(student: Student) -> Iterator[Row]:
    for each in aids_of(student):
        given = map(_cell, (each.aids.hints, each.aids.fewer_choices))
        yield [readable.game(each.table), each.table.started_at, each.from_move, *given]


def _cell(value: object) -> Cell:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if value is None or isinstance(value, str | int | float | date):
        return value
    return str(value)
