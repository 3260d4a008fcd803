from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from geography.atlas import load_atlas
from geography.facts import Skill

FORMAT_VERSION = 1


class Mode(StrEnum):
    """How a question is answered."""

    CHOICE = "choice"
    MAP = "map"
    TYPED = "typed"


class Kind(StrEnum):
    CAPITAL = "capital"
    """What is the capital of Ohio?"""
    STATE_OF_CAPITAL = "state-of-capital"
    """Columbus is the capital of which state?"""
    LOCATION = "location"
    """By map, find Ohio. Otherwise, name the state that is marked on the map."""
    SILHOUETTE = "silhouette"
    NEIGHBORS = "neighbors"
    POSTAL = "postal"
    JOINED_FIRST = "joined-first"
    LARGER = "larger"
    MORE_PEOPLE = "more-people"

    @property
    def skill(self) -> Skill:
        return _TRAITS[self][0]

    @property
    def modes(self) -> tuple[Mode, ...]:
        """The modes it supports, the most natural first. Every kind supports `Mode.CHOICE`."""
        return _TRAITS[self][1]

    @property
    def is_comparison(self) -> bool:
        return self in (Kind.JOINED_FIRST, Kind.LARGER, Kind.MORE_PEOPLE)


_TRAITS = {
    Kind.CAPITAL: (Skill.CAPITAL, (Mode.CHOICE, Mode.TYPED)),
    Kind.STATE_OF_CAPITAL: (Skill.CAPITAL, (Mode.CHOICE, Mode.MAP, Mode.TYPED)),
    Kind.LOCATION: (Skill.LOCATION, (Mode.MAP, Mode.CHOICE, Mode.TYPED)),
    Kind.SILHOUETTE: (Skill.SHAPE, (Mode.CHOICE, Mode.TYPED)),
    # A map would show who the neighbors are.
    Kind.NEIGHBORS: (Skill.BORDER, (Mode.CHOICE,)),
    Kind.POSTAL: (Skill.POSTAL, (Mode.CHOICE, Mode.TYPED)),
    Kind.JOINED_FIRST: (Skill.STATEHOOD, (Mode.CHOICE,)),
    Kind.LARGER: (Skill.SIZE, (Mode.CHOICE,)),
    Kind.MORE_PEOPLE: (Skill.POPULATION, (Mode.CHOICE,)),
}


@dataclass(frozen=True, slots=True)
class Question:
    """Holds its own answer key, so it must never be sent to a browser whole.

    Options and answers are city names for `Kind.CAPITAL`, and postal codes for every other kind.
    """

    kind: Kind
    code: str
    """The state that it is about."""
    mode: Mode
    answers: tuple[str, ...]
    """One answer, or with `pick_many` all the right options, of which there may be none."""
    options: tuple[str, ...] = ()
    """In the order shown. Empty unless the mode is choice."""
    pick_many: bool = False

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT_VERSION,
            "kind": self.kind.value,
            "code": self.code,
            "mode": self.mode.value,
            "answers": list(self.answers),
            "options": list(self.options),
            "pick_many": self.pick_many,
        }

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Question":
        if stored["format"] != FORMAT_VERSION:
            raise ValueError(f"This release cannot read question format {stored['format']!r}.")
        return cls(
            kind=Kind(stored["kind"]),
            code=stored["code"],
            mode=Mode(stored["mode"]),
            answers=tuple(stored["answers"]),
            options=tuple(stored["options"]),
            pick_many=stored["pick_many"],
        )


def answers_itself(kind: Kind, code: str) -> bool:
    """True of "Oklahoma City is the capital of which state?"."""
    state = load_atlas()[code]
    return kind.skill is Skill.CAPITAL and kind is not Kind.CAPITAL and state.name in state.capital
