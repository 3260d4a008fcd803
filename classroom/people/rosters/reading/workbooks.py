"""The visible sheets of a workbook, as text. XLSX goes to openpyxl, which keeps an id's zeros."""

import io
import re
import warnings
import zipfile
from contextlib import closing
from typing import Any

from django.utils.translation import gettext as _

from classroom.people.rosters.reading import limits, xls_and_ods
from classroom.people.rosters.reading.errors import ReadError
from classroom.people.rosters.reading.limits import MAX_UNPACKED_BYTES, MEGABYTE, Budget
from classroom.people.rosters.reading.tables import Row, Table

# Its warnings quote cells, and would land in the log.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


_ZIP = b"PK\x03\x04"
_OFFICE_97 = b"\xd0\xcf\x11\xe0"  # Also the wrapper of a workbook with a password.


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OFFICE_97))


def read_sheets(data: bytes) -> list[Table]:
    if data.startswith(_OFFICE_97):
        return xls_and_ods.read_sheets(data)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_unpacked_size(archive)
            if _is_ods(archive):
                return xls_and_ods.read_sheets(data)
            _check_kind(archive.namelist())
            _check_elements(archive)
        return _sheets(data)
    except ReadError:
        raise
    except Exception:  # openpyxl lets out whatever a damaged part happens to cause.
        message = _("That file is damaged or is not an Excel workbook. Save it as XLSX or CSV.")
        raise ReadError(message) from None


def _is_ods(archive: zipfile.ZipFile) -> bool:
    return "mimetype" in archive.namelist() and b".spreadsheet" in archive.read("mimetype")


def _check_kind(parts: list[str]) -> None:
    """Refuse a ZIP archive that is not a workbook, with advice that suits its format."""
    if any(part.startswith("xl/") for part in parts):
        return
    if "word/document.xml" in parts:
        raise ReadError(_("That is a Word document. Copy its names and paste them."))
    if "content.xml" in parts:
        raise ReadError(_("That OpenDocument file is no spreadsheet. Paste its names instead."))
    if any(part.endswith(".iwa") for part in parts):
        raise ReadError(_("That is a Numbers file. Export it as XLSX or CSV."))
    if any(part.lower().endswith((".csv", ".tsv", ".xlsx")) for part in parts):
        message = _("That is a ZIP archive. Unpack it and choose the list, such as users.csv.")
        raise ReadError(message)


def _check_unpacked_size(archive: zipfile.ZipFile) -> None:
    # `zipfile` never unpacks more of a part than the size that is listed for it.
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        message = _("That workbook unpacks to more than %(megabytes)d MB. Save it as CSV.")
        raise ReadError(message % {"megabytes": MAX_UNPACKED_BYTES // MEGABYTE})


def _check_elements(archive: zipfile.ZipFile) -> None:
    """openpyxl builds a whole row, or all the styles, before we could count what is in them."""
    in_cells = in_others = 0
    for part in archive.infolist():
        content = archive.read(part)
        elements = max(content.count(b"<") - content.count(b"</"), content.count(b"=") // 4)
        if re.match(
            r"xl/(?:worksheets/|sharedStrings|calcChain|pivotCache/|media/)", part.filename
        ):
            in_cells += elements
        else:
            in_others += elements
    if in_cells > limits.MAX_CELL_ELEMENTS or in_others > limits.MAX_OTHER_ELEMENTS:
        raise limits.too_many_cells()


def _sheets(data: bytes) -> list[Table]:
    # Imported late: it is slow to load, and most runs of the server never need it.
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    with closing(book):
        budget = Budget()
        return [_table(sheet, budget) for sheet in book if sheet.sheet_state == "visible"]


def _table(sheet: Any, budget: Budget) -> Table:
    sheet.reset_dimensions()  # Some programs state a size that cuts rows off.
    rows = []
    for number, cells in enumerate(sheet.iter_rows(), 1):
        row = Row(number, ["" if cell.value is None else _text(cell) for cell in cells])
        budget.spend(len(cells), is_empty=row.is_empty)
        rows.append(row)
    return Table(rows, title=sheet.title)


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    # An id that shows as 000120 is stored as 120.
    if isinstance(value, int) and re.fullmatch("0+", cell.number_format):
        return str(value).zfill(len(cell.number_format))
    return str(value).replace("_x000D_", "")
