"""Reads delimited text as a table, and detects its separator."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from django.utils.translation import gettext as _

from classroom.people.rosters.reading import reflowing
from classroom.people.rosters.reading.errors import ReadError
from classroom.people.rosters.reading.headings import OWN_HEADINGS, find_header
from classroom.people.rosters.reading.limits import (
    MAX_COLUMNS,
    MAX_HEADING_ROWS,
    MAX_LINES,
    Budget,
    too_many_rows,
)
from classroom.people.rosters.reading.tables import Row, Table

# The tab comes first so that it wins ties: text with no separator is then one column.
SEPARATORS = "\t;,|"
_BLANK = f"\r\n \0\x1a{SEPARATORS}"
_SAMPLE_LENGTH = 50_000
# A comma with a space after it belongs to "Last, First".
_SIGN_OF = {"\t": "\t", ";": r";.*\w", "|": r"\|", ",": r',[^\s,]|",|^,'}


def read_table(text: str) -> Table:
    line_end = re.search(r"\r\n|\r|\n", text)
    # Check the number of lines first, because the search for headings would read them all.
    if text.count("\n", 0, len(text.rstrip(_BLANK))) > MAX_LINES:
        raise too_many_rows()
    body = re.sub("[\v\u2028\u2029]", "\n", text.lstrip("\ufeff"))
    body = reflowing.one_to_a_line(body)
    separator = _separator(body[:_SAMPLE_LENGTH])
    is_aligned = separator == "\t" and reflowing.is_aligned_by_spaces(body[:_SAMPLE_LENGTH])
    if is_aligned:
        body = reflowing.with_tabs_for_gaps(body)
    # A spreadsheet may save a million empty rows after the last.
    body = body.rstrip(f"\r\n {separator}\0\x1a")
    budget, rows = Budget(), []
    for row in _rows(body, separator):
        budget.spend(len(row.cells), is_empty=row.is_empty)
        rows.append(row)
    _check_quotes(body, separator, rows)
    return Table(
        rows,
        separator=separator,
        line_end=line_end[0] if line_end else "\r\n",
        is_aligned=is_aligned,
    )


def unwrapped(table: Table) -> Table:
    """A spreadsheet set to another separator opens a CSV file with each line in one cell."""
    if any(cell.strip() for row in table.filled_rows for cell in row.cells[1:]):
        return table
    lines = [" ".join("".join(row.cells[:1]).splitlines()) for row in table.rows]
    if not any(re.search(r"[,;]\S", line) for line in lines[:MAX_HEADING_ROWS]):
        return table
    inner = read_table("\n".join(lines))
    header = find_header(inner.filled_rows)
    if not header or len(header.candidates) < 2:
        return table
    return replace(table, rows=inner.rows, separator=inner.separator)


def _separator(sample: str) -> str:
    if sample.startswith(",".join(OWN_HEADINGS)):
        return ","
    fits = {}
    for separator in SEPARATORS:
        rows = (row for row in _rows(sample, separator) if not row.is_empty)
        if header := find_header(Row(row.number, row.cells[:MAX_COLUMNS]) for row in rows):
            fits[separator] = (header.strength, len(header.row.cells))
    if fits:
        return max(fits, key=fits.__getitem__)
    lines = list(islice(filter(str.strip, sample.splitlines()), MAX_HEADING_ROWS))
    for separator, sign in _SIGN_OF.items():
        if 2 * sum(bool(re.search(sign, line[:1000])) for line in lines) > len(lines):
            return separator
    return "\t"


def _rows(text: str, separator: str, number: int = 1, strict: bool = False) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        skipinitialspace=f'{separator} "' in text,
        strict=strict,
    )
    try:
        for cells in reader:
            yield Row(number, cells)
            number = reader.line_num + 1
    except csv.Error:
        message = _("Row %(number)d has a quotation mark that is never closed, or a huge cell.")
        raise ReadError(message % {"number": number}) from None


def _check_quotes(text: str, separator: str, rows: list[Row]) -> None:
    """A stray quotation mark is harmless, unless it swallows the rows after it."""
    if '"' not in text:
        return
    lines = io.StringIO(text, newline="").readlines()
    ends = [*(row.number for row in rows[1:]), len(lines) + 1]
    for row, end in zip(rows, ends, strict=True):
        if end - row.number > 1:
            record = "".join(lines[row.number - 1 : end - 1])
            next(_rows(record, separator, row.number, strict=True))
