"""A name as people write it in one cell."""

import re
from collections.abc import Sequence

from classroom.rosters.names import Name

_BULLETS = r"-*+>•·◦▪■□●○◆❖➢➤►☐☑✓✔\u2013\u2014"
_LIST_MARK = re.compile(rf"^(?:[(#]?\d+(?:[.):]+|\s|$)|[a-z](?:\)|\. )|[{_BULLETS} ])+")
_ADDRESS = re.compile(r"\s*<[^<>\s]+@[^<>\s]+>|\s+\(?[\w.+-]+@[\w-]+\.[\w.]+\)?")
_REMARK = re.compile(r"(?<=\S)(?:(?: ?\*+| \([^()]*\)| \[[^\[\]]*\])++| [-\u2013\u2014]+ .*)$")
# Four bare digits could be a year.
_ID = re.compile(r"(?<!\S)(?:[(\[]?#?(\d{5,})[)\]]?|\(?#(\d{3,4})\)?)(?!\S)")
_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv)\.?", re.IGNORECASE)
_PARTICLES = re.compile(r"al|bin|da|das|de|del|della|der|di|dos|du|el|la|las|le|los|st\.?|van|von")


def unmarked(cell: str) -> str:
    """Without the number or bullet of a list."""
    return _LIST_MARK.sub("", cell)


def without_address(cell: str) -> str:
    return _ADDRESS.sub("", cell) if "@" in cell else cell


def without_remark(cell: str) -> str:
    """A remark such as "(IEP)" must not be kept, or shown to classmates as a last name."""
    return _REMARK.sub("", cell)


def take_id(cell: str) -> tuple[str, str]:
    """The name and id in a report's line, as in "04 Peña, José #120034 M 01/02/2017"."""
    ids = ["".join(found) for found in _ID.findall(cell)]
    if len(ids) != 1:
        return cell, ""
    return re.sub(r" \S*\d.*", "", unmarked(cell)), ids[0]


def could_be_two_names(cell: str) -> bool:
    halves = [half.lower().split() for half in cell.split(",")]
    has_particle = any(map(_PARTICLES.fullmatch, halves[0]))
    return [len(half) for half in halves] == [2, 2] and not has_particle


def looks_like_a_name(cell: str) -> bool:
    text = unmarked(without_address(take_id(cell)[0]))
    return any(map(str.isalpha, text)) and not re.search(r"@|\d\d|^\w\d$", text)


def split_name(text: str, *, last_name_first: bool = False) -> Name | None:
    """Reads "First Last" and "Last, First". None if the text holds several names."""
    text = text.strip(";, ")
    parts = [_unquoted(part.strip()) for part in text.split(",") if part.strip()]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    parts = [*parts[:1], *(part for part in parts[1:] if part not in suffixes)]
    if len(parts) > 2 or ";" in text:
        return None
    if len(parts) == 2:
        last, first = parts
    else:
        words = "".join(parts).split()
        first, last = _split([*words[-1:], *words[:-1]], 1) if last_name_first else _split(words)
    return Name(first, " ".join([last, *suffixes]).strip())


def _unquoted(cell: str) -> str:
    is_quoted = cell.count('"') == 2 and cell[0] == cell[-1] == '"'
    return cell[1:-1].strip() if is_quoted else cell


def _split(words: Sequence[str], start: int | None = None) -> Name:
    start = start or _start_of_last_name(words)
    return Name(" ".join(words[:start]), " ".join(words[start:]))


def _start_of_last_name(words: Sequence[str]) -> int:
    """The last name is the last word, with any "de la" before it and any "Jr." after."""
    start = len(words) - 1
    if start > 1 and _SUFFIX.fullmatch(words[start]):
        start -= 1
    while start > 1 and _PARTICLES.fullmatch(words[start - 1].lower()):
        start -= 1
    return max(start, 1)
