from django.utils.translation import gettext as _

from classroom.people.rosters.reading.errors import ReadError

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 5 * MEGABYTE
MAX_UNPACKED_BYTES = 20 * MEGABYTE
MAX_PASTE_LENGTH = 100_000
MAX_ROWS = 5_000
MAX_COLUMNS = 1_000
# Titles and headings, which come on top of the rows.
MAX_HEADING_ROWS = 50
# Empty rows and cells cost time too.
MAX_LINES = 100_000
MAX_CELLS = 2_000_000
# openpyxl takes 5 to 50 microseconds over each XML element. A cell is two or three of them.
MAX_CELL_ELEMENTS = 400_000
MAX_OTHER_ELEMENTS = 40_000


def file_too_large() -> str:
    message = _("That file is larger than %(megabytes)d MB. Export only your own class.")
    return message % {"megabytes": MAX_FILE_BYTES // MEGABYTE}


def too_many_rows() -> ReadError:
    message = _("That list has more than %(limit)s rows. Keep only your own class.")
    return ReadError(message % {"limit": f"{MAX_ROWS:,}"})


def too_many_cells() -> ReadError:
    message = _(
        "That workbook has too many cells or formats, counting empty ones. "
        "Copy your own class to a new workbook, or save it as CSV."
    )
    return ReadError(message)


class Budget:
    """Counts a file's rows as they are read, to refuse it at the first one past a limit."""

    def __init__(self) -> None:
        self._lines = self._rows = self._cells = 0

    def spend(self, width: int, *, is_empty: bool) -> None:
        self._lines += 1
        self._rows += not is_empty
        self._cells += width
        if self._rows > MAX_ROWS + MAX_HEADING_ROWS or self._lines > MAX_LINES:
            raise too_many_rows()
        if width > MAX_COLUMNS or self._cells > MAX_CELLS:
            raise ReadError(_("That list has too many columns. Keep only the names and ids."))
