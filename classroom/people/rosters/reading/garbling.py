"""Detects names that were garbled by the wrong text encoding (mojibake)."""

import re
from collections.abc import Iterable

# What accents turn into under the wrong encoding.
_SIGNS = "¡-©«-³µ¶\u00b8¹»-¿\u00d7÷ƒ†‡‰€™\u02c6\u02dc\u201a„\u2039\u203a"
_SIGNS += "\u2200-\u22ff\u2500-\u259f"
_GARBLE = re.compile(
    rf"[{_SIGNS}\ufffd]|[a-zß-ÿ][À-ÞŠŽŒŸ]|[À-ÿ]{{4}}|[a-z][\u2013—…•][a-z]|Ã[^\0-\x7f]"
)
# A Mac's or DOS's accents that Windows-1252 shows as ordinary signs: García as Garc’a, Raúl as
# Raœl, and Tomás with a no-break space.
_LOOKALIKE = re.compile(
    r"[^\W\daeiouAEIOU]’(?![A-Z])|[au]’(?:n|s|as|da|sa)\b|\w\u2018(?![aeiouAEIOU])|œ(?!u)"
    r"|\w[ŠŽŸ][a-z]|[A-Z]Õ[A-Z][a-z]|[A-Z][êîòàç][A-Z]|(?<!\w)[çêîòà][A-Za-z]{2}"
    r"|\w[\u2013—](?:[a-z]|$)|[a-z][”•][a-z]|\w•[a-z]|\w\xa0(?!(?:del?|la|van|von|y)\b)[a-z]"
)


def is_garbled(name: str) -> bool:
    """Excel writes a question mark for a letter that its encoding lacks."""
    return "?" in name or has_wrong_letters(name)


def has_wrong_letters(text: str) -> bool:
    return not text.isascii() and bool(_GARBLE.search(text))


def is_from_a_mac_or_dos(cells: Iterable[str]) -> bool:
    """For the untidied cells of names that were read as Windows-1252."""
    accented = (cell for cell in cells if not cell.isascii())
    return any(_LOOKALIKE.search(cell) or _GARBLE.search(cell) for cell in accented)
