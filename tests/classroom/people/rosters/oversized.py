"""Small files that hold far more than the limits allow."""

import io
import struct
import zipfile

from tests.classroom.people.rosters.lists import sample, workbook


def _with_part(content, name, change):
    result = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return result.getvalue()


def _xlsx(before, added, part="xl/worksheets/sheet1.xml"):
    return _with_part(workbook([["Name"]]), part, lambda xml: xml.replace(before, added + before))


def _ods(*rows):
    end = b"</table:table>"
    added = b"".join(
        b'<table:table-row table:number-rows-repeated="%d">%s</table:table-row>' % row
        for row in rows
    )
    return _with_part(
        sample("open.ods"), "content.xml", lambda xml: xml.replace(end, added + end, 1)
    )


def _gap(count):
    return b'<table:table-cell table:number-columns-repeated="%d"/>' % count


def _filled(count, text=b"x"):
    cell = b'<table:table-cell table:number-columns-repeated="%d" office:value-type="string">'
    return cell % count + b"<text:p>" + text + b"</text:p></table:table-cell>"


def _xls(row, column):
    """Moves the first cell, whose record starts with its kind, its length, row 1 and column 0."""
    start = b"\xfd\x00\x0a\x00"
    return sample("old.xls").replace(
        start + struct.pack("<HH", 1, 0), start + struct.pack("<HH", row, column), 1
    )


OVERSIZED = {
    "XLSX, a row of empty cells": lambda: _xlsx(b"</row>", b"<c/>" * 4_500_000),
    "XLSX, a far-off cell": lambda: _xlsx(
        b"</sheetData>", b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    ),
    "XLSX, millions of styles": lambda: _xlsx(b"</cellXfs>", b"<xf/>" * 3_000_000, "xl/styles.xml"),
    "XLS, a far-off cell": lambda: _xls(65_535, 255),
    "XLS, a cell off the sheet": lambda: _xls(65_535, 65_535),
    "ODS, repeated cells": lambda: _ods((5_000, _filled(16_000))),
    "ODS, repeated long text": lambda: _ods((1_000, _filled(900, b"x" * 100_000))),
    "ODS, a far-off cell": lambda: _ods((1_000_000, _gap(1)), (1, _gap(16_000) + _filled(1))),
    "HTML, a row of empty cells": lambda: b"<table><tr>" + b"<td>" * 1_200_000,
    "CSV, a row of empty cells": lambda: b"First,Last\nAva" + b"," * 5_000_000 + b"x",
    "CSV, a far-off row": lambda: b"First,Last" + b"\n" * 5_000_000 + b"Ava,Miller",
}
