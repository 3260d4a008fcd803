from collections.abc import Iterable
from dataclasses import dataclass

from django.http import QueryDict
from django.utils.http import urlencode

from geography.atlas import load_atlas
from geography.facts import Skill

BASIC_SKILLS = (Skill.CAPITAL, Skill.LOCATION, Skill.SHAPE, Skill.BORDER)


@dataclass(frozen=True, slots=True)
class Topic:
    """What to ask about."""

    skills: tuple[Skill, ...]
    states: tuple[str, ...]

    @classmethod
    def of(cls, skills: Iterable[str] = (), states: Iterable[str] = ()) -> "Topic":
        """Unknown values are dropped. With none left, it is the basic skills, or every state."""
        skills, states = set(skills), set(states)
        return cls(
            tuple(skill for skill in Skill if skill in skills) or BASIC_SKILLS,
            tuple(code for code in load_atlas() if code in states) or tuple(load_atlas()),
        )

    @classmethod
    def from_query(cls, query: QueryDict) -> "Topic":
        return cls.of(query.get("skills", "").split("."), query.get("states", "").split("."))

    @property
    def query(self) -> str:
        states = () if len(self.states) == len(load_atlas()) else self.states
        return urlencode({"skills": ".".join(self.skills), "states": ".".join(states)})


def states_in(region: str) -> list[str]:
    return [code for code, state in load_atlas().items() if state.region == region]
