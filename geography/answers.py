"""Which place a child meant by what they typed.

Case, accents, spacing and punctuation never matter, and "St." is "Saint". A small slip still names
the place, inexactly. The name of another real place only ever names that place, and a guess that
is as near to one place as to another names neither.
A place's Spanish name is as good as its US one.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain

from rapidfuzz import process
from rapidfuzz.distance import OSA

from geography.atlas import DATA_DIR, load_atlas

MAX_TYPED_LENGTH = 60
DIRECTIONS = ("north", "south", "east", "west")
ABBREVIATIONS = {"saint": "st", "fort": "ft", "north": "n", "south": "s", "west": "w"}
# A slip in "W. Virgina" is measured from West Virginia, or it would be nearest to Virginia.
INITIALS = {"n": "north", "s": "south", "w": "west"}
# Short names, and spellings by ear that are too many letters away to pass as slips.
LOOSE_NAMES = {
    "Austin": ("Ostin",),
    "Baton Rouge": ("Baton Rooj",),
    "Boise": ("Boysee", "Boyzee"),
    "Carson City": ("Carson",),
    "Cheyenne": ("Shyann", "Shyanne", "Shian"),
    "Des Moines": ("Demoin", "Demoyn"),
    "Illinois": ("Ilinoy",),
    "Jackson": ("Jaxon",),
    "Jefferson City": ("Jefferson", "Jeff City"),
    "Juneau": ("Juno",),
    "Las Vegas": ("Vegas",),
    "Lincoln": ("Linkin", "Linken", "Linkon"),
    "New York City": ("NYC",),
    "Oklahoma City": ("OKC",),
    "Philadelphia": ("Philly",),
    "Phoenix": ("Feenix", "Fenix"),
    "Raleigh": ("Rolly", "Rally", "Rawley", "Raley"),
    "Salt Lake City": ("Salt Lake", "SLC"),
    "Tallahassee": ("Talahasi", "Talahasy"),
    "Tennessee": ("Tenisee", "Tenasee"),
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
SPANISH_DIRECTIONS = ("norte", "sur", "este", "oeste", "oriental", "occidental")
# Where a city is asked for, these names of states mean cities.
CITIES_NAMED_LIKE_STATES = {"newyork": "New York City", "washington": "Washington, D.C."}


@dataclass(frozen=True, slots=True)
class Match:
    name: str
    """The place, spelled properly."""
    exact: bool
    state: str = ""
    """Its postal code, if the place is a state."""


def normalize(text: str) -> str:
    """Only the letters and digits, in lower case and without accents."""
    plain = unicodedata.normalize("NFKD", text).casefold()
    # Unicode counts the okina of Hawaii, and some apostrophes, as modifier letters.
    return "".join(c for c in plain if c.isalnum() and unicodedata.category(c) != "Lm")


def identify_state(text: str) -> Match | None:
    """The state that the text names. None for any other place, and for no place."""
    word_for_state = r"(?<=\w)\W+state\W*$|^\W*(el\W+)?estado\W+de\W+"
    match = _identify(re.sub(word_for_state, "", text[: MAX_TYPED_LENGTH + 1], flags=re.I))
    return match if match and match.state else None


def identify_city(text: str, state: str = "") -> Match | None:
    """The US city that the text names. It may end with `state` (a code), as in "Salem, Oregon"."""
    match = _identify(text)
    if state and not (match and match.exact):
        match = _identify(_without_state(text, state)) or match
    if match and match.state:
        city = CITIES_NAMED_LIKE_STATES.get(normalize(match.name))
        return Match(city, match.exact) if city else None
    return match


def identify_postal_code(text: str) -> str:
    """The postal code that was typed, or "". Two letters leave no room for a slip."""
    code = normalize(text).upper()
    return code if code in load_atlas() else ""


@cache
def real_places() -> tuple[str, ...]:
    """The states, their capitals and largest cities, and the other US cities that we know."""
    states = load_atlas().values()
    names = [name for s in states for name in (s.name, s.capital, s.largest_city)]
    return tuple(dict.fromkeys((*names, *_listed("cities"))))


def _identify(text: str) -> Match | None:
    typed = normalize(text)
    if len(text) > MAX_TYPED_LENGTH or typed in _elsewhere():
        return None
    spellings = _spellings()
    if typed in spellings:
        return spellings[typed]
    if typed.startswith(("nd", "nc", "sd", "sc", "wv")) and re.match(r"\W*\w\W|\W*wv", text, re.I):
        typed = INITIALS[typed[0]] + typed[1:]
    slips: dict[str, int] = {}
    forgiven = set()
    for key, distance, _ in process.extract(
        typed, _full_spellings(), scorer=OSA.distance, score_cutoff=3, limit=None
    ):
        name = spellings[key].name
        slips.setdefault(name, int(distance))
        if distance <= _slips_allowed(key) and not _points_elsewhere(typed, key):
            forgiven.add(name)
    nearest = [name for name, distance in slips.items() if distance == min(slips.values())]
    if len(nearest) != 1 or nearest[0] not in forgiven:
        return None
    return Match(nearest[0], exact=False, state=spellings[normalize(nearest[0])].state)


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


def _without_state(text: str, code: str) -> str:
    name, text = load_atlas()[code].name, text[: MAX_TYPED_LENGTH + 1]
    endings = set(map(normalize, (name, code, *SPANISH_NAMES.get(name, ()))))
    gaps = re.finditer(r"(?<=\w)\W+", text)
    return next(
        (text[: gap.start()] for gap in gaps if normalize(text[gap.end() :]) in endings), text
    )


@cache
def _spellings() -> Mapping[str, Match]:
    codes = {state.name: code for code, state in load_atlas().items()}
    spellings = {}
    for name in real_places():
        code = codes.get(name, "")
        for loose in LOOSE_NAMES.get(name, ()):
            spellings[normalize(loose)] = Match(name, False, code)
        for proper in _proper_spellings(name):
            spellings[proper] = Match(name, True, code)
    return spellings


@cache
def _full_spellings() -> tuple[str, ...]:
    """What a slip is measured from. One letter off "N. Dakota" or "Juno" could be anything."""
    names = (*real_places(), "St. Paul", "St. Louis", "Salt Lake", "Jefferson")
    return tuple(map(normalize, chain(names, *SPANISH_NAMES.values())))


def _proper_spellings(name: str) -> Iterator[str]:
    yield normalize(name)
    yield from map(normalize, SPANISH_NAMES.get(name, ()))
    first, _, rest = name.lower().partition(" ")
    if first in ABBREVIATIONS:
        yield normalize(ABBREVIATIONS[first] + rest)


@cache
def _elsewhere() -> frozenset[str]:
    return frozenset(map(normalize, _listed("elsewhere")))


def _listed(name: str) -> list[str]:
    lines = (DATA_DIR / "places" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
