"""One row of a class list: a child, or the reason why it is left out."""

import re
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from classroom.rosters.models import MAX_SCHOOL_ID_LENGTH
from classroom.rosters.names import MAX_NAME_LENGTH, Listed, Name, fold, tidy
from classroom.rosters.reading import asides, spelling
from classroom.rosters.reading.encodings import is_garbled, mended
from classroom.rosters.reading.headings import Field, key
from classroom.rosters.reading.layouts import Layout, is_canvas, is_heading_row
from classroom.rosters.reading.spelling import looks_like_a_name, split_name, unmarked
from classroom.rosters.reading.tables import LONGEST_TEXT, Row, Table
from classroom.ui.downloads import unescape_formula

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# These lists are model-written.
_GRADEBOOK_ROW = re.compile(
    r"(?:points?|puntos?)(?:possible|posibles)?|(?:max|possible|total)points|(?:due)?date|fecha"
    r"|(?:class|overall|group)?(?:average|avg|mean|median)|(?:promedio|media)(?:dela(?:clase))?"
    r"|(?:grand|sub)?total(?:s|es)?|count|sum|manualposting|muted"
)
_TEST_STUDENT = re.compile(
    r"(?:test|sample|demo|example)student\d*|student(?:test|sample|demo)"
    r"|(?:de)?prueba(?:estudiante|alumno)|\w+deprueba"
)
_ADULT = re.compile(r"(?:mr|mrs|ms|mx|miss|dr|sra?|srta|profe?|profesora?|coach)(?:\.| |$)")
_STUDENT_ROLE = re.compile(r"student|learner|pupil|estudiante|alumn[oa]|^$")
_GONE = re.compile(
    r"tobedeleted|deleted|inactiv[eoa]|withdrawn|dropped|transferred(?:out)?|baja|no|false"
)
_NO_ID = re.compile(r"\W*|#?n/?a|none|null|tbd|.*@.*", re.IGNORECASE)
_ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?e\+\d+", re.IGNORECASE)


class Entry(NamedTuple):
    row: int
    child: Listed | None
    reason: "StrOrPromise" = ""
    """Why the row is left out. If it has a `child` all the same, the teacher may overrule."""
    section: str = ""


def has_rounded_id(row: Row, layout: Layout) -> bool:
    """Excel saves a long number as 1.23E+11, and the digits are gone."""
    return bool(_ROUNDED_ID.fullmatch(row.text(layout.columns.get(Field.ID))))


def has_remark(row: Row, layout: Layout) -> bool:
    text, _school_id = _whole_name(row, layout)
    return Field.FIRST not in layout.columns and spelling.without_remark(text) != text


def read_entry(row: Row, table: Table, layout: Layout) -> Entry | None:
    """None for an unused place in a numbered list."""
    if not layout.is_our_own:
        row = Row(row.number, [mended(cell) for cell in row.cells])
    cells = {field: _text(row, place) for field, place in layout.columns.items()}
    whole, inner_id = _whole_name(row, layout)
    name = _name(cells, whole, layout)
    if name is None:
        return Entry(row.number, None, _("Put one name on each line: First Last, or Last, First."))
    if not name.first and _is_unused(row):
        return None
    if reason := _refusal(name, row, layout):
        return Entry(row.number, None, reason)
    school_id = cells.get(Field.ID, "")
    if layout.is_our_own and len(school_id) <= MAX_SCHOOL_ID_LENGTH:
        return Entry(row.number, Listed(name, "" if has_rounded_id(row, layout) else school_id))
    child = Listed(name, _school_id(school_id or inner_id))
    reason = _not_a_student(child, cells, whole) or _doubt(name, row, table, layout)
    return Entry(row.number, child, reason, cells.get(Field.SECTION, ""))


def _text(row: Row, place: int | None) -> str:
    return unescape_formula(row.text(place)).strip()


def _whole_name(row: Row, layout: Layout) -> tuple[str, str]:
    """The name from a cell that holds all of it, and any id that shared the cell."""
    text = _text(row, layout.columns.get(Field.FULL))
    text, school_id = spelling.take_id(text) if layout.has_ids_in_names else (text, "")
    return unmarked(spelling.without_address(text)), school_id


def _name(cells: dict[Field, str], whole: str, layout: Layout) -> Name | None:
    first, last = cells.get(Field.FIRST, ""), cells.get(Field.LAST, "")
    if not layout.is_our_own:
        first, last = unmarked(first), unmarked(last)
    if last and (second := unmarked(cells.get(Field.SECOND_LAST, ""))):
        last = f"{last} {second}"
    if Field.FULL not in cells or Field.FIRST in cells:
        return Name(first, last) if first else Name(last, "")
    return split_name(spelling.without_remark(whole), last_name_first=_is_last_name_first(layout))


def _is_last_name_first(layout: Layout) -> bool:
    place = layout.columns.get(Field.FULL)
    return place is not None and bool(layout.header and layout.header.puts_last_name_first(place))


def _is_unused(row: Row) -> bool:
    """A bare id is not unused."""
    text = tidy(" ".join(row.cells).strip()[:LONGEST_TEXT])
    return not unmarked(text).strip(",;_. ") and not re.search(r"\d{3}", text)


def _school_id(text: str) -> str:
    # Spreadsheets guard leading zeros as ="0120" or '0120, and data tools write 120.0.
    text = re.sub(r'^="(.*)"$|^\'(\d+)$|^(\d+)(?:\.0+|,00?)$', r"\1\2\3", text).strip()
    if re.fullmatch(r"[1-9]\d{0,2}(?:[, ]\d{3})+", text):  # Formatted as an amount.
        text = re.sub("[, ]", "", text)
    is_useless = _NO_ID.fullmatch(text) or _ROUNDED_ID.fullmatch(text)
    return "" if is_useless or len(text) > MAX_SCHOOL_ID_LENGTH else text


def _refusal(name: Name, row: Row, layout: Layout) -> "StrOrPromise":
    """Why this cannot be anyone's name. Such a cell is not shown, since it could hold anything."""
    if not name.first:
        return _("There is no name in this row.")
    if max(map(len, name)) > MAX_NAME_LENGTH:
        return _("A first or last name can have at most %(limit)d characters.") % {
            "limit": MAX_NAME_LENGTH
        }
    if layout.is_our_own:
        return ""
    if re.fullmatch(r"[\d .,/:%-]*|\W*|#[A-Z/0]+[!?]?", name.first):
        return _("There is no name in this row.")
    if re.search(r"\w@|\d{4}|\d/\d", str(name)):
        return _("The name is mixed with an email address, id or date.")
    if layout.header and is_heading_row(row, layout.columns):
        return _("This row repeats the headings.")
    return ""


def _not_a_student(child: Listed, cells: dict[Field, str], whole: str) -> "StrOrPromise":
    name = child.name
    words = key(str(name))
    if _GRADEBOOK_ROW.fullmatch(words):
        return _("This is a gradebook’s own row, not a student.")
    if _TEST_STUDENT.fullmatch(words):
        return _("This is the gradebook’s test student.")
    if not _STUDENT_ROLE.search(key(cells.get(Field.ROLE, ""))):
        return _("The list gives this person a role other than student.")
    if name.last and _ADULT.match(fold(name.first)):
        return _("This name has an adult’s title.")
    if _GONE.fullmatch(key(cells.get(Field.STATUS, ""))):
        return _("The list says that this person has left.")
    has_both_names = cells.get(Field.FIRST) and cells.get(Field.LAST)
    is_vouched_for = has_both_names or (name.last and re.search(r"\d{3}", child.school_id))
    is_likely_an_aside = asides.is_likely_an_aside(whole or str(name))
    if (is_likely_an_aside and not is_vouched_for) or asides.is_surely_an_aside(str(name)):
        return _("This looks like a title or a note.")
    if Field.LAST in cells and not cells.get(Field.FIRST):
        return _("There is no first name.")
    # Google Classroom's own rows, in any language.
    if Field.LAST in cells and not name.last and cells.get(Field.EMAIL) == "":
        return _("There is no last name.")
    return ""


def _doubt(name: Name, row: Row, table: Table, layout: Layout) -> "StrOrPromise":
    if is_garbled(str(name)):
        return _("A letter was lost or garbled. Save the list as CSV UTF-8, or rename them later.")
    if layout.header:
        if table.separator == "," and not table.title and _overflows(row, layout.header.row):
            return _("This row has more cells than there are headings.")
        if table.is_aligned and len(row.cells) != len(layout.header.row.cells):
            return _("This row’s columns do not line up with the headings.")
        if is_canvas(layout.header) and not row.text(layout.header.keys.index("id")):
            return _("This row has no Canvas ID, so it is not a student’s.")
        text = row.text(layout.columns.get(Field.FULL))
        if _is_last_name_first(layout) and "," not in text and len(text.split()) > 2:
            return _("No comma shows where the last name ends.")
    elif not layout.is_chosen and not layout.question:
        others = set(range(len(row.cells))) - set(layout.columns.values())
        if any(looks_like_a_name(row.text(place)) for place in others):
            return _("This row has more words in another column.")
    return ""


def _overflows(row: Row, header: Row) -> bool:
    """As when a comma in "Last, First" has no quotation marks around it."""
    return any(map(str.strip, row.cells[len(header.cells) :]))
