"""Tables as CSV and XLSX downloads, in bounded memory. Text always stays text."""

import csv
import io
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from itertools import islice
from typing import IO, Any, cast

from django.http import FileResponse, Http404, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils import timezone, translation

from classroom.web.ui.downloads import escape_formula, file_name, save_as

Cell = str | int | float | date | datetime | None
Row = Sequence[Cell]

XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
XLSX_MAX_ROWS = 1_048_576
ROWS_PER_CHUNK = 500


@dataclass(frozen=True)
class Sheet:
    key: str
    title: str
    header: Sequence[str]
    rows: Callable[[], Iterable[Row]]
    on_request: bool = False
    """Too long to ride along in the report's workbook."""


def download(
    name: Sequence[str],
    sheets: Sequence[Sheet],
    file_format: str,
    only: str = "",
    day: date | None = None,
) -> HttpResponse:
    """A CSV holds one sheet, the first unless `only` names another. A workbook holds them all."""
    chosen = [s for s in sheets if (s.key == only if only else not s.on_request)]
    if not chosen or file_format not in ("csv", "xlsx"):
        raise Http404
    parts = [*name, chosen[0].title if only else "", str(day or timezone.localdate())]
    response: HttpResponseBase
    if file_format == "csv":
        chunks = _csv(chosen[0], timezone.get_current_timezone(), translation.get_language())
        response = StreamingHttpResponse(chunks, content_type="text/csv; charset=utf-8")
    else:
        response = FileResponse(_workbook(chosen), content_type=XLSX_TYPE)
    save_as(response, file_name(parts, file_format))
    # The guards are typed for plain responses, but pass any through.
    return cast(HttpResponse, response)


def _csv(sheet: Sheet, zone: tzinfo, language: str | None) -> Iterator[bytes]:
    # Without the byte order mark, Excel reads José as JosÃ©.
    yield _csv_lines([sheet.header], zone).encode("utf-8-sig")
    rows = _lazily(sheet)
    while True:
        # The view has returned by now, and its time zone and language went with it.
        with timezone.override(zone), translation.override(language):
            lines = _csv_lines(islice(rows, ROWS_PER_CHUNK), zone)
        if not lines:
            return
        yield lines.encode()


def _lazily(sheet: Sheet) -> Iterator[Row]:
    yield from sheet.rows()


def _csv_lines(rows: Iterable[Row], zone: tzinfo) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_csv_cell(cell, zone) for cell in row] for row in rows)
    return text.getvalue()


def _csv_cell(cell: Cell, zone: tzinfo) -> Cell:
    if isinstance(cell, str):
        return escape_formula(cell)
    if isinstance(cell, datetime):
        return cell.astimezone(zone).strftime("%Y-%m-%d %H:%M:%S")
    return cell


def _workbook(sheets: Sequence[Sheet]) -> IO[bytes]:
    # Imported late: it takes 2.5 MB, and most runs of the server never need it.
    from xlsxwriter import Workbook

    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    # A folder of our own, so that a failure leaves no child's name lying in a shared one.
    with tempfile.TemporaryDirectory() as scratch:
        book = Workbook(file, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        for sheet in sheets:
            _write_sheet(book, sheet)
        book.close()
    file.seek(0)
    return file


def _write_sheet(book: Any, sheet: Sheet) -> None:
    zone = timezone.get_current_timezone()
    day = book.add_format({"num_format": "yyyy-mm-dd"})
    moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm"})
    page, pages, line = _add_page(book, sheet, sheet.title), 1, 0
    for row in sheet.rows():
        line += 1
        if line == XLSX_MAX_ROWS:
            pages, line = pages + 1, 1
            page = _add_page(book, sheet, f"{sheet.title} {pages}")
        for column, cell in enumerate(row):
            if cell is None or cell == "":
                continue
            if isinstance(cell, str):
                page.write_string(line, column, cell)
            elif isinstance(cell, datetime):
                local = cell.astimezone(zone).replace(tzinfo=None)
                page.write_datetime(line, column, local, moment)
            elif isinstance(cell, date):
                page.write_datetime(line, column, cell, day)
            else:
                page.write_number(line, column, cell)


def _add_page(book: Any, sheet: Sheet, title: str) -> Any:
    page = book.add_worksheet(title)
    heading = book.add_format({"bold": True, "text_wrap": True, "valign": "top"})
    page.set_column(0, len(sheet.header) - 1, 18)
    page.freeze_panes(1, 1)
    for column, text in enumerate(sheet.header):
        page.write_string(0, column, text, heading)
    return page
