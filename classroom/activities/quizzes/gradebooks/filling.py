"""A quiz's grades, placed in the rows of a teacher's gradebook."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext as _

from classroom.activities.quizzes.gradebooks import books, canvas, powerschool
from classroom.activities.quizzes.gradebooks.books import Assignment, Gradebook
from classroom.activities.quizzes.models import Quiz
from classroom.activities.quizzes.selectors.results import ChildResult, quiz_results
from classroom.activities.quizzes.selectors.scores import Status
from classroom.people.rosters.matching import Likeness, ids_differ, match
from classroom.people.rosters.names import Listed, Name
from classroom.people.rosters.reading.errors import ReadError
from classroom.people.rosters.reading.lists import ClassList, read_list
from classroom.people.rosters.reading.tables import Row, Table
from classroom.people.rosters.selectors import ever_enrolled


class Line(NamedTuple):
    """A child of the class, and a row of the file that is or may be theirs."""

    name: Name
    result: ChildResult
    row: int
    listed: Listed
    grade: str
    """Empty leaves the file's cell as it is."""
    old_grade: str
    has_another_id: bool

    @property
    def replaces_grade(self) -> bool:
        return bool(self.grade and self.old_grade) and not books.is_same_number(
            self.grade, self.old_grade
        )

    @property
    def pair(self) -> str:
        return f"{self.result.enrollment_id}:{self.row}:{self.listed.name}"


@dataclass(frozen=True)
class Filling:
    book: Gradebook
    assignment: Assignment
    lines: list[Line]
    """The matches whose grades go into the file."""
    guesses: list[tuple[Line, bool]]
    """Matches that the teacher must confirm, each with whether they have done so."""
    namesakes: list[Name]
    missing: list[Name]
    strangers: list[Name]
    """In the file, but not in the class."""
    content: bytes

    @property
    def graded(self) -> int:
        return sum(bool(line.grade) for line in self.lines)

    @property
    def replaces_grades(self) -> bool:
        return any(line.replaces_grade for line in self.lines)

    @property
    def has_unfinished(self) -> bool:
        return any(_is_partial(line.result) for line in self.lines)


def fill(
    quiz: Quiz,
    tables: Sequence[Table],
    *,
    assignment_title: str = "",
    grade_unfinished: bool = False,
    confirmed: Container[str] = (),
) -> Filling:
    """Raises `ReadError` for a file that is no gradebook. `confirmed` holds `Line.pair`s."""
    found = read_list(tables)
    book, header = _gradebook(found, quiz)
    under = partial(_fill_under, quiz, found, book, header, grade_unfinished, confirmed)
    if chosen := [each for each in book.assignments if each.title == assignment_title]:
        return under(chosen[0])
    # Another test may have the same title, so replace grades only if the teacher chooses to.
    namesakes = (under(each) for each in book.assignments if each.is_namesake)
    harmless = (filling for filling in namesakes if not filling.replaces_grades)
    return next(harmless, None) or under(book.assignments[0])


def _fill_under(
    quiz: Quiz,
    found: ClassList,
    book: Gradebook,
    header: Row,
    grade_unfinished: bool,
    confirmed: Container[str],
    assignment: Assignment,
) -> Filling:
    rows = book.rows_with_new_assignment if assignment.is_new else found.table.rows
    by_number = {row.number: row for row in rows}
    results = {child.enrollment_id: child for child in quiz_results(quiz).children}
    children = list(ever_enrolled(quiz.school_class).filter(pk__in=results))
    # A row that an import would leave out, for a garbled name say, may still be a child's.
    people = [(entry, entry.child) for entry in found.entries if entry.child]
    matches = match([listed for _entry, listed in people], children)
    lines, guesses, namesakes, strangers = [], [], [], []
    for (entry, listed), matched in zip(people, matches, strict=True):
        if matched is None:
            strangers += [] if entry.reason else [listed.name]
            continue
        name, result = matched.enrollment.student.full_name, results[matched.enrollment.pk]
        grade = _grade(result, assignment, grade_unfinished)
        old_grade = by_number[entry.row].text(assignment.column)
        has_another_id = ids_differ(listed.school_id, matched.enrollment.student.school_id)
        line = Line(name, result, entry.row, listed, grade, old_grade, has_another_id)
        if matched.likeness is Likeness.NAMESAKE:
            namesakes.append(name)
        elif matched.likeness is Likeness.SAME or line.pair in confirmed:
            lines.append(line)
        if matched.likeness is Likeness.ALIKE:
            guesses.append((line, line.pair in confirmed))
    placed = {matched.enrollment for matched in matches if matched}
    missing = [child.student.full_name for child in children if child not in placed]
    grades = {line.row: line.grade for line in lines if line.grade}
    rows = books.padded(books.with_cells(rows, assignment.column, grades), by_number[header.number])
    if book.identity_columns:
        rows = books.with_only(rows, [*range(book.identity_columns), assignment.column])
    content = books.write_back(found.table, rows)
    return Filling(book, assignment, lines, guesses, namesakes, missing, strangers, content)


def _gradebook(found: ClassList, quiz: Quiz) -> tuple[Gradebook, Row]:
    if len(found.likely_sheets) > 1:
        raise ReadError(_("That workbook has several lists. Save this class’s sheet as CSV."))
    if header := found.layout.header:
        book = canvas.read(found.table, header, quiz.name, quiz.length)
        if book := book or powerschool.read(found.table, header):
            if found.layout.question:
                raise ReadError(found.layout.question + " " + _("Export the file again."))
            return book, header.row
    raise ReadError(
        _(
            "That is neither a Canvas gradebook (with the columns Student, ID and Section) nor a "
            "PowerSchool score template (with Student Num, Student Name and Score). "
            "Keep the columns in the order in which they were exported."
        )
    )


def _is_partial(result: ChildResult) -> bool:
    return result.status is not Status.FINISHED and result.score.answered > 0


def _grade(result: ChildResult, assignment: Assignment, grade_unfinished: bool) -> str:
    """Out of the questions answered, as in every report: unanswered is not wrong."""
    score = result.score
    if not score.answered or (_is_partial(result) and not grade_unfinished):
        return ""
    return books.write_number(assignment.points * score.right / score.answered)
