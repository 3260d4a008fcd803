"""What a state's card says, with the class's own hook if there is one."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from classroom.learning.hooks.models import ClassHook
from geography.atlas import State, load_atlas
from geography.facts import Skill
from geography.hooks import Cue, Part, load_hooks

Name = Literal["state", "capital"]

# Shapes are left out: Learn never asks them, so a sighting would add an empty skill to the reports.
SKILLS_ON_A_CARD = (Skill.CAPITAL, Skill.LOCATION, Skill.POSTAL)


@dataclass(frozen=True, slots=True)
class StateCard:
    state: State
    state_cue: Cue
    capital_cue: Cue
    """In a teacher's hook, a cue's sound-alike and picture may be empty."""
    sentence: tuple[Part, ...]
    language: str
    """Of the sentence."""
    is_replaced: bool = False


def built_in_card(code: str, language: str) -> StateCard:
    hook = load_hooks()[code]
    language = language if language in hook.sentences else "en"
    return StateCard(load_atlas()[code], hook.state, hook.capital, hook.parts(language), language)


def replaced_card(own: ClassHook, language: str) -> StateCard:
    """With no translation it stays in English, so that the whole class shares one hook."""
    hook = load_hooks()[own.state]
    is_spanish = language == "es" and bool(own.spanish_sentence)
    sentence = own.spanish_sentence if is_spanish else own.sentence
    return StateCard(
        state=load_atlas()[own.state],
        state_cue=_with_sound(hook.state, own.state_sound),
        capital_cue=_with_sound(hook.capital, own.capital_sound),
        sentence=split_at_sounds(sentence, own.state_sound, own.capital_sound),
        language="es" if is_spanish else "en",
        is_replaced=True,
    )


def _with_sound(cue: Cue, sound: str) -> Cue:
    """A picture was chosen for its sound words, so it goes when they do."""
    is_same = sound.casefold() == cue.sound_alike.casefold()
    return replace(cue, sound_alike=sound, picture=cue.picture if is_same else "")


def split_at_sounds(sentence: str, state_sound: str, capital_sound: str) -> tuple[Part, ...]:
    """Mark the first place where each sound stands, in any case, without letting them overlap."""
    sounds: list[tuple[str, Name]] = [(state_sound, "state"), (capital_sound, "capital")]
    parts = [Part(sentence)]
    # The longer goes first, since it may hold the shorter, as "ant police" holds "ant".
    for sound, name in sorted(sounds, key=lambda each: -len(each[0])):
        if sound:
            parts = _mark_first(parts, sound, name)
    return tuple(part for part in parts if part.text)


def _mark_first(parts: list[Part], sound: str, name: Name) -> list[Part]:
    # A whole word is preferred, so that "ant" is not found in "giant".
    for pattern in (rf"(?<!\w){re.escape(sound)}(?!\w)", re.escape(sound)):
        for index, part in enumerate(parts):
            if not part.sounds_like and (found := re.search(pattern, part.text, re.IGNORECASE)):
                before, after = part.text[: found.start()], part.text[found.end() :]
                marked = [Part(before), Part(found[0], name), Part(after)]
                return [*parts[:index], *marked, *parts[index + 1 :]]
    return parts
