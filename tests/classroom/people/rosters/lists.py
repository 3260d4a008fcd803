"""Class lists to read. Every name in `samples/` is invented."""

import csv
import io
import json
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook, load_workbook

from classroom.people.rosters.reading.lists import read_list
from classroom.people.rosters.reading.sources import file_tables

SAMPLES = Path(__file__).with_name("samples")
EXPECTED = {
    sample: [tuple(name) for name in names]
    for sample, names in json.loads((SAMPLES / "expected.json").read_bytes()).items()
}
_ENCODINGS = {"excel-unicode.txt": "utf-16", "powerschool_pst.csv": "cp1252"}


def sample(name):
    return (SAMPLES / name).read_bytes()


def rows_of(name):
    if name.endswith(".xlsx"):
        rows = load_workbook(SAMPLES / name).active.values
        return [["" if cell is None else str(cell) for cell in row] for row in rows]
    text = sample(name).decode(_ENCODINGS.get(name, "utf-8-sig"))
    return list(csv.reader(text.splitlines(), delimiter="\t" if name.endswith(".txt") else ","))


def as_text(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(*sheets, merged=()):
    book = Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Period {number}")
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    return saved(book)


def saved(book):
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def read(content, **choices):
    return read_list(file_tables(as_bytes(content)), **choices)


def names(found):
    assert not found.layout.question
    return [child.name for child in found.children]


def upload(content):
    return SimpleUploadedFile("list.csv", as_bytes(content))
