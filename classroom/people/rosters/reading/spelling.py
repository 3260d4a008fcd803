"""Parses a name that is written in one cell."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from classroom.people.rosters.names import Name
from classroom.people.rosters.parsing import parse
from classroom.people.rosters.reading import surnames
from classroom.people.rosters.remarks import without_remarks

if TYPE_CHECKING:
    from nameparser import Token

_BULLETS = r"-*+>•·◦▪■□●○◆❖➢➤►☐☑✓✔\u2013\u2014"
_LIST_MARK = re.compile(rf"^(?:[(#]?\d+(?:[.):]+|\s|$)|[a-z](?:\)|\. )|[{_BULLETS} ])+")
_ADDRESS = re.compile(r"\s*<[^<>\s]+@[^<>\s]+>|\s+\(?[\w.+-]+@[\w-]+\.[\w.]+\)?")
# Four bare digits could be a year.
_ID = re.compile(r"(?<!\S)(?:[(\[]?#?(\d{5,})[)\]]?|\(?#(\d{3,4})\)?)(?!\S)")
_SUFFIX = re.compile(r"(?:[js]n?r|ii|iii|iv|2nd|3rd|4th)\.?", re.IGNORECASE)


def unmarked(cell: str) -> str:
    """The text without a list's leading number or bullet."""
    return _LIST_MARK.sub("", cell)


def without_address(cell: str) -> str:
    return _ADDRESS.sub("", cell) if "@" in cell else cell


def take_id(cell: str) -> tuple[str, str]:
    """The name and id in a report's line, as in "04 Peña, José #120034 M 01/02/2017"."""
    ids = ["".join(found) for found in _ID.findall(cell)]
    if len(ids) != 1:
        return cell, ""
    return re.sub(r" \S*\d.*", "", unmarked(cell)), ids[0]


def could_be_two_names(cell: str) -> bool:
    halves = [half.split() for half in without_remarks(cell).split(",")]
    if [len(half) for half in halves] != [2, 2] or any(_SUFFIX.fullmatch(h[1]) for h in halves):
        return False
    if _is_a_remark(" ".join(halves[1]), halves[0]):
        return False
    return split_name(f"Ana {' '.join(halves[0])}") != Name("Ana", " ".join(halves[0]))


def looks_like_a_name(cell: str) -> bool:
    text = without_remarks(unmarked(without_address(take_id(cell)[0])))
    return any(map(str.isalpha, text)) and not re.search(r"@|\d\d|^\w\d$", text)


def split_name(
    text: str, *, last_name_first: bool = False, is_spanish: bool = False
) -> Name | None:
    """Reads "First Last" and "Last, First". None if the text holds several names."""
    text = text.strip(";, ")
    parts = [_unquoted(part.strip()) for part in text.split(",") if part.strip()]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    parts = [*parts[:1], *(part for part in parts[1:] if part not in suffixes)]
    if len(parts) > 1 and _is_a_remark(parts[-1], parts[:-1]):
        parts.pop()
    if len(parts) > 2 or ";" in text:
        return None
    words = "".join(parts[:1]).split()
    if len(parts) == 2:
        name = in_order(Name(parts[1], parts[0]))
    elif last_name_first and len(words) > 1:
        name = Name(words[-1], " ".join(words[:-1]))
    else:
        start = _start_of_last_name(words, is_spanish)
        name = Name(" ".join(words[:start]), " ".join(words[start:]))
    return Name(name.first, " ".join([name.last, *suffixes]).strip())


def in_order(name: Name) -> Name:
    """Indexes put "Jr." and "van der" after the first name, but they go with the last."""
    words = name.first.replace(",", "").split()
    if len(words) < 2 or not name.last:
        return name
    tokens = parse(f"Doe, {' '.join(words)}").tokens
    # With a capital, Van is a middle name. V alone is a middle initial.
    particles = {t.text for t in tokens if "particle" in t.tags and t.text.islower()}
    suffixes = {t.text for t in tokens if _is_generation(t) and len(t.text.strip(".")) > 1}
    before: list[str] = []
    after: list[str] = []
    while len(words) > 1 and words[-1] in suffixes:
        after.insert(0, words.pop())
    while len(words) > 1 and words[-1] in particles and not name.first.islower():
        before.insert(0, words.pop())
    if not before and not after:
        return name
    return Name(" ".join(words), " ".join([*before, name.last, *after]))


def _is_generation(token: "Token") -> bool:
    """Junior is also a middle name."""
    is_one = token.reading is not None and token.reading.kind.value == "generation"
    return is_one and token.text.lower() != "junior"


def _is_a_remark(part: str, before: Sequence[str]) -> bool:
    """As in "Ava Miller, front row"."""
    name = " ".join(before)
    return part.islower() and " " in name and name.istitle()


def _unquoted(cell: str) -> str:
    is_quoted = cell.count('"') == 2 and cell[0] == cell[-1] == '"'
    return cell[1:-1].strip() if is_quoted else cell


def _start_of_last_name(words: Sequence[str], is_spanish: bool) -> int:
    """Take only the split point from nameparser, so that no word is lost or reordered."""
    if len(words) < 3:
        return 1
    text = " ".join(words)
    bare = words[:-1] if _SUFFIX.fullmatch(words[-1]) else words
    has_two = surnames.may_end_in_two(bare, is_spanish_list=is_spanish)
    tokens = parse(text, two_last_names=has_two).tokens
    starts = [token.span.start for token in tokens if token.role.value == "family" and token.span]
    start = text.count(" ", 0, starts[0]) if starts else 0
    # nameparser takes Ruiz in "María del Carmen Ruiz de la Torre" for a middle name.
    if start > 1 and surnames.is_common(words[start - 1]):
        start -= 1
    return start or max(len(bare) - 1, 1)
