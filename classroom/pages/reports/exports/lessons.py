"""What a session's downloads hold."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from classroom.learning.answers import source_title
from classroom.learning.cells import name_of, removed_cell, tally_cells, tally_header
from classroom.learning.models import Observation
from classroom.lessons.models import Session
from classroom.pages.reports.exports.sheets import answers_sheet
from classroom.pages.reports.session_report import session_report
from classroom.web.ui.spreadsheets import Cell, Row, Sheet


def session_sheets(session: Session) -> list[Sheet]:
    report = session_report(session)
    header = [_("Child"), _("Attendance"), *tally_header(), _("Not counted")]
    for column in report.columns:
        title = f"{column.step.position}. {column.section.title}, {source_title(column.source)}"
        header += [f"{title}: {part}" for part in (_("Right"), _("Answered"), _("Note"))]
    points, best = _("Points in %(game)s"), _("Best score in %(game)s (lowest wins)")
    header += [(best if g.lowest_wins else points) % {"game": g.title} for g in report.points]

    def by_child() -> Iterator[Row]:
        for row in report.children:
            cells: list[Cell] = [name_of(row.enrollment), row.attendance]
            cells += [*tally_cells(row.answers), row.uncounted or None]
            for entry in row.entries:
                cells += [*tally_cells(entry.answers)[:2], entry.note]
            yield [*cells, *row.points, removed_cell(row.is_counted)]

    def by_fact() -> Iterator[Row]:
        for row in report.facts:
            yield [row.truth, *tally_cells(row.answers), row.children, row.belief]

    facts = [_("The right fact"), *tally_header(), _("Children who missed it"), _("Usual mistake")]
    children = [row.enrollment for row in report.children]
    observations = Observation.objects.filter(
        step__session=session, student__in=[child.student_id for child in children]
    )
    return [
        Sheet("children", _("Children"), [*header, _("Removed")], by_child),
        Sheet("questions", _("Questions"), facts, by_fact),
        answers_sheet(observations, children),
    ]
