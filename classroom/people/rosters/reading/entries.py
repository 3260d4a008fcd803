"""One row of a class list: a child, or the reason why it is left out."""

import re
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from classroom.people.rosters.models import MAX_SCHOOL_ID_LENGTH
from classroom.people.rosters.names import MAX_NAME_LENGTH, Listed, Name, fold, tidy
from classroom.people.rosters.reading import asides, garbling, spelling, standing
from classroom.people.rosters.reading.headings import Field, key
from classroom.people.rosters.reading.layouts import Layout, is_canvas, is_heading_row
from classroom.people.rosters.reading.spelling import looks_like_a_name, split_name, unmarked
from classroom.people.rosters.reading.tables import LONGEST_TEXT, Row, Table
from classroom.people.rosters.remarks import part_without_remarks, without_remarks
from classroom.web.ui.downloads import unescape_formula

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
_NO_PREFERENCE = re.compile(r"|na|none|null|no|same|sameasabove|ningun[oa]|igual|\d+")
_NAME_PARTS = (
    *(Field.FIRST, Field.LAST, Field.SECOND_LAST),
    *(Field.PREFERRED_FIRST, Field.PREFERRED_LAST, Field.SUFFIX),
)
_NO_ID = re.compile(r"\W*|#?n/?a|none|null|tbd|.*@.*", re.IGNORECASE)
_ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?e\+\d+", re.IGNORECASE)


class Entry(NamedTuple):
    row: int
    child: Listed | None
    reason: "StrOrPromise" = ""
    """Why the row is left out. If it has a `child` all the same, the teacher may overrule."""
    section: str = ""
    legal_name: Name | None = None
    """The legal name, if the child goes by a different one."""
    is_garbled: bool = False
    """The name may be shown and matched, but never stored."""


def has_rounded_id(row: Row, layout: Layout) -> bool:
    """Excel saves a long number as 1.23E+11, and the digits are gone."""
    return bool(_ROUNDED_ID.fullmatch(row.text(layout.columns.get(Field.ID))))


def has_remark(row: Row, layout: Layout) -> bool:
    return not layout.is_our_own and any(_remarks(row, layout))


def read_entry(row: Row, table: Table, layout: Layout, standing_reason: str = "") -> Entry | None:
    """None for an unused place in a numbered list."""
    cells = {field: _text(row, place) for field, place in layout.columns.items()}
    whole, inner_id = _whole_name(row, layout)
    if not layout.is_our_own:
        cells |= {f: part_without_remarks(unmarked(cells[f])) for f in _NAME_PARTS if f in cells}
    legal = _name(cells, whole, layout)
    if legal is None:
        return Entry(row.number, None, _("Put one name on each line: First Last, or Last, First."))
    if not legal.first and _is_unused(row):
        return None
    name = _preferred(legal, cells)
    if reason := _refusal(name, row, layout):
        return Entry(row.number, None, reason)
    school_id = cells.get(Field.ID, "")
    if layout.is_our_own and len(school_id) <= MAX_SCHOOL_ID_LENGTH:
        return Entry(row.number, Listed(name, "" if has_rounded_id(row, layout) else school_id))
    child = Listed(name, _school_id(school_id or inner_id))
    garbled = _garbling(name, row, layout)
    reason = (
        _not_a_student(child, cells, whole)
        or standing_reason
        or next(filter(None, map(standing.reason_in_remark, _remarks(row, layout))), "")
        or garbled
        or _doubt(row, table, layout)
    )
    section = cells.get(Field.SECTION, "")
    return Entry(
        row.number, child, reason, section, None if legal == name else legal, bool(garbled)
    )


def name_cells(row: Row, layout: Layout) -> list[str]:
    """As they are in the file, untidied."""
    places = [layout.columns[f] for f in (*_NAME_PARTS, Field.FULL) if f in layout.columns]
    return [row.cells[place][:LONGEST_TEXT] for place in places if place < len(row.cells)]


def _remarks(row: Row, layout: Layout) -> list[str]:
    """The words that are dropped from each cell of the name."""
    texts = {f: unmarked(_text(row, layout.columns[f])) for f in _NAME_PARTS if f in layout.columns}
    whole, _school_id = _whole_name(row, layout)
    pairs = [(text, part_without_remarks(text)) for text in texts.values()]
    pairs.append((whole, without_remarks(whole)))
    return [
        " ".join(
            word for word in re.findall(r"\w+|\*", text) if word not in re.findall(r"\w+", kept)
        )
        for text, kept in pairs
        if text != kept
    ]


def _text(row: Row, place: int | None) -> str:
    return unescape_formula(row.text(place)).strip()


def _whole_name(row: Row, layout: Layout) -> tuple[str, str]:
    """The name from a cell that holds all of it, and any id that shared the cell."""
    text = _text(row, layout.columns.get(Field.FULL))
    text, school_id = spelling.take_id(text) if layout.has_ids_in_names else (text, "")
    return unmarked(spelling.without_address(text)), school_id


def _name(cells: dict[Field, str], whole: str, layout: Layout) -> Name | None:
    first, last = cells.get(Field.FIRST, ""), cells.get(Field.LAST, "")
    if last and (second := cells.get(Field.SECOND_LAST)):
        last = f"{last} {second}"
    if Field.FULL in cells and Field.FIRST not in cells:
        name = split_name(
            without_remarks(whole),
            last_name_first=_is_last_name_first(layout),
            is_spanish=bool(layout.header and layout.header.is_spanish),
        )
    elif layout.is_our_own or not first:
        name = Name(first, last) if first else Name(last, "")
    else:
        name = spelling.in_order(Name(first, last))
    suffix = cells.get(Field.SUFFIX, "")
    if name and name.last and _is_given(suffix) and key(suffix) != key(name.last.split()[-1]):
        return Name(name.first, f"{name.last} {suffix}")
    return name


def _preferred(legal: Name, cells: dict[Field, str]) -> Name:
    first, last = cells.get(Field.PREFERRED_FIRST, ""), cells.get(Field.PREFERRED_LAST, "")
    last = last if _is_given(last) else legal.last
    if not _is_given(first) or not legal.first:
        return Name(legal.first, last)
    # Some systems put the whole name there, and classmates must not see the last.
    last_words = set(fold(f"{legal.last} {last}").split())
    start, *rest = re.sub(r"^(?i:goes by|prefers|call me) +| or .*", "", first).split()
    if rest or fold(start) not in last_words:
        return Name(" ".join([start, *(w for w in rest if fold(w) not in last_words)]), last)
    return Name(legal.first, last)


def _is_given(text: str) -> bool:
    return not _NO_PREFERENCE.fullmatch(key(text))


def _is_last_name_first(layout: Layout) -> bool:
    place = layout.columns.get(Field.FULL)
    return place is not None and bool(layout.header and layout.header.puts_last_name_first(place))


def _is_unused(row: Row) -> bool:
    """Whether the row is an empty place in the list. A row with only an id is not."""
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
    if name.last and _ADULT.match(fold(name.first)):
        return _("This name has an adult’s title.")
    has_both_names = cells.get(Field.FIRST) and cells.get(Field.LAST)
    is_vouched_for = has_both_names or (name.last and re.search(r"\d{3}", child.school_id))
    is_likely_an_aside = asides.is_likely_an_aside(without_remarks(whole) or str(name))
    is_likely_an_aside |= standing.is_label(str(name))
    is_a_label = re.search(r": (?:[A-Z][a-z]|\d\d?\b)|^\S+: ", whole)
    if (
        (is_likely_an_aside and not is_vouched_for)
        or is_a_label
        or asides.is_surely_an_aside(str(name))
    ):
        return _("This looks like a title or a note.")
    if Field.LAST in cells and not cells.get(Field.FIRST):
        return _("There is no first name.")
    # Google Classroom's own rows, in any language.
    if Field.LAST in cells and not name.last and cells.get(Field.EMAIL) == "":
        return _("There is no last name.")
    return ""


def _garbling(name: Name, row: Row, layout: Layout) -> "StrOrPromise":
    is_suspect = layout.has_wrong_accents and not "".join(name_cells(row, layout)).isascii()
    if not (is_suspect or garbling.is_garbled(str(name))):
        return ""
    return _(
        "A letter was lost or garbled, because of the encoding that the file was saved in. "
        "Save the original list as “CSV UTF-8” or XLSX, and choose that file."
    )


def _doubt(row: Row, table: Table, layout: Layout) -> "StrOrPromise":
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
    """Whether the row has too many cells, as when "Last, First" was not quoted."""
    return any(map(str.strip, row.cells[len(header.cells) :]))
