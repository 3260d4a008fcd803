"""How strong a bot is."""

from enum import StrEnum


class Level(StrEnum):
    ROOKIE = "rookie"
    REGULAR = "regular"
    EXPERT = "expert"
