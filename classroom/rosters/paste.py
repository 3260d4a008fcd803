"""Reads the names that a teacher pastes, one a line."""

import csv
import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from classroom.rosters.names import MAX_NAME_LENGTH, Name, fold, tidy

MAX_PASTE_LENGTH = 10_000

_LIST_MARK = re.compile(r"^(?:[(#]?\d+(?:[.):]+|\s|$)|[a-z]\)|[-*+•·◦▪■●○☐✓\u2013\u2014 ])+")
_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv)\.?", re.IGNORECASE)
_HEADING = re.compile(
    r":$|^total\b|\b(?:class|roster|period|grade|homeroom|students|(?:room|page) \d+)\b",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"[\d .,/-]*")
_PARTICLES = re.compile(r"al|bin|da|das|de|del|della|di|dos|du|el|la|le|st\.?|van|von")
_COLUMNS = {
    "first": re.compile(r"(?:student)?(?:first|given)(?:name)?|nombres?"),
    "last": re.compile(r"(?:student)?(?:last|family)(?:name)?|surname|apellidos?"),
    "full": re.compile(r"(?:student|full)?names?|students?|(?:first|last|name){2,4}"),
}


class PasteError(Exception):
    def __init__(self, problems: Sequence[str]) -> None:
        super().__init__()  # The problems quote names, which must stay out of logs.
        self.problems = problems


class _BadLineError(Exception):
    pass


def read_names(text: str) -> list[Name]:
    """Every name in the text, or a `PasteError` that names each line that cannot be read."""
    if len(text) > MAX_PASTE_LENGTH:
        message = _("That is more than %(limit)s characters. Paste only the names.")
        raise PasteError([message % {"limit": f"{MAX_PASTE_LENGTH:,}"}])
    lines = text.splitlines()
    header_number, separator, columns = _find_header(lines)
    names: list[Name] = []
    problems: list[str] = []
    for number, line in enumerate(lines, start=1):
        cells = _cells(line, separator)
        if _is_blank(cells) or _header(cells):
            continue
        try:
            if number < header_number:
                raise _BadLineError(_("this is above the column headings. Delete or move it."))
            names.append(_checked(_from_cells(cells, columns)))
        except _BadLineError as error:
            quoted = tidy(line) if len(line) <= 50 else tidy(line)[:50] + "…"
            message = _("Line %(number)d, “%(line)s”: %(problem)s")
            problems.append(message % {"number": number, "line": quoted, "problem": error})
    if problems:
        raise PasteError(problems)
    return names


def _find_header(lines: Sequence[str]) -> tuple[int, str, dict[str, int]]:
    """The first line of headings, if any: its number, its separator and where the names are."""
    for number, line in enumerate(lines, start=1):
        for separator in "\t;,":
            columns = _header(_cells(line, separator))
            if columns and separator in line:
                return number, separator, columns
        if _header([line]):
            return number, "\t", {}
    return 0, "\t", {}


def _cells(line: str, separator: str) -> list[str]:
    return [tidy(cell) for cell in next(csv.reader([line], delimiter=separator))]


def _is_blank(cells: Sequence[str]) -> bool:
    """An unused place in a numbered list is blank. A bare id is not."""
    return not any(_unmark(cell).strip(",;") or re.search(r"\d{3}", cell) for cell in cells)


def _unquote(cell: str) -> str:
    is_quoted = cell.count('"') == 2 and cell[0] == cell[-1] == '"'
    return cell[1:-1].strip() if is_quoted else cell


def _unmark(cell: str) -> str:
    return _LIST_MARK.sub("", cell)


def _header(cells: Sequence[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, cell in enumerate(cells):
        title = re.sub(r"[\W_]", "", fold(cell))
        if kind := next((kind for kind in _COLUMNS if _COLUMNS[kind].fullmatch(title)), None):
            columns.setdefault(kind, index)
    return columns


def _from_cells(cells: Sequence[str], columns: dict[str, int]) -> Name:
    if columns and len(cells) > 1:
        row = {kind: _unmark(cells[at]) if at < len(cells) else "" for kind, at in columns.items()}
        if "first" in row and "last" in row:
            return Name(row["first"], row["last"])
        if "last" in row:
            return Name(row.get("full", ""), row["last"])
        return _from_text(row.get("full") or row.get("first", ""))
    # Row numbers, ids and email addresses come along from spreadsheets, and are not kept.
    cells = [cell for cell in map(_unmark, cells) if cell]
    if len(cells) > 1:
        cells = [cell for cell in cells if not re.search(r"[\d@]", cell)]
    if len(cells) <= 1:
        return _from_text("".join(cells))
    if len(cells) == 2 and "," not in cells[0] and not all(" " in cell for cell in cells):
        return Name(*cells)
    raise _BadLineError(
        _("the columns are unclear. Copy them with the headings First name and Last name.")
    )


def _from_text(text: str) -> Name:
    parts = [_unquote(part.strip()) for part in text.strip(";").split(",") if part.strip()]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    parts = [part for part in parts if part not in suffixes]
    if len(parts) > 2 or ";" in text.strip(";"):
        raise _BadLineError(_("put one name on each line, as First Last or Last, First."))
    first, last = reversed(parts) if len(parts) == 2 else _split("".join(parts).split())
    return Name(first, " ".join([last, *suffixes]).strip())


def _split(words: Sequence[str]) -> Name:
    """The last name is the last word, with any "de la" before it and any "Jr." after."""
    start = len(words) - 1
    if start > 1 and _SUFFIX.fullmatch(words[start]):
        start -= 1
    while start > 1 and _PARTICLES.fullmatch(words[start - 1].lower()):
        start -= 1
    start = max(start, 1)
    return Name(" ".join(words[:start]), " ".join(words[start:]))


def _checked(name: Name) -> Name:
    if _NUMBER.fullmatch(name.first) or not any(map(str.isalnum, name.first)):
        raise _BadLineError(_("there is no first name."))
    if _HEADING.search(str(name)):
        raise _BadLineError(_("this looks like a heading. Delete the line."))
    if re.search(r"@|\d{4}", str(name)):
        raise _BadLineError(_("keep only the name, with no email address, id or date."))
    if "\ufffd" in str(name):
        raise _BadLineError(_("a letter was lost in copying. Type it again."))
    if max(map(len, name)) > MAX_NAME_LENGTH:
        message = _("a first or last name can have at most %(limit)d characters.")
        raise _BadLineError(message % {"limit": MAX_NAME_LENGTH})
    return name
