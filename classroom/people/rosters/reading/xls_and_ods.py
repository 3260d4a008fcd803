"""The visible sheets of an XLS or ODS workbook, as text."""

import json
import subprocess
import sys

from django.utils.translation import gettext as _

from classroom.people.rosters.reading import calamine_process, limits
from classroom.people.rosters.reading.calamine_process import TOO_LARGE
from classroom.people.rosters.reading.errors import ReadError
from classroom.people.rosters.reading.tables import Row, Table

# The process limits its own work. This is for one that hangs.
_LONGEST_WAIT_SECONDS = 30


def read_sheets(data: bytes) -> list[Table]:
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise ReadError(_("That workbook has a password. Save a copy without one."))
    budget, tables = limits.Budget(), []
    for title, lines in json.loads(_converted(data)).items():
        rows = [Row(number, cells) for number, cells in enumerate(lines, 1)]
        for row in rows:
            budget.spend(len(row.cells), is_empty=row.is_empty)
        tables.append(Table(rows, title=title))
    return tables


def _converted(data: bytes) -> bytes:
    # With -P, the modules beside the program cannot hide the standard library's.
    command = [sys.executable, "-P", calamine_process.__file__]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=_LONGEST_WAIT_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        raise limits.too_many_cells() from None
    if done.returncode == 0:
        return done.stdout
    if done.returncode == TOO_LARGE or b"memory allocation" in done.stderr:
        raise limits.too_many_cells()
    # Given bytes and no file name, calamine does not say which of these it met.
    message = _(
        "That file is damaged, is no workbook, has a password, or has a cell far beyond the list. "
        "Copy the list to a new workbook. Save it as XLSX or CSV."
    )
    raise ReadError(message)
