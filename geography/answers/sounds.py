"""How a spelling sounds when it is read as English.

Metaphone and Soundex drop the vowels, so they take "bus" for Boise and "poor" for Pierre.
"""

import re
from typing import NamedTuple

from rapidfuzz.distance import OSA

VOWELS = "aeiou"
# In order. "S" stands for the sounds of "sh" and "ch".
RULES = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("ph", "f"),
        ("t?[cs]h", "S"),
        ("gh", ""),
        ("c(?=[eiy])|z", "s"),
        ("qu", "kw"),
        ("[cq]", "k"),
        ("x", "ks"),
        # A "g" can be hard or soft before any vowel, as in Oregon and Georgia.
        ("d?[gj]", "j"),
        ("(?<=[^aeiou])le$", "el"),
        ("(?<=[aeiouy][^aeiouy])e$|(?<=[^aeiouy]{2})e$", ""),
        ("(?<![aeiouy])h|h(?![aeiouy])", ""),
        ("ee|ea|[ei]y$|ie$|y", "i"),
        ("oo|ou|ew(?![aeiou])", "u"),
        ("a[uw](?![aeiou])|o[aw](?![aeiou])|oe$", "o"),
        # Most Americans say the "t" of Dakota and of Little Rock as "d".
        ("(?<=[aeiou])[dt]+(?=[aeioul])", "t"),
        (r"(.)\1+", r"\1"),
    )
]


class Sound(NamedTuple):
    letters: str
    consonants: str


def sound_of(normalized: str) -> Sound:
    letters = normalized
    for pattern, sound in RULES:
        letters = pattern.sub(sound, letters)
    return Sound(letters, "".join(each for each in letters if each not in VOWELS))


def difference(typed: Sound, name: Sound) -> int | None:
    """How many sounds differ, or None if it is too many for a name of that length."""
    size = len(name.consonants)
    if OSA.distance(typed.consonants, name.consonants) > (1 if size >= 7 else 0):
        return None
    distance = OSA.distance(typed.letters, name.letters)
    allowed = max(size - 2, 1 if len(name.letters) >= 6 else 0)
    return distance if distance <= allowed else None
