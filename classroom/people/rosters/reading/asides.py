"""Recognizes titles, greetings and other text around a list. The word lists are model-written."""

import re
from collections.abc import Sequence

from classroom.people.rosters.names import fold
from classroom.people.rosters.reading.tables import Row

_SURELY = re.compile(
    r":|^(?:total|exported|generated|printed|downloaded|end of|page \d|pagina \d)\b"
)
_LIKELY = re.compile(
    r"^#|^\d|^sep=|^(?:mr|mrs|ms|miss|dr|sra?|srta|notes?|hi|hello|dear|hola)\b"
    r"|^(?:boys|girls|males?|females?|ninos|ninas|absent|present|new)(?:$| \d)"
    r"|^(?:room|section|group|table|block|team|salon|grupo|equipo) [a-z]$|^team | (?:team|group)$"
    r"|\b(?:class|roster|list|period|grade|homeroom|students|teacher|school|elementary|academy"
    r"|report|export|exported|generated|printed|confidential|attendance|semester|quarter"
    r"|social studies|geography|history|science|math|(?:room|page|section|group|table|block) \d+"
    r"|clase|lista|grado|estudiantes|alumnos|maestr[oa]|escuela|geografia|(?:salon|grupo) \d+)\b"
    r"|\b(?:is|are|was|has|have|this|these|here|with|from|for|of|and|your|our|please)\b(?= )"
)
_MOST_WORDS = 7
_SIGN_OFF = re.compile(
    r"(?:(?:many )?thanks?(?: you| so much)?|(?:best|kind|warm) (?:regards|wishes)|regards"
    r"|sincerely|cheers|gracias|saludos|atentamente)[,.!]?|best,|sent from .*"
)
_NUMBERED = re.compile(r"[(#]?\d{1,3}(?:[.):]|\s)")


def is_surely_an_aside(text: str) -> bool:
    return bool(_SURELY.search(fold(text)))


def is_likely_an_aside(text: str) -> bool:
    return bool(_LIKELY.search(fold(text))) or len(text.split()) > _MOST_WORDS


def margins(rows: Sequence[Row]) -> set[int]:
    """In a list without headings, the rows before its numbering and from a letter's sign-off."""
    texts = [" ".join(filter(None, map(row.text, range(len(row.cells))))) for row in rows]
    numbered = [place for place, text in enumerate(texts) if _NUMBERED.match(text)]
    start = numbered[0] if len(numbered) > 1 and 2 * len(numbered) > len(rows) else 0
    sign_offs = (place for place, text in enumerate(texts) if _SIGN_OFF.fullmatch(fold(text)))
    return {row.number for row in (*rows[:start], *rows[next(sign_offs, len(rows)) :])}
