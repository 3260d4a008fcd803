"""Reading a log of answers: CSV with the columns learner, fact, seconds, kind and correct."""

import codecs
import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

COLUMNS = ("learner", "fact", "seconds", "kind", "correct")
MAX_BYTES = 50_000_000
MAX_SECONDS = 1e11
LINES_ABOVE_HEADER = 20
MARKS = {"1": True, "1.0": True, "true": True, "0": False, "0.0": False, "false": False}
NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE | re.ASCII)


class LogError(Exception):
    """The message tells the user what is wrong with their file."""


class Row(NamedTuple):
    learner: str
    fact: str
    seconds: float
    correct: bool | None
    """None when the answer was shown and not asked for."""


def read_log(path: Path) -> list[Row]:
    """The rows, in time order. Rows at one time keep the file's order."""
    text = _read_text(path)
    delimiter = _delimiter(text)
    lines = _lines(text, delimiter)
    header = next((names for _, cells in lines if (names := _as_header(cells))), [])
    if doubled := [name for name in COLUMNS if header.count(name) > 1]:
        raise LogError(f"The header names {doubled[0]} twice.")
    places = [header.index(name) for name in COLUMNS]
    rows = []
    for number, cells in lines:
        try:
            if len(cells) <= max(places) or any(cells[len(header) :]):
                raise LogError(f"it has {len(cells)} cells, but the header has {len(header)}.")
            rows.append(_row(*(cells[place] for place in places)))
        except LogError as error:
            raise LogError(f"Line {number}: {error}") from None
    return sorted(rows, key=lambda row: row.seconds)


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise LogError(f"It cannot be read: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise LogError(f"It is over the limit of {MAX_BYTES // 1_000_000} MB.")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        # Names are only compared with each other, so any one-byte encoding will do.
        text = data.decode("latin-1")
    if "\0" in text:
        raise LogError("It is not a text file. Save it as CSV in UTF-8.")
    if not text.strip():
        raise LogError("It is empty.")
    return text


def _delimiter(text: str) -> str:
    """Find the separator that splits one of the first lines into the expected column names."""
    missing = list(COLUMNS)
    for delimiter in ",;\t|":
        for _, cells in islice(_lines(text, delimiter), LINES_ABOVE_HEADER + 1):
            names = [cell.lower() for cell in cells]
            missing = min(missing, [name for name in COLUMNS if name not in names], key=len)
            if not missing:
                return delimiter
    raise LogError(f"It needs the header {','.join(COLUMNS)}. Missing: {', '.join(missing)}.")


def _as_header(cells: Sequence[str]) -> list[str]:
    names = [cell.lower() for cell in cells]
    return names if set(COLUMNS) <= set(names) else []


def _lines(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]):
                yield reader.line_num, stripped
    except csv.Error as error:
        raise LogError(f"Line {reader.line_num}: it is not valid CSV ({error}).") from None


def _row(learner: str, fact: str, seconds: str, kind: str, correct: str) -> Row:
    if not learner or not fact:
        raise LogError(f"{'fact' if learner else 'learner'} is empty.")
    if not NUMBER.fullmatch(seconds) or abs(float(seconds)) > MAX_SECONDS:
        raise LogError(
            f"seconds must be a number such as 1234.5, up to {MAX_SECONDS:g}, not {seconds[:40]!r}."
        )
    if kind.lower() == "shown":
        return Row(learner, fact, float(seconds), None)
    if kind.lower() != "asked":
        raise LogError(f"kind must be asked or shown, not {kind[:40]!r}.")
    if correct.lower() not in MARKS:
        raise LogError(f"correct must be 1 or 0, not {correct[:40]!r}.")
    return Row(learner, fact, float(seconds), MARKS[correct.lower()])
