"""The places that a typed answer can name, and the other names that they go by."""

import unicodedata
from collections.abc import Iterator
from functools import cache

from geography.atlas import DATA_DIR, load_atlas

ABBREVIATIONS = {"saint": "st", "fort": "ft", "north": "n", "south": "s", "west": "w"}
# They count as misspelled.
SHORT_NAMES = {
    "Carson City": ("Carson",),
    "Jefferson City": ("Jefferson", "Jeff City"),
    "Las Vegas": ("Vegas",),
    "New York City": ("NYC",),
    "Oklahoma City": ("OKC",),
    "Philadelphia": ("Philly",),
    "Salt Lake City": ("Salt Lake", "SLC"),
}
# The usual Spanish names, where they differ by more than an accent. They count as well spelled.
SPANISH_NAMES = {
    "Hawaii": ("Hawái",),
    "Louisiana": ("Luisiana",),
    "Mississippi": ("Misisipi",),
    "Missouri": ("Misuri",),
    "New Hampshire": ("Nuevo Hampshire", "Nueva Hampshire"),
    "New Jersey": ("Nueva Jersey",),
    "New Mexico": ("Nuevo México", "Nuevo Méjico"),
    "New York": ("Nueva York",),
    "North Carolina": ("Carolina del Norte",),
    "North Dakota": ("Dakota del Norte",),
    "Pennsylvania": ("Pensilvania",),
    "South Carolina": ("Carolina del Sur",),
    "South Dakota": ("Dakota del Sur",),
    "Tennessee": ("Tenesí",),
    "Texas": ("Tejas",),
    "West Virginia": ("Virginia Occidental", "Virginia del Oeste"),
    "Carson City": ("Ciudad de Carson",),
    "Jefferson City": ("Ciudad de Jefferson",),
    "New Orleans": ("Nueva Orleans",),
    "New York City": ("Ciudad de Nueva York",),
    "Oklahoma City": ("Ciudad de Oklahoma",),
    "Philadelphia": ("Filadelfia",),
    "Saint Louis": ("San Luis",),
    "Salt Lake City": ("Ciudad del Lago Salado",),
}


def normalize(text: str) -> str:
    """Only the letters and digits, in lower case and without accents."""
    plain = unicodedata.normalize("NFKD", text).casefold()
    # Unicode counts the okina of Hawaii, and some apostrophes, as modifier letters.
    return "".join(c for c in plain if c.isalnum() and unicodedata.category(c) != "Lm")


@cache
def real_places() -> tuple[str, ...]:
    """The states, their capitals and largest cities, and the other US cities that we know."""
    states = load_atlas().values()
    names = [name for s in states for name in (s.name, s.capital, s.largest_city)]
    return tuple(dict.fromkeys((*names, *_listed("cities"))))


@cache
def other_places() -> frozenset[str]:
    """Normalized names that are some real place's, and so are not a slip for one of ours."""
    return frozenset(map(normalize, (*_listed("gazetteer"), *_listed("elsewhere"))))


def english_spellings(name: str) -> Iterator[str]:
    """Normalized, in full and with its first word abbreviated."""
    yield normalize(name)
    first, _, rest = name.lower().partition(" ")
    if first in ABBREVIATIONS:
        yield normalize(ABBREVIATIONS[first] + rest)


def pronunciations() -> Iterator[tuple[str, str]]:
    """Pairs of a place and a way to write how it is said."""
    for line in _listed("pronunciations"):
        name, _, spellings = line.partition(":")
        yield from ((name, spelling) for spelling in spellings.split(","))


def _listed(name: str) -> list[str]:
    lines = (DATA_DIR / "places" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
