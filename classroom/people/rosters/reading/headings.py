"""Which column holds what, by its heading in English or Spanish. The lists are model-written."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import islice

from classroom.people.rosters.names import fold
from classroom.people.rosters.reading.limits import MAX_HEADING_ROWS
from classroom.people.rosters.reading.tables import Row


class Field(StrEnum):
    FIRST = "first"
    LAST = "last"
    SECOND_LAST = "second_last"
    PREFERRED_FIRST = "preferred"
    PREFERRED_LAST = "preferred_last"
    SUFFIX = "suffix"
    FULL = "full"
    ID = "id"
    SECTION = "section"
    ROLE = "role"
    STATUS = "status"
    EMAIL = "email"


Columns = dict[Field, int]
NAME_FIELDS = (Field.FIRST, Field.LAST, Field.FULL)
_STANDS_IN_FOR = {Field.PREFERRED_FIRST: Field.FIRST, Field.PREFERRED_LAST: Field.LAST}
# The headings of our own export, whose rows are taken as they stand.
OWN_HEADINGS = ("first_name", "last_name", "school_id")

_CHILD = r"(?:student|pupil|child|learner|scholar|stu)s?"
_ALUMNO = r"(?:estudiante|alumn[oa]a?)s?"
_OF_CHILD = rf"(?:del?|dela)?{_ALUMNO}"
_FIRST = r"(?:legal)?(?:(?:first|given)(?:names?)?|namefirst|fname|forenames?)(?:legal)?"
_LAST = r"(?:legal)?(?:last(?:names?)?|namelast|familyname|lname|surnames?)(?:legal)?"
_PREFERRED = r"(?:preferred|pref|chosen|lived|used)"
_NUMBER = r"(?:number|num|no|nbr)"
_LAST_FIRST = (
    r"(?:last|family|sur)(?:name)?(?:and)?(?:first|given)(?:name)?(?:mi?|middle(?:name)?)?"
    r"|apellidos?y?nombres?"
)
_FIRST_LAST = r"first(?:name)?(?:and)?last(?:name)?|nombres?y?apellidos?"
_BOTH = rf"(?:{_CHILD})?(?:name)?(?:{_LAST_FIRST}|{_FIRST_LAST})(?:{_OF_CHILD})?"
# For each field, the surest headings come first.
_HEADINGS = {
    Field.FIRST: (
        rf"{_CHILD}{_FIRST}",
        rf"{_FIRST}|primernombre|nombredepila",
        rf"nombres?(?:legal|{_OF_CHILD})?",
    ),
    Field.LAST: (
        rf"{_CHILD}{_LAST}",
        rf"{_LAST}|apellidos?(?:{_OF_CHILD}|paterno|1)?|primerapellido",
        r"lastinitial",
    ),
    Field.SECOND_LAST: (r"apellido(?:materno|2)|segundoapellido|second(?:lastname|surname)",),
    Field.PREFERRED_FIRST: (
        rf"(?:{_CHILD})?(?:{_PREFERRED}(?:{_FIRST}|name)|(?:{_FIRST}|name){_PREFERRED})"
        rf"|(?:{_CHILD})?preferred|namefirstpreferred|nombre(?:preferido|social|elegido|depreferencia|usual|deuso)",
        rf"(?:{_CHILD})?(?:nick(?:name)?|goesby|(?:also)?knownas|aka|alias|commonname|callme)"
        r"|apodo|sobrenombre",
    ),
    Field.PREFERRED_LAST: (
        rf"(?:{_CHILD})?(?:{_PREFERRED}{_LAST}|{_LAST}{_PREFERRED})|apellidos?preferidos?",
    ),
    Field.SUFFIX: (
        rf"(?:{_CHILD})?(?:legal)?(?:name)?(?:suffix|generation(?:code|suffix)?)|sufijo",
    ),
    Field.FULL: (
        rf"{_CHILD}(?:full|legal)?names?|nameof{_CHILD}",
        rf"(?:full|legal)name|nombrecompleto(?:{_OF_CHILD})?|{_BOTH}",
        r"names?",
        rf"{_CHILD}|{_ALUMNO}",
        r"(?:display|sortable)name",
    ),
    Field.ID: (
        rf"(?:student)?sis(?:user)?id|(?:student|pupil){_NUMBER}",
        rf"{_CHILD}(?:local|unique|school)?(?:u?id{_NUMBER}?|identifier|code|key)"
        rf"|local{_CHILD}{_NUMBER}"
        rf"|(?:id|numero|num|no|n|codigo|clave|identificador){_OF_CHILD}"
        r"|(?:(?:numero|num|no|n)(?:de)?)?(?:matricula|expediente)|nia|(?:id|codigo)estudiantil"
        r"|(?:user)?unique(?:user)?id|schooluid|admission(?:number|no)",
        rf"id{_NUMBER}|identifier|(?:local|perm|permanent|district|other)(?:student)?id"
        r"|personnumber|identificador|(?:numerode)?identificacion|(?:numero|no)de(?:id|control)",
        rf"{_CHILD}{_NUMBER}",  # Aeries has "Stu#" beside the id that its other reports use.
        r"s?sid|sasid|lasid|osis(?:id|number)?|state(?:student)?(?:id|number)|upn",
        r"schoolid",
        r"id",
        r"(?:user|person|external)id|uid|codigo|clave|carnet?|idde(?:l)?usuario",
    ),
    Field.SECTION: (
        r"section(?:name)?|seccion|enrolledin",
        r"(?:class)?period|homeroom|class(?:name|room)?|clase|periodo|salon|aula",
        r"room|course(?:name)?|curso|grupo|teacher(?:name)?",
    ),
    Field.ROLE: (r"roles?(?:name)?|usertype|rol|tipodeusuario",),
    Field.STATUS: (r"(?:enroll(?:ment)?)?status|estado|(?:is)?active|activo",),
    Field.EMAIL: (r"(?:student)?email(?:address)?|(?:direccionde)?correo(?:electronico)?",),
}
_PATTERNS = [
    (field, rank, re.compile(pattern))
    for field, patterns in _HEADINGS.items()
    for rank, pattern in enumerate(patterns)
]
_ANY = re.compile("|".join(pattern.pattern for *_, pattern in _PATTERNS))
_OTHER = re.compile(
    r"user(?:name)?s?|login|password|emails|date|grade|score|notes?|phone|address|item|title"
    r"|state|city|usuario|fecha|grado|telefono"
)
# As in "First name (required)", "student.lastName" and "What is your name?".
_TRIMMINGS = re.compile(
    r"[(\[](?:required|optional|obligatorio|opcional|(?:if|si) [^)\]]*)[)\]]"
    r"|/.*|^\s*students?\.|^\s*\[\d+\]"
    r"|^\s*(?:what is |what.s |enter |type )?your ",
    re.IGNORECASE,
)
_ALSO_NAMES = {"given", "stu"}
_NAMES_TOO = {"aka", "alias", "nia", "nick", "sid"}
_LONGEST_HEADING = 80


@dataclass(frozen=True)
class Header:
    row: Row
    candidates: dict[Field, list[tuple[int, int]]]
    """For each field, the rank and place of the columns that may hold it, best first."""

    @cached_property
    def keys(self) -> list[str]:
        return [key(cell) for cell in self.row.cells]

    @property
    def strength(self) -> int:
        fields = self.candidates.keys()
        return len(fields) + ({Field.FIRST, Field.LAST} <= fields)

    @cached_property
    def is_spanish(self) -> bool:
        return any(re.search(f"nombre|apellido|{_ALUMNO}", key) for key in self.keys)

    def puts_last_name_first(self, column: int) -> bool:
        return bool(re.search(_LAST_FIRST, key(self.row.text(column))))


def key(heading: str) -> str:
    """The heading without case, accents, spaces or punctuation."""
    return re.sub(r"[\W_]", "", fold(heading[:_LONGEST_HEADING]).replace("#", "number"))


def find_header(rows: Iterable[Row]) -> Header | None:
    """Of the first rows, the one with the most known headings, one of them for a name."""
    first_rows = list(islice(rows, MAX_HEADING_ROWS))
    headers = filter(None, map(as_header, first_rows))
    best = max(headers, key=lambda header: (header.strength, _width(header.row)), default=None)
    above = (row for row in first_rows if best and row.number == best.row.number - 1)
    return best and _with_merged_headings(best, next(above, None))


def _with_merged_headings(header: Header, above: Row | None) -> Header:
    """A heading merged over two rows is stored in the upper one."""
    if above is None or _width(above) < 2:
        return header
    cells = [*header.row.cells, *[""] * (len(above.cells) - len(header.row.cells))]
    for place, cell in enumerate(above.cells):
        found = None if cells[place].strip() else _recognize(cell)
        if found and found[0] is Field.ID:
            cells[place] = cell
    return as_header(Row(header.row.number, cells)) or header


def is_name_heading(text: str) -> bool:
    found = _recognize(text)
    return found is not None and found[0] in NAME_FIELDS and key(text) not in _ALSO_NAMES


def is_other_heading(text: str) -> bool:
    """Whether this is the heading of a column that holds no names."""
    found = None if key(text) in _NAMES_TOO else _recognize(text)
    return found[0] not in NAME_FIELDS if found else bool(_OTHER.fullmatch(key(text)))


def as_header(row: Row) -> Header | None:
    candidates: dict[Field, list[tuple[int, int]]] = {}
    for place, cell in enumerate(row.cells):
        if found := _recognize(cell):
            candidates.setdefault(found[0], []).append((found[1], place))
    for preferred, legal in _STANDS_IN_FOR.items():
        is_alone = preferred in candidates and not candidates.keys() & {legal, Field.FULL}
        if is_alone and key(row.text(candidates[preferred][0][1])) not in _NAMES_TOO:
            candidates[legal] = candidates.pop(preferred)
    if not candidates.keys() & set(NAME_FIELDS):
        return None
    # Alone among other words, these are somebody's name.
    keys = {key(cell) for cell in row.cells} - {""}
    lookalikes = _ALSO_NAMES | ({"last", "child", "test"} if len(keys) > 1 else set())
    if len(candidates) == 1 and keys & lookalikes:
        return None
    return Header(row, {field: sorted(found) for field, found in candidates.items()})


def _recognize(heading: str) -> tuple[Field, int] | None:
    if not heading or len(heading.strip()) > _LONGEST_HEADING:
        return None
    # Kolibri translates a label, but not the token in brackets after it.
    token = re.search(r"\((FULL_NAME|USER_TYPE|IDENTIFIER|ENROLLED_IN)\)", heading, re.IGNORECASE)
    plain = _TRIMMINGS.sub("", heading)
    for spelling in [key(token[1])] if token else {key(heading): 0, key(plain): 0}:
        if _ANY.fullmatch(spelling):
            return next((f, rank) for f, rank, each in _PATTERNS if each.fullmatch(spelling))
    return None


def _width(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)
