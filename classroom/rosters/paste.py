"""Reads the names that a teacher pastes, one a line."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from classroom.rosters.names import MAX_NAME_LENGTH, Name, fold, tidy

MAX_PASTE_LENGTH = 10_000

_LIST_MARK = re.compile(r"^(?:[(#]?\d+(?:[.):]+|\s|$)|[a-z]\)|[-*+•·◦▪■●○☐✓\u2013\u2014 ])+")
_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv)\.?", re.IGNORECASE)
_HEADING = re.compile(
    r":$|^(?:total|page)\b|\b(?:class|roster|list|period|grade|room|homeroom|students)\b",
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
    names: list[Name] = []
    problems: list[str] = []
    columns: dict[str, int] = {}
    for number, line in enumerate(text.splitlines(), start=1):
        cells = [_unquote(tidy(cell)) for cell in line.split("\t")]
        if not any(_unmark(cell).strip(",;") for cell in cells) and not re.search(r"\d{3}", line):
            continue
        if header := _header(cells):
            columns = header if len(cells) > 1 else {}
            continue
        try:
            names.append(_checked(_from_cells(cells, columns)))
        except _BadLineError as error:
            quoted = tidy(line) if len(line) <= 50 else tidy(line)[:50] + "…"
            message = _("Line %(number)d, “%(line)s”: %(problem)s")
            problems.append(message % {"number": number, "line": quoted, "problem": error})
    if problems:
        raise PasteError(problems)
    return names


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
