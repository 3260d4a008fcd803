"""Names for the things a child can know, such as "capital:OH" and "border:CO-UT"."""

from enum import StrEnum


class Skill(StrEnum):
    CAPITAL = "capital"
    BORDER = "border"


def capital_fact(code: str) -> str:
    return f"{Skill.CAPITAL}:{code}"


def border_fact(one: str, other: str) -> str:
    """Whether two states touch. The pair has no order, and need not be a real border."""
    return f"{Skill.BORDER}:{min(one, other)}-{max(one, other)}"


def parse_fact(fact: str) -> tuple[Skill, tuple[str, ...]]:
    """The skill that a fact belongs to and the codes of the states it is about."""
    skill, _, codes = fact.partition(":")
    return Skill(skill), tuple(codes.split("-"))
