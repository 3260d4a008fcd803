"""Finds a table's name columns from its headings, or else guesses them from its cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from django.utils.translation import gettext as _

from classroom.people.rosters.names import fold
from classroom.people.rosters.reading.headings import (
    NAME_FIELDS,
    OWN_HEADINGS,
    Columns,
    Field,
    Header,
    as_header,
    find_header,
    is_name_heading,
    is_other_heading,
)
from classroom.people.rosters.reading.spelling import (
    could_be_two_names,
    looks_like_a_name,
    take_id,
    unmarked,
)
from classroom.people.rosters.reading.tables import Row, Table

CHOOSABLE = (Field.FIRST, Field.LAST, Field.FULL, Field.PREFERRED_FIRST, Field.ID, Field.SECTION)
_OWN_FORMAT = ("utf-8", ",", True)
_SAMPLE_ROWS = 50


@dataclass(frozen=True)
class Layout:
    header: Header | None
    columns: Columns
    question: str = ""
    """Set when the columns are only a guess, which somebody must check."""
    is_chosen: bool = False
    is_our_own: bool = False
    has_ids_in_names: bool = False
    has_wrong_accents: bool = False
    """One name shows that the file is not in the encoding that it was read in."""


def find_layout(table: Table, chosen: Columns | None = None) -> Layout:
    if chosen is None and _is_our_own(table):
        columns = {Field.FIRST: 0, Field.LAST: 1, Field.ID: 2}
        return Layout(as_header(table.rows[0]), columns, is_our_own=True)
    header = find_header(table.filled_rows)
    layout = _from_header(header, table) if header else _from_cells(table)
    if chosen is not None:
        kept = {field: place for field, place in layout.columns.items() if field not in CHOOSABLE}
        kept = {field: place for field, place in kept.items() if place not in chosen.values()}
        layout = Layout(header, kept | chosen, is_chosen=True)
    names = [row.text(layout.columns.get(Field.FULL)) for row in body(table, header)[:_SAMPLE_ROWS]]
    return replace(layout, has_ids_in_names=_most([bool(take_id(name)[1]) for name in names]))


def body(table: Table, header: Header | None) -> list[Row]:
    return [row for row in table.filled_rows if not header or row.number > header.row.number]


def is_heading_row(row: Row, columns: Columns) -> bool:
    """Reports repeat their headings on each page."""
    texts = [row.text(columns[field]) for field in NAME_FIELDS if field in columns]
    return any(texts) and all(is_name_heading(text) for text in texts if text)


def _is_our_own(table: Table) -> bool:
    is_as_written = (table.encoding, table.separator, table.has_byte_order_mark) == _OWN_FORMAT
    return is_as_written and tuple(table.rows[0].cells) == OWN_HEADINGS


def is_canvas(header: Header) -> bool:
    keys = [key for key in header.keys if key]
    starts_so = keys[:2] == ["student", "id"] or keys[:3] == ["lastname", "firstname", "id"]
    return starts_so and "section" in keys


def _from_header(header: Header, table: Table) -> Layout:
    found, rows = header.candidates, body(table, header)
    columns = {field: places[0][1] for field, places in found.items()}
    columns.pop(Field.ID, None)
    if (place := _id_column(header, rows)) is not None:
        columns[Field.ID] = place
    headed = {field: columns.pop(field) for field in NAME_FIELDS if field in columns}
    names, question = _settle_names(headed, header, table, rows[:_SAMPLE_ROWS])
    for field in names.keys() & headed.keys():
        ranks = [rank for rank, _place in found[field]]
        if len(ranks) > 1 and ranks[0] == ranks[1]:
            question = _("More than one column has a heading like “%(heading)s”.")
            question %= {"heading": header.row.text(headed[field])}
    repeats = islice((row for row in rows if is_heading_row(row, names)), _SAMPLE_ROWS)
    if other := next((row for row in repeats if _heads_another_table(row, names)), None):
        question = _("Row %(number)d has other headings. Keep one table in the file.")
        question %= {"number": other.number}
    others = {field: place for field, place in columns.items() if place not in names.values()}
    return Layout(header, others | names, question)


def _settle_names(
    headed: Columns, header: Header, table: Table, rows: Sequence[Row]
) -> tuple[Columns, str]:
    """Choose the name's columns. What "Name" means depends on the cells and other headings."""
    first, last, full = (headed.get(field) for field in NAME_FIELDS)
    if first is not None and last is not None:
        is_the_childs = full is not None and "student" in header.keys[full]
        if full is not None and is_the_childs and _is_someone_else(rows, full, first):
            return {Field.FULL: full}, _("The student’s name and the first names do not agree.")
        return {Field.FIRST: first, Field.LAST: last}, ""
    if full is None and first is not None and header.keys[first].startswith("nombre"):
        first, full = None, first
    if full is not None:
        if last is not None and not _holds(rows, full, last):
            return {Field.FIRST: full, Field.LAST: last}, ""
        if first is not None and not _holds(rows, full, first) and not _are_whole(rows, full):
            return {Field.FIRST: first, Field.LAST: full}, ""
        if first is None and last is None and _goes_on_in_next_column(rows, full):
            question = _("The names seem to go on in the column after “%(heading)s”.")
            question %= {"heading": header.row.text(full)}
            return {Field.LAST: full, Field.FIRST: full + 1}, question
        return {Field.FULL: full}, ""
    if first is None:
        return headed, _("There is a heading for last names, but none for first names.")
    if len(_name_columns(table, rows)) > 1:
        return headed, _("There is a heading for first names, but none for last names.")
    return headed, ""


def _holds(rows: Sequence[Row], whole: int, part: int) -> bool:
    pairs = [(fold(row.text(whole)), fold(row.text(part))) for row in rows]
    return _most([" " in text and bit in text for text, bit in pairs])


def _are_whole(rows: Sequence[Row], place: int) -> bool:
    return _most([bool(re.search("[ ,]", unmarked(row.text(place)))) for row in rows])


def _is_someone_else(rows: Sequence[Row], full: int, first: int) -> bool:
    """As in a list of contacts, where the first names are the parents'."""
    return _are_whole(rows, full) and not _holds(rows, full, first)


def _goes_on_in_next_column(rows: Sequence[Row], place: int) -> bool:
    """As under a merged heading, or when "Last, First" has lost its quotation marks."""
    texts = [row.text(place + 1) for row in rows]
    names = {text for text in texts if len(text) > 1 and looks_like_a_name(text)}
    return 2 * len(names) > len(rows) and not _are_whole(rows, place)


def _heads_another_table(row: Row, names: Columns) -> bool:
    other = as_header(row)
    found = other.candidates if other else {}
    parts = [field for field in (Field.FIRST, Field.LAST) if field in found]
    return len(parts) == 2 and any(found[field][0][1] != names.get(field) for field in parts)


def _id_column(header: Header, rows: Sequence[Row]) -> int | None:
    keys = header.keys
    for _rank, place in header.candidates.get(Field.ID, []):
        # Canvas's "ID" is its own, and Clever's "School_id" is the school's.
        if keys[place] == "id" and is_canvas(header):
            continue
        ids = [text for row in rows if (text := row.text(place))]
        is_shared = keys[place] == "schoolid" and len(ids) > 1 and len(set(ids)) == 1
        if ids and not is_shared and not _counts_the_rows(keys[place], ids):
            return place
    return None


def _counts_the_rows(heading: str, ids: Sequence[str]) -> bool:
    """Whether the column only numbers the rows. Such numbers change, so they are not ids."""
    counting = [str(number) for number in range(1, len(ids) + 1)]
    return len(ids) > 1 and list(ids) == counting and bool(re.search("num|no$|^no", heading))


def _from_cells(table: Table) -> Layout:
    rows = table.filled_rows[:_SAMPLE_ROWS]
    places = _name_columns(table, rows)
    if not places:
        is_headed = is_other_heading(rows[0].text(0))
        return Layout(None, {Field.FULL: 0}, _no_name_heading() if is_headed else "")
    name, others = places[0], [place for place in range(table.width) if place != places[0]]
    are_whole = _are_whole(rows, name)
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
    question = ""
    is_headed = is_other_heading(rows[0].text(name))
    if is_headed or (has_more and (has_unknown_headings or not are_whole)):
        question = _no_name_heading()
    elif _most([could_be_two_names(row.text(name)) for row in rows]):
        question = _("A line such as “%(line)s” could be one child or two.")
        question %= {"line": next(filter(could_be_two_names, (row.text(name) for row in rows)))}
    return Layout(None, {Field.FULL: name}, question)


def _no_name_heading() -> str:
    return _("No heading says which column has the names.")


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
