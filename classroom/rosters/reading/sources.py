"""A file or a paste as tables. A file's kind is told from its bytes, not from its name."""

import re

from django.utils.translation import gettext as _

from classroom.rosters.reading import delimited, encodings, limits, workbooks
from classroom.rosters.reading.errors import ReadError
from classroom.rosters.reading.tables import Table

_OFFICE_97 = b"\xd0\xcf\x11\xe0"  # Also the wrapper of a workbook with a password.
_NOT_A_LIST = re.compile(
    r'[\0-\x08]|\A\ufeff?\s*(?:%PDF|\{\\rtf|[\[{]\s*["{\[]|<(?i:[?!]|html|table))'
)


def file_tables(data: bytes) -> list[Table]:
    if len(data) > limits.MAX_FILE_BYTES:
        raise ReadError(limits.file_too_large())
    if data.startswith(b"PK\x03\x04"):
        return [delimited.unwrapped(sheet) for sheet in workbooks.read_sheets(data)]
    if data.startswith(_OFFICE_97):
        message = _("That is an old Office file, or one with a password. Save it as XLSX or CSV.")
        raise ReadError(message)
    text, encoding = encodings.decode(data)
    if _NOT_A_LIST.search(text.rstrip("\0")):
        raise ReadError(_("That is not a CSV, TSV, XLSX or text file. Try pasting its names."))
    return [delimited.unwrapped(delimited.read_table(text, encoding))]


def pasted_tables(text: str) -> list[Table]:
    if len(text) > limits.MAX_PASTE_LENGTH:
        message = _("That is more than %(limit)s characters. Upload the file instead.")
        raise ReadError(message % {"limit": f"{limits.MAX_PASTE_LENGTH:,}"})
    return [delimited.read_table(text)]
