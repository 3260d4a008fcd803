"""How an app declares what it holds on a child, so that it is exported, merged and erased.

Each app has a `Holdings` subclass in its `child_data.py`. An activity sets an instance as its
`holdings`, and any other app marks the class `@register`. A test fails if a table that leads to a
child is left out.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, ClassVar, TypeVar

from django.db.models import Field, Model, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from classroom.people.rosters.models import Enrollment, SchoolClass, Student
from classroom.web.ui.spreadsheets import Sheet

Column = Callable[[Any], object]

# The usual values of `Holding.paths`.
BY_STUDENT = ("student",)
BY_ENROLLMENT = ("enrollment__student",)


@dataclass(frozen=True)
class Holding:
    """One table with rows about a child, which is one sheet of the child's export.

    Every field is exported unless it is withheld, so a field that is added later is exported too.
    The rows are erased with the child, by their foreign key's cascade.
    """

    key: str
    title: StrOrPromise
    model: type[Model]
    paths: tuple[str, ...]
    """The lookups from a row to its student."""
    context: Mapping[StrOrPromise, Column] = field(default_factory=dict)
    """Columns before the fields, which make a row readable by itself."""
    joins: tuple[str, ...] = ()
    """Passed to `select_related`."""
    withheld: tuple[str, ...] = ()
    """Fields that would sign the child in, give away questions to come, or name a classmate."""
    shown: Mapping[str, Column] = field(default_factory=dict)
    """How to show each field whose stored form would mean nothing to a parent."""
    summary: Mapping[StrOrPromise, Column] = field(default_factory=dict)
    """Columns after the fields, where they do not shift the columns that programs read."""
    order: int = 1000
    """Sheets are exported, and tables merged, lowest first. By default a table comes last."""
    merge_students: Callable[[Student, Student], object] | None = None
    """Takes the kept student and the duplicate, and moves the duplicate's rows to the first."""
    merge_enrollments: Callable[[Enrollment, Enrollment], object] | None = None
    """The same for rows that belong to an enrollment, when both records are in one class."""

    def rows_of(self, student: Student) -> QuerySet[Any]:
        own = Q(*(Q(**{path: student.pk}) for path in self.paths), _connector=Q.OR)
        return self.model._default_manager.filter(own).order_by("pk")

    @property
    def fields(self) -> list["Field[Any, Any]"]:
        return [each for each in self.model._meta.fields if each.name not in self.withheld]


class Holdings:
    """One app's data on children. Most apps set only `tables`.

    The methods that change data are called in a transaction that holds the class's lock.
    """

    tables: ClassVar[Sequence[Holding]] = ()

    # One child

    def extra_sheets(self, student: Student) -> list[Sheet]:
        """Data on the child that has no table of its own. These sheets follow all the tables."""
        return []

    def after_merge(self, student: Student) -> None:
        """The student now has the rows of both records, so rebuild what is derived from them."""

    def before_erasing(self, student: Student) -> None:
        """Clear whatever deleting the student would leave behind."""

    # A class

    class_lookups: ClassVar[Mapping[str, str]] = {}
    """For each argument of the app's own teacher routes, the lookup from a class to it."""
    posts_open_when_archived: ClassVar[Sequence[str]] = ()
    """The routes that still take a POST in an archived class, because they change nothing."""
    pages_closed_when_archived: ClassVar[Sequence[str]] = ()
    """The routes whose page is only a form that an archived class would refuse."""

    def last_used_at(self, school_class: SchoolClass) -> datetime | None:
        """When the class last used this app. A class that nobody uses is deleted in the end."""
        return None

    def class_archived(self, school_class: SchoolClass) -> None:
        """Stop whatever the class has under way, and keep its results."""

    def before_deleting_class(self, school_class: SchoolClass) -> None:
        """Stop whatever the class has under way. Its rows are deleted later."""

    def large_tables(self, class_id: int) -> list[tuple[QuerySet[Any], int]]:
        """A class's rows that are too slow to delete at once, with how many to take at a time."""
        return []

    def is_in_use(self) -> bool:
        """Whether any child is in the middle of something, so that database upkeep should wait."""
        return False


_registered: list[Holdings] = []

H = TypeVar("H", bound=type[Holdings])


def register(holdings_class: H) -> H:
    _registered.append(holdings_class())
    return holdings_class


def registered_holdings() -> list[Holdings]:
    """Those of the apps that are not activities."""
    return list(_registered)


def from_timestamp(seconds: float) -> datetime | None:
    """A stored 0 means never."""
    return datetime.fromtimestamp(seconds, UTC) if seconds else None


def yes_or_no(value: bool) -> str:
    return _("Yes") if value else _("No")


def describe(values: Mapping[str, Any]) -> str:
    """Stored JSON in words that a parent can read, such as "card OH, top word Ohio"."""
    return ", ".join(f"{name.replace('_', ' ')} {_value(name, v)}" for name, v in values.items())


def _value(name: str, value: Any) -> str:
    if name.endswith("_at"):
        at = from_timestamp(value)
        return f"{timezone.localtime(at):%Y-%m-%d %H:%M}" if at else _("never")
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return f"{round(value, 2):g}" if isinstance(value, float) else str(value)
