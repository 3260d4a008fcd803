"""Which place a name means, though it be misspelled or spelled by ear."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain
from math import inf

from rapidfuzz import process
from rapidfuzz.distance import OSA

from geography.answers import names
from geography.answers.names import normalize
from geography.answers.sounds import Sound, difference, sound_of
from geography.atlas import load_atlas

DIRECTIONS = ("north", "south", "east", "west")
SPANISH_DIRECTIONS = ("norte", "sur", "este", "oeste", "oriental", "occidental")
# A slip in "W. Virgina" is measured from West Virginia, or it would be nearest to Virginia.
INITIALS = {"n": "north", "s": "south", "w": "west"}


@dataclass(frozen=True, slots=True)
class Match:
    name: str
    """The place, spelled properly."""
    exact: bool
    state: str = ""
    """Its postal code, if the place is a state."""


def named(text: str) -> Match | None:
    """The place that has this very name, or this short name."""
    return _spellings().get(normalize(text))


def misspelled(text: str) -> Match | None:
    """The one place that the text is nearest to, if it is near enough."""
    typed = normalize(text)
    if typed.startswith(("nd", "nc", "sd", "sc", "wv")) and re.match(r"\W*\w\W|\W*wv", text, re.I):
        typed = INITIALS[typed[0]] + typed[1:]
    by_ear, by_letters = _by_ear(typed), _by_letters(typed)
    # From the surest sign to the least: "Bawstin" is two letters from Austin, but says Boston.
    found = (
        _nearest(by_ear, within=0)
        or _nearest(by_letters, within=1)
        or _nearest(by_ear)
        or _nearest(by_letters)
    )
    if len(found) != 1:
        return None
    return Match(found[0], exact=False, state=_spellings()[normalize(found[0])].state)


def _by_letters(typed: str) -> dict[str, int]:
    """The letters that differ from each place. Empty if the nearest is too far to forgive."""
    slips: dict[str, int] = {}
    forgiven = set()
    for key, distance, _ in process.extract(
        typed, _full_spellings(), scorer=OSA.distance, score_cutoff=3, limit=None
    ):
        name = _spellings()[key].name
        slips.setdefault(name, int(distance))
        if distance <= _slips_allowed(key) and not _points_elsewhere(typed, key):
            forgiven.add(name)
    return slips if forgiven.intersection(_nearest(slips)) else {}


def _by_ear(typed: str) -> dict[str, int]:
    heard, distances = sound_of(typed), dict[str, int]()
    for name, key, sound in _sounds():
        distance = difference(heard, sound)
        if distance is not None and not _points_elsewhere(typed, key):
            distances[name] = min(distance, distances.get(name, distance))
    return distances


def _nearest(distances: Mapping[str, int], within: float = inf) -> list[str]:
    least = min(distances.values(), default=0)
    return [name for name, distance in distances.items() if distance == least <= within]


def _slips_allowed(key: str) -> int:
    return 1 if len(key) <= 5 else 2 if len(key) <= 10 else 3


def _points_elsewhere(typed: str, key: str) -> bool:
    """East Virginia is two letters from West Virginia, and no slip."""
    if any(typed.startswith(word) for word in DIRECTIONS if not key.startswith(word)):
        return True
    direction = _spanish_direction(key)
    # "Dakota del" is three letters from Dakota del Sur, and says nothing of which Dakota.
    if direction and OSA.distance(typed, key.removesuffix(direction)) <= OSA.distance(typed, key):
        return True
    return _spanish_direction(typed) not in ("", direction)


def _spanish_direction(text: str) -> str:
    return max(filter(text.endswith, SPANISH_DIRECTIONS), key=len, default="")


@cache
def _spellings() -> Mapping[str, Match]:
    codes = {state.name: code for code, state in load_atlas().items()}
    spellings = {}
    for name in names.real_places():
        code = codes.get(name, "")
        for short in names.SHORT_NAMES.get(name, ()):
            spellings[normalize(short)] = Match(name, False, code)
        spanish = map(normalize, names.SPANISH_NAMES.get(name, ()))
        for proper in chain(names.english_spellings(name), spanish):
            spellings[proper] = Match(name, True, code)
    return spellings


@cache
def _full_spellings() -> tuple[str, ...]:
    """What a slip is measured from. One letter off "N. Dakota" or "OKC" could be anything."""
    full = (*names.real_places(), "St. Paul", "St. Louis", "Salt Lake", "Jefferson")
    return tuple(map(normalize, chain(full, *names.SPANISH_NAMES.values())))


@cache
def _sounds() -> Iterable[tuple[str, str, Sound]]:
    written = [(_spellings()[key].name, key) for key in _full_spellings()]
    said = [(name, normalize(spelling)) for name, spelling in names.pronunciations()]
    return tuple((name, key, sound_of(key)) for name, key in (*written, *said))
