"""Whether a row's person is a student, and still one. The lists of words are model-written."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.people.rosters.names import fold
from classroom.people.rosters.reading.headings import Header
from classroom.people.rosters.reading.tables import Row

_LEFT = (
    r"withdr[ae]w\w*|w/?d|drop(?:ped|out)|(?:transfer(?:red)?|moved) (?:out|away)|left school"
    r"|un ?enrolled|dis ?enrolled|inactiv[eoa]s?"
    r"|(?:dad[oa] de )?bajas?(?! california)|retirad[oa]s?"
)
# In a column such as "Status", these words also mean that the child has left.
_GONE = re.compile(
    rf"\b(?:{_LEFT}|to ?be ?deleted|deleted|removed|archived|disabled|deactivated|drop|left|moved"
    r"|(?:transfer\w*|xfer)(?! in\b| from\b)|exit\w*|graduat\w*|alumn(?:i|us)|former|expelled"
    r"|concluded|ended|terminated|cancell?ed|released|discharged|deceased|historical"
    r"|(?:not|no|non|never) ?(?:longer|currently|yet)? ?"
    r"(?:show|attend|enroll|activ|return|regist|inscrit|matricul|asist|vigente)\w*"
    r"|pre ?(?:regist|enroll|inscri)\w*|wait ?list\w*"
    r"|(?:traslad|transferid|egresad|graduad|expulsad|eliminad|cancelad|anulad|desert)\w*"
    r"|retiro|abandon\w*|ex ?alumn[oa]|se fue)\b|^[iwdxtg] ?\d*$"
)
_HERE = re.compile(
    r"\b(?:active|(?:re ?)?enrolled|current\w*|attending|registered|new|returning|continuing"
    r"|transfer\w* (?:in|from)|admitted|invited|present|absent|tardy|suspended|(?:full|part) time"
    r"|activ[oa]|alta|(?:re)?inscrit[oa]|matriculad[oa]|vigente|regular|nuev[oa]|cursando"
    r"|reingreso)\b|^[ace]$"
)
_NOTED_AS_GONE = re.compile(rf"(?:{_LEFT}|transferred|moved|left|trasladad[oa])(?: on)?[ \d]*")
_ADULT = (
    r"(?:co ?)?teachers?|\w*parents?|guardians?|\w*(?:mother|father)"
    r"|relative|aides?|staff|faculty|admin\w*"
    r"|instructors?|coach\w*|principal|counsell?or|observer|designer|proctor|employee|volunteer"
    r"|substitute|para(?:professional|educator)?|tutor(?:a|es)?|mentor|librarian|therapist"
    r"|(?:teaching|teacher s) assistant|maestr[oa]s?|profesor(?:a|es)?|docentes?|padres?|madre"
    r"|acudiente|apoderad[oa]|director[a]?|auxiliar|orientador[a]?|personal"
)
_IS_ADULT = re.compile(rf"\b(?:{_ADULT})\b|^ta\b|student view")
_NOTED_AS_ADULT = re.compile(rf"(?:(?:student|lead|class|homeroom) )?(?:{_ADULT})")
_IS_STUDENT = re.compile(r"student|learner|pupil|child|scholar|estudiante|alumn[oa]|^(?:s|stu)$")
_YES = re.compile(r"y|yes|true|t|1|x|si|s|verdadero")
_NO = re.compile(r"n|no|false|f|0|falso")
_LABEL = re.compile(
    rf"(?:(?:students|alumnos|estudiantes) )?(?P<gone>{_LEFT}|former)(?: students)?(?: \d+)?"
    r"|(?P<adults>teachers|staff|parents|adults|maestr[oa]s|profesores|docentes)(?: \d+)?"
    r"|(?:(?:active|current|new) )?(?:students|classmates|alumn[oa]s|estudiantes)(?: \w+)?"
)

_OF = r"(?:student|user|enroll(?:ment)?|enrolment|account|roster|class|course|current|record)*"
_DE = r"(?:del?|dela)?(?:alumn[oa]|estudiante|matricula|inscripcion|usuario)?"
_EXIT = r"(?:exit|withdraw(?:al|n)?|wd|leave|leaving|left|drop(?:ped)?|end)"
_STATUS = re.compile(
    rf"{_OF}(?:status|stat)(?:code|name|desc(?:ription)?)?|enroll?ment(?:state)?"
    rf"|(?:estado|estatus|situacion|condicion){_DE}(?:escolar|academic[oa])?"
)
_HERE_FLAG = re.compile(
    rf"(?:is|currently)?{_OF}(?:active|enrolled|attending)(?:flag|yn)?"
    r"|activ[oa]|inscrit[oa]|matriculad[oa]|vigente"
)
_GONE_FLAG = re.compile(
    r"(?:is|has)?(?:inactive|withdrawn|dropped|left|exited|transferred|deleted|archived)"
    rf"(?:flag|yn)?|inactiv[oa]|baja|retirad[oa]|{_EXIT}(?:code|reason)|motivodebaja"
)
_EXIT_DATE = re.compile(
    rf"{_OF}{_EXIT}(?:date|on)|date(?:of)?{_EXIT}|fecha(?:de)?(?:baja|salida|retiro)"
)
_ROLE = re.compile(
    r"(?:user|primary|course|base)?roles?(?:name|type|title)?|.*usertype"
    r"|(?:account|member|person|enrollment)type|rol(?:deusuario)?|tipode(?:usuario|cuenta)"
)
_PERHAPS_ROLE = re.compile(r"type|(?:job)?title|position|category|tipo|perfil|cargo|puesto")
_ADULT_FLAG = re.compile(r"is(?:teacher|staff|parent|adult|admin)|es(?:docente|maestr[oa])")
_NOTES = re.compile(r"notes?|comments?|remarks?|notas?|observacion(?:es)?|comentarios?")

Verdicts = Iterator[tuple[Row, str]]


@dataclass
class Exclusions:
    reasons: dict[int, str] = field(default_factory=dict)
    """Why a row is left out, by its number."""
    notes: list[str] = field(default_factory=list)


def read_exclusions(header: Header | None, rows: Sequence[Row]) -> Exclusions:
    """Find the rows to leave out. Each column is judged whole, since it gives a word its sense."""
    found = Exclusions()
    verdicts = list(_under_labels(rows))
    keys = list(enumerate(header.keys)) if header else []
    statuses = [place for place, key in keys if _STATUS.fullmatch(key)]
    for place, key in keys:
        if place in statuses:
            verdicts += _by_status(_column(rows, place), key, found.notes)
        elif _EXIT_DATE.fullmatch(key):
            # A child who left and came back may still have the date.
            undecided = [r for r in rows if not any(_is_here(_words(r.text(p))) for p in statuses)]
            verdicts += _by_exit_date(undecided, place, is_spanish=key.startswith("fecha"))
        elif judge := next((judge for pattern, judge in _JUDGES if pattern.fullmatch(key)), None):
            verdicts += judge(_column(rows, place))
    for row, reason in verdicts:
        found.reasons.setdefault(row.number, reason)
    return found


def reason_in_remark(remark: str) -> str:
    """As in "Otto Varga (withdrawn)" and "Greta Holm - teacher"."""
    words = _words(remark)
    if _NOTED_AS_GONE.fullmatch(words):
        return _has_left()
    return _is_no_student() if _NOTED_AS_ADULT.fullmatch(words) else ""


def is_label(text: str) -> bool:
    """A line such as "Withdrawn" or "Teachers", which heads a part of the list."""
    return bool(_LABEL.fullmatch(_words(text)))


def _has_left() -> str:
    return _("The list says that this person has left, or is not enrolled.")


def _is_no_student() -> str:
    return _("The list gives this person a role other than student.")


def _words(text: str) -> str:
    """ "TransferredOut" and "TRANSFERRED_OUT" as "transferred out"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)", " ", text.removesuffix(".0"))
    return re.sub(r"[\W_]+", " ", fold(spaced).replace("w/d", "wd")).strip()


Column = list[tuple[Row, str]]


def _column(rows: Sequence[Row], place: int) -> Column:
    return [(row, words) for row in rows if (words := _words(row.text(place)))]


def _is_here(words: str) -> bool:
    return bool(_HERE.search(words) or words in ("y", "yes", "true", "si")) and not _is_gone(words)


def _is_gone(words: str) -> bool:
    return bool(_GONE.search(words)) or words in ("n", "no", "false")


def _by_status(column: Column, key: str, notes: list[str]) -> Verdicts:
    values = {words for _row, words in column}
    codes = {words for words in values if words.isdecimal()}
    # In PowerSchool 0 is active, -1 is yet to start, and 1 to 4 are ways of having left.
    is_powerschool = "enrollstatus" in key or (
        "enrol" in key and "0" in codes and codes - {"0", "1"}
    )
    knows_who_is_here = any(map(_is_here, values))
    if len(codes) > 1 and not is_powerschool:
        notes.append(_("The statuses are numbers, which could mean anything. Untick any who left."))
    for row, words in column:
        if words in codes:
            if is_powerschool and words != "0":
                yield row, _has_left()
        elif _is_gone(words):
            yield row, _has_left()
        elif knows_who_is_here and not _is_here(words):
            yield row, _("This person’s status does not say that they are enrolled.")


def _by_here_flag(column: Column) -> Verdicts:
    for row, words in column:
        if _NO.fullmatch(words) or (_is_gone(words) and not _YES.fullmatch(words)):
            yield row, _has_left()


def _by_gone_flag(column: Column) -> Verdicts:
    """In a column such as "Withdrawn", a tick, a date or a reason means that the child has left."""
    for row, words in column:
        if not (_NO.fullmatch(words) or _HERE.search(words) or words in ("n a", "none", "null")):
            yield row, _has_left()


def _by_exit_date(rows: Sequence[Row], place: int, *, is_spanish: bool) -> Verdicts:
    """Find who has left. Some systems give everyone the last day of school, so ignore that."""
    texts = [row.text(place) for row in rows]
    day_may_be_first = is_spanish or any(re.match(r"(?:1[3-9]|[23]\d)\D", text) for text in texts)
    dates = [(row, _date(row.text(place), day_may_be_first)) for row in rows]
    days = [day for _row, day in dates if day]
    today = timezone.localdate()
    is_everyones = len(days) == len(rows) > 1 and days.count(max(days)) > 1
    limit = min(today, max(days)) if is_everyones else today
    return ((row, _has_left()) for row, day in dates if day and day < limit)


def _date(text: str, day_may_be_first: bool) -> date | None:
    """Read an ambiguous date such as 03/04/2026 as the later day, so nobody is dropped early."""
    found = re.match(r"(\d{1,4})[-/.](\d\d?)[-/.](\d{1,4})", text)
    if not found:
        return None
    a, b, c = map(int, found.groups())
    year = c + 2000 if c < 100 else c
    days = []
    readings = [(year, a, b), (year, b, a)] if day_may_be_first else [(year, a, b)]
    for parts in [(a, b, c)] if a > 31 else readings:
        with suppress(ValueError):
            days.append(date(*parts))
    # Databases write 1900-01-01 for no date.
    return max((day for day in days if day.year > 1970), default=None)


def _by_role(column: Column) -> Verdicts:
    """Where nobody's role is student, the roles may be classroom jobs, such as line leader."""
    names_students = any(_IS_STUDENT.search(words) for _row, words in column)
    for row, words in column:
        if _IS_ADULT.search(words) or (names_students and not _IS_STUDENT.search(words)):
            yield row, _is_no_student()


def _by_adult_word(column: Column) -> Verdicts:
    return ((row, _is_no_student()) for row, words in column if _IS_ADULT.search(words))


def _by_adult_flag(column: Column) -> Verdicts:
    return ((row, _is_no_student()) for row, words in column if _YES.fullmatch(words))


def _by_note(column: Column) -> Verdicts:
    return ((row, _has_left()) for row, words in column if _NOTED_AS_GONE.fullmatch(words))


def _under_labels(rows: Sequence[Row]) -> Verdicts:
    reason = ""
    for row in rows:
        filled = [cell for cell in row.cells if cell.strip()]
        if len(filled) == 1 and (label := _LABEL.fullmatch(_words(filled[0][:80]))):
            reason = _has_left() if label["gone"] else _is_no_student() if label["adults"] else ""
        elif reason:
            yield row, reason


_JUDGES: list[tuple[re.Pattern[str], Callable[[Column], Verdicts]]] = [
    (_HERE_FLAG, _by_here_flag),
    (_GONE_FLAG, _by_gone_flag),
    (_ROLE, _by_role),
    (_PERHAPS_ROLE, _by_adult_word),
    (_ADULT_FLAG, _by_adult_flag),
    (_NOTES, _by_note),
]
