"""Display names: a first name, and just enough of the last name to tell classmates apart."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from classroom.people.rosters.remarks import part_without_remarks

MAX_NAME_LENGTH = 40
_MOST_LETTERS_SHOWN = 4
_JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling in Persian and Indic names.


class Name(NamedTuple):
    first: str
    last: str

    def __str__(self) -> str:
        return f"{self.first} {self.last}".strip()


class Listed(NamedTuple):
    """All that is kept of a child in a class list."""

    name: Name
    school_id: str = ""


def tidy(text: str) -> str:
    """The text with single spaces, one spelling of each accent and nothing invisible."""
    if not text.isprintable():
        text = "".join(c for c in text if c.isprintable() or c.isspace() or c in _JOINERS)
    return " ".join(unicodedata.normalize("NFC", text).split())


def fold(text: str) -> str:
    """The text without case or accents, for sorting and for spotting lookalikes."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def public(name: Name) -> Name:
    """The name without any remark that was stored in it."""
    first, last = map(part_without_remarks, name)
    if name.last and not last and " " in first:
        # "Ava Miller IEP" was split before its last word.
        first, _space, last = first.rpartition(" ")
    return Name(first, last) if first else Name(last or "?", "")


def display_names(names: Sequence[Name], current: Sequence[str] = ()) -> list[str]:
    """A distinct short name for each. Names that a few letters cannot tell apart are numbered.

    A child keeps their `current` one while it fits their name, since it is on their card.
    """
    shown = [""] * len(names)
    taken: set[str] = set()
    for place, (name, text) in enumerate(zip(names, current, strict=False)):
        if _fits(text, name) and fold(text) not in taken:
            taken.add(fold(text))
            shown[place] = text
    folded = [Name(fold(name.first), fold(name.last)) for name in names]
    for place, (name, own) in enumerate(zip(names, folded, strict=True)):
        if shown[place]:
            continue
        rivals = [other.last for other in folded if other.first == own.first and other != own]
        short = candidate = f"{name.first} {_shorten(name.last, rivals)}".strip()
        number = 1
        while fold(candidate) in taken:
            number += 1
            candidate = f"{short} ({number})"
        taken.add(fold(candidate))
        shown[place] = candidate
    return shown


def _fits(display_name: str, name: Name) -> bool:
    found = re.fullmatch(rf"{re.escape(name.first)}(?: (.+?)\.?)??(?: \(\d+\))?", display_name)
    if not found:
        return False
    return _capitalized(name.last).startswith(found[1]) if found[1] else not name.last


def _shorten(last: str, rivals: Sequence[str]) -> str:
    last = _capitalized(last)
    for length in range(1, min(len(last), _MOST_LETTERS_SHOWN) + 1):
        start = last[:length]
        if start[-1].isalpha() and not any(rival.startswith(fold(start)) for rival in rivals):
            return start if 1 < length == len(last) else f"{start}."
    initial = re.match(r"\W*\w", last)
    return f"{initial[0]}." if initial else last


def _capitalized(last: str) -> str:
    return last[:1].upper() + last[1:]
