"""All that is held on one child, gathered from each app's `child_data.py`."""

from collections.abc import Iterator
from datetime import date
from functools import partial
from typing import Any

from django.db.models import Field
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from classroom.lessons.activity import activities
from classroom.people.holdings import Holding, Holdings, registered_holdings, yes_or_no
from classroom.people.rosters.models import Student
from classroom.web.ui.spreadsheets import Cell, Row, Sheet


def all_holdings() -> list[Holdings]:
    return [*registered_holdings(), *(activity.holdings for activity in activities())]


def all_tables() -> list[Holding]:
    tables = (table for holdings in all_holdings() for table in holdings.tables)
    return sorted(tables, key=lambda table: table.order)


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
        for holding in all_tables()
    ]
    extra = [sheet for holdings in all_holdings() for sheet in holdings.extra_sheets(student)]
    guide = Sheet("guide", _("How to read this"), [_("Word"), _("Meaning")], _glossary)
    return [*sheets, *extra, guide]


def _heading(column: "Field[Any, Any]") -> str:
    name = str(capfirst(column.verbose_name))
    return _("%(record)s ID") % {"record": name} if column.is_relation else name


def _rows(holding: Holding, student: Student) -> Iterator[Row]:
    rows = holding.rows_of(student)
    fields = [holding.shown.get(each.name, each.value_from_object) for each in holding.fields]
    columns = [*holding.context.values(), *fields, *holding.summary.values()]
    for row in (rows.select_related(*holding.joins) if holding.joins else rows).iterator():
        yield [_cell(column(row)) for column in columns]


def _cell(value: object) -> Cell:
    if isinstance(value, bool):
        return yes_or_no(value)
    if value is None or isinstance(value, str | int | float | date):
        return value
    return str(value)


def _glossary() -> list[tuple[str, str]]:
    return [
        (_("Times"), _("They are in the school’s time zone. An empty one means never.")),
        (_("ID"), _("A number that links rows of different sheets. It says nothing of the child.")),
        (
            _("Answers"),
            _("Every answer, in games, practice and quizzes. See the last two columns."),
        ),
        (_("Games"), _("The seats that the child held last. Game results has what they earned.")),
        (_("Hinted"), _("The answer was on the screen, so it does not count as right or wrong.")),
        (_("Choices"), _("How many answers were on offer. 0 means that the child typed theirs.")),
        (
            _("Estimates"),
            _("Worked out from the answers, to choose questions. They are not grades."),
        ),
        (_("Level"), _("How well the child had shown that they know a fact, from 0 to 1.")),
        (_("Fades day"), _("When the fact stops counting as known, unless it is practiced.")),
        (_("Due at"), _("When the fact is next worth asking.")),
        (_("Evidence, Misses"), _("Counts of answers, in which a possible guess counts for less.")),
        (_("Stability, Trace, Forms"), _("Working figures, for how soon a fact may be forgotten.")),
        (_("Confused with"), _("Wrong answers not yet put right. Strength 1 may be a guess.")),
    ]
