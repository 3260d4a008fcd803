"""What classmates call each other: a first name and as little of the last as tells them apart."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

MAX_NAME_LENGTH = 40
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


def display_names(names: Sequence[Name]) -> list[str]:
    """A distinct short name for each. Of identical names, the later ones are numbered."""
    folded = [Name(fold(name.first), fold(name.last)) for name in names]
    shown: list[str] = []
    taken: set[str] = set()
    for name, own in zip(names, folded, strict=True):
        rivals = [other.last for other in folded if other.first == own.first and other != own]
        short = candidate = f"{name.first} {_shorten(name.last, rivals)}".strip()
        number = 1
        while fold(candidate) in taken:
            number += 1
            candidate = f"{short} ({number})"
        taken.add(fold(candidate))
        shown.append(candidate)
    return shown


def _shorten(last: str, rivals: Sequence[str]) -> str:
    last = last[:1].upper() + last[1:]
    for length in range(1, len(last)):
        start = last[:length]
        if start[-1].isalpha() and not any(rival.startswith(fold(start)) for rival in rivals):
            return f"{start}."
    return f"{last}." if len(last) == 1 else last
