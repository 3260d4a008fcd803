"""The cells that all downloads of results share. Every percentage has its counts beside it."""

from django.utils.translation import gettext as _

from classroom.learning.marks import Tally
from classroom.people.rosters.models import Enrollment
from classroom.web.ui.spreadsheets import Cell


def tally_header() -> list[str]:
    return [_("Right"), _("Answered"), _("Percent right")]


def tally_cells(tally: Tally) -> list[Cell]:
    """No answers leave the cells empty, since a spreadsheet would average a 0."""
    return [tally.right, tally.total, tally.percent] if tally else [None, None, None]


def removed_cell(is_counted: bool) -> Cell:
    return None if is_counted else _("Yes")


def name_of(child: Enrollment) -> str:
    return str(child.student.full_name)
