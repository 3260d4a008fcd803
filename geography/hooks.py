"""Memory hooks: a silly sentence that joins sound-alikes for a state and its capital.

No game depends on them, so they have no versions.
"""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType
from typing import Literal

from geography.atlas import DATA_DIR

_PART = re.compile(r"\[(?P<state>[^][{}]+)\]|\{(?P<capital>[^][{}]+)\}|[^][{}]+")


@dataclass(frozen=True, slots=True)
class Part:
    """A stretch of a sentence. A sound-alike is English in every language."""

    text: str
    sounds_like: Literal["state", "capital"] | None = None


@dataclass(frozen=True, slots=True)
class Cue:
    """What a hook gives for one name, the state's or the capital's."""

    sound_alike: str
    picture: str
    """The id of a symbol in `geography.pictures.HOOK_SPRITE`."""
    respelling: str
    """How the real name is said, with the stressed syllable in capitals."""


@dataclass(frozen=True, slots=True)
class Hook:
    code: str
    state: Cue
    capital: Cue
    sentences: Mapping[str, tuple[Part, ...]]
    """By language code."""

    def parts(self, language: str = "en") -> tuple[Part, ...]:
        """The sentence in parts, in English if there is no translation."""
        return self.sentences.get(language, self.sentences["en"])

    def sentence(self, language: str = "en") -> str:
        return "".join(part.text for part in self.parts(language))


@cache
def load_hooks() -> Mapping[str, Hook]:
    """By postal code, in order of the states' names."""
    entries = tomllib.loads((DATA_DIR / "hooks.toml").read_text(encoding="utf-8"))
    hooks = {}
    for code, entry in entries.items():
        sentences = {language: parse_sentence(text) for language, text in entry["sentence"].items()}
        sounds = {part.sounds_like: part.text for part in sentences["en"]}
        hooks[code] = Hook(
            code=code,
            state=Cue(sounds["state"], **entry["state"]),
            capital=Cue(sounds["capital"], **entry["capital"]),
            sentences=MappingProxyType(sentences),
        )
    return MappingProxyType(hooks)


def parse_sentence(marked: str) -> tuple[Part, ...]:
    """Split a sentence that has one [state sound-alike] and one {capital sound-alike}."""
    matches = list(_PART.finditer(marked))
    marks = sorted(match.lastgroup for match in matches if match.lastgroup)
    if marks != ["capital", "state"] or "".join(match[0] for match in matches) != marked:
        raise ValueError(f"A hook needs one [state sound] and one {{capital sound}}: {marked}")
    return tuple(_part(match) for match in matches)


def _part(match: re.Match[str]) -> Part:
    if match["state"]:
        return Part(match["state"], "state")
    if match["capital"]:
        return Part(match["capital"], "capital")
    return Part(match[0])
