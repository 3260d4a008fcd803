"""How strong a bot is."""

from enum import StrEnum


class Level(StrEnum):
    BEGINNER = "beginner"
    ROOKIE = "rookie"
    REGULAR = "regular"
    EXPERT = "expert"

    @property
    def plans_ahead(self) -> bool:
        return self in (Level.REGULAR, Level.EXPERT)
