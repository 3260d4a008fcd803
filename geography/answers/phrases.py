"""Finding the one place in what a child typed, as in "I think it's Austin, Tex."."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from geography.answers.matching import Match, misspelled, named
from geography.answers.names import english_spellings, normalize, other_places
from geography.atlas import load_atlas

MAX_TYPED_LENGTH = 60
# Words that leave an answer as it is. "Or" and "not" change it, so they are not here.
FILLER = re.compile(
    "i|im|it|its|is|that|thats|this|the|my|of|in|for|think|guess|believe|maybe|probably|be|must|"
    "would|pretty|sure|um+|uh+|hm+|so|well|right|please|duh|lol|answer|called|capit[ao]l|city|"
    "state|us|usa|united|states|america|"
    "yo|creo|pienso|que|es|el|la|de|del|en|mi|quizas?|tal|vez|respuesta|ciudad|estado|eeuu"
)
# The usual abbreviations that are neither a postal code nor the start of the state's name.
STATE_ABBREVIATIONS = {"fla": "FL", "nmex": "NM", "penna": "PA", "wva": "WV"}
# Where a city is asked for, these names of states mean cities.
CITIES_NAMED_LIKE_STATES = {"NY": "New York City", "WA": "Washington, D.C."}


class Reading(NamedTuple):
    """Some of the typed words, taken as the place's name."""

    text: str
    has_context: bool
    """The other words repeat the place that the question is about."""


def identify_state(text: str, capital: str = "") -> Match | None:
    """The state that the text names. It may repeat `capital`, as in "Salem, Oregon"."""
    match = _identify(text, lambda words: _means(words, capital))
    return match if match and match.state else None


def identify_city(text: str, state: str = "") -> Match | None:
    """The US city that the text names. It may repeat `state` (a code), as in "Salem, Oregon"."""
    match = _identify(text, lambda words: bool(state) and _means_state(words, state))
    if match and match.state:
        city = CITIES_NAMED_LIKE_STATES.get(match.state)
        return Match(city, match.exact) if city else None
    return match


def identify_postal_code(text: str) -> str:
    """The postal code that was typed, or "". Two letters leave no room for a slip."""
    if len(text) > MAX_TYPED_LENGTH:
        return ""
    found = (normalize(each.text).upper() for each in _readings(text, lambda words: False))
    return next((code for code in found if code in load_atlas()), "")


def _identify(text: str, is_context: Callable[[str], bool]) -> Match | None:
    if len(text) > MAX_TYPED_LENGTH:
        return None
    readings = list(_readings(text, cache(is_context)))
    for reading in readings:
        if match := named(reading.text):
            return match
        if normalize(reading.text) in other_places():
            return _slip_in_context(reading)
    slips = (misspelled(each.text) for each in readings if not _ends_with_postal_code(each.text))
    return next(filter(None, slips), None)


def _ends_with_postal_code(text: str) -> bool:
    """The text "Austin, LA" is two letters from Austin, and no slip."""
    start, _, last = text.rpartition(" ")
    match = named(start)
    return match is not None and match.exact and normalize(last).upper() in load_atlas()


def _slip_in_context(reading: Reading) -> Match | None:
    """Colombia is a country, but "Colombia, SC" can only be a slip for Columbia."""
    match = misspelled(reading.text) if reading.has_context else None
    if match and OSA.distance(normalize(reading.text), normalize(match.name)) == 1:
        return match
    return None


def _readings(text: str, is_context: Callable[[str], bool]) -> Iterator[Reading]:
    """Each run of words outside which there is only filler and context, the longest first."""
    words = [word for word in re.split(r"[\s,.;:/()!?-]+", text) if normalize(word)]
    for length in range(len(words), 0, -1):
        for start in range(len(words) - length + 1):
            before, after = words[:start], words[start + length :]
            others = [part for part in map(_without_filler, (before, after)) if part]
            # In "Austin, LA", the last word is a state and not the Spanish "the".
            if normalize("".join(after)).upper() in load_atlas():
                others.append("".join(after))
            if all(map(is_context, others)):
                yield Reading(" ".join(words[start : start + length]), bool(others))


def _without_filler(words: list[str]) -> str:
    kept = [place for place, word in enumerate(words) if not FILLER.fullmatch(normalize(word))]
    return " ".join(words[kept[0] : kept[-1] + 1]) if kept else ""


def _means(text: str, name: str) -> bool:
    match = named(text) or misspelled(text)
    return match is not None and match.name == name


def _means_state(text: str, code: str) -> bool:
    typed, name = normalize(text), load_atlas()[code].name
    if len(typed) <= 2:
        return typed.upper() == code
    is_start = any(spelling.startswith(typed) for spelling in english_spellings(name))
    return is_start or STATE_ABBREVIATIONS.get(typed) == code or _means(text, name)
