"""Where a table keeps its names: told by its headings, or else guessed from its cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from classroom.rosters.reading.headings import Columns, Field, Header, find_header
from classroom.rosters.reading.spelling import looks_like_a_name, unmarked
from classroom.rosters.reading.tables import Row, Table

CHOOSABLE = (Field.FIRST, Field.LAST, Field.FULL, Field.ID, Field.SECTION)
NAME_FIELDS = (Field.FIRST, Field.LAST, Field.FULL)
# The headings of our own export, whose rows are taken as they stand.
OWN_HEADINGS = ("first_name", "last_name", "school_id")
_SAMPLE_ROWS = 50


@dataclass(frozen=True)
class Layout:
    header: Header | None
    columns: Columns
    question: str = ""
    """Set when the columns are only a guess, which somebody must check."""
    is_chosen: bool = False

    @property
    def is_our_own(self) -> bool:
        return self.header is not None and tuple(self.header.row.cells) == OWN_HEADINGS


def find_layout(table: Table, chosen: Columns | None = None) -> Layout:
    header = find_header(table.filled_rows)
    layout = _from_header(header, table) if header else _from_cells(table)
    if chosen is None:
        return layout
    kept = {field: place for field, place in layout.columns.items() if field not in CHOOSABLE}
    return Layout(header, kept | chosen, is_chosen=True)


def is_canvas(header: Header) -> bool:
    keys = [key for key in header.keys if key]
    starts_so = keys[:2] == ["student", "id"] or keys[:3] == ["lastname", "firstname", "id"]
    return starts_so and "section" in keys


def _from_header(header: Header, table: Table) -> Layout:
    found = header.candidates
    columns = {field: places[0][1] for field, places in found.items() if field is not Field.ID}
    body = [row for row in table.filled_rows if row.number > header.row.number]
    if (place := _id_column(header, body)) is not None:
        columns[Field.ID] = place
    keys, question = header.keys, ""
    if Field.LAST in columns and Field.FULL in columns:
        full = columns.pop(Field.FULL)
        columns.setdefault(Field.FIRST, full)  # "Name" beside "Surname"
    elif Field.FIRST in columns and Field.LAST not in columns:
        first = columns.pop(Field.FIRST)
        if Field.FULL not in columns:
            columns[Field.FULL if keys[first].startswith("nombre") else Field.FIRST] = first
            if Field.FIRST in columns and len(_name_columns(table, body)) > 1:
                question = _("There is a heading for first names, but none for last names.")
    elif Field.FIRST not in columns and Field.FULL not in columns:
        question = _("There is a heading for last names, but none for first names.")
    for field in NAME_FIELDS:
        ranks = [rank for rank, _place in found.get(field, [])]
        if field in columns and len(ranks) > 1 and ranks[0] == ranks[1]:
            question = _("More than one column has a heading like “%(heading)s”.")
            question %= {"heading": header.row.text(columns[field])}
    return Layout(header, columns, question)


def _id_column(header: Header, body: Sequence[Row]) -> int | None:
    keys = header.keys
    for _rank, place in header.candidates.get(Field.ID, []):
        # Canvas's "ID" is its own, and Clever's "School_id" is the school's.
        if keys[place] == "id" and is_canvas(header):
            continue
        ids = [text for row in body if (text := row.text(place))]
        is_shared = keys[place] == "schoolid" and len(ids) > 1 and len(set(ids)) == 1
        if ids and not is_shared:
            return place
    return None


def _from_cells(table: Table) -> Layout:
    rows = table.filled_rows[:_SAMPLE_ROWS]
    places = _name_columns(table, rows)
    if not places:
        return Layout(None, {Field.FULL: 0})
    name, others = places[0], [place for place in range(table.width) if place != places[0]]
    are_whole = _most([" " in unmarked(row.text(name)) for row in rows])
    if len(places) > 1:
        question = _("No headings say which column has the first names and which the last.")
        if are_whole:
            return Layout(None, {Field.FULL: name}, question)
        first, last = places[:2]
        if table.separator == "," and table.width == 2:
            first, last = last, first
        return Layout(None, {Field.FIRST: first, Field.LAST: last}, question)
    has_more = _most([any(_is_data(row, place, name) for place in others) for row in rows])
    has_unknown_headings = any(looks_like_a_name(rows[0].text(place)) for place in others)
    if has_more and (has_unknown_headings or not are_whole):
        return Layout(None, {Field.FULL: name}, _("No heading says which column has the names."))
    return Layout(None, {Field.FULL: name})


def _is_data(row: Row, place: int, name_place: int) -> bool:
    """Anything but the numbering or bullets in front of the names."""
    text = row.text(place)
    return bool(unmarked(text) if place < name_place else re.search(r"\w", text))


def _name_columns(table: Table, rows: Sequence[Row]) -> list[int]:
    rows = rows[:_SAMPLE_ROWS]
    return [
        place
        for place in range(table.width)
        if _most([looks_like_a_name(row.text(place)) for row in rows])
    ]


def _most(answers: Sequence[bool]) -> bool:
    return 2 * sum(answers) > len(answers)
