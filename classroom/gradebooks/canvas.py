"""Canvas's gradebook export. Its identity columns are checked by position, so they stay put."""

import re
from decimal import Decimal

from classroom.gradebooks.books import (
    Assignment,
    Gradebook,
    read_points,
    with_cells,
    with_new_column,
)
from classroom.rosters.reading.headings import Header, key
from classroom.rosters.reading.layouts import is_canvas
from classroom.rosters.reading.tables import Row, Table

# Canvas drops such a column without a word.
_TOTAL = re.compile(r"(Current|Final|Override) (Score|Points|Grade)", re.IGNORECASE)
_ASSIGNMENT_ID = re.compile(r"\s*\((\d+)\)$")
_RESERVED = {"student", "lastname", "firstname", "id", "sisuserid", "sisloginid", "section"}
_RESERVED |= {"integrationid", "rootaccount"}


def read(table: Table, header: Header, quiz_title: str, questions: int) -> Gradebook | None:
    if not is_canvas(header):
        return None
    rows = [row for row in table.rows if row.number >= header.row.number]
    points_row = next((row for row in rows if "pointspossible" in map(key, row.cells[:3])), None)
    existing = [
        Assignment(column, header.row.text(column), points)
        for column in range(header.keys.index("section") + 1, len(header.row.cells))
        if points_row
        and (points := read_points(points_row.text(column)))
        and not _TOTAL.search(header.row.text(column))
    ]
    # Canvas keeps its totals last.
    totals = (place for place, title in enumerate(header.row.cells) if _TOTAL.search(title))
    column = next(totals, table.width)
    new = Assignment(column, _new_title(quiz_title, header), Decimal(questions), is_new=True)
    rows = with_new_column(rows, column)
    if points_row is None:
        points_row = Row(0, ["    Points Possible", *[""] * new.column])
        rows.insert(1, points_row)
    texts = {header.row.number: new.title, points_row.number: str(questions)}
    titles = {key(quiz_title), key(new.title)}
    namesakes = [each for each in existing if key(_ASSIGNMENT_ID.sub("", each.title)) in titles]
    others = [each for each in existing if each not in namesakes]
    return Gradebook("Canvas", [*namesakes, new, *others], with_cells(rows, new.column, texts))


def _new_title(quiz_title: str, header: Header) -> str:
    """A title that Canvas takes for a new assignment, and for nothing else."""
    title = _ASSIGNMENT_ID.sub(r" [\1]", _TOTAL.sub(r"\1-\2", quiz_title)).strip()
    if key(title) in {*_RESERVED, *header.keys} or not re.match(r"[\d\s]*[^\W\d]", title):
        return f"Stateside: {title}"
    return title
