"""A teacher's settings for a game, and the two presets that fill them in."""

from dataclasses import dataclass
from enum import StrEnum

from games.engine.errors import SetupError
from games.engine.setup import OptionValue


class Preset(StrEnum):
    PUBLISHED = "published"
    LESSON = "lesson"


@dataclass(frozen=True, slots=True)
class Option:
    """A switch, a bounded number or a set of state codes, as the type of `published` says."""

    key: str
    published: OptionValue
    lesson: OptionValue
    minimum: int = 0
    maximum: int = 0

    def under(self, preset: Preset) -> OptionValue:
        return self.lesson if Preset(preset) is Preset.LESSON else self.published

    def clean(self, value: object) -> OptionValue:
        """The value as a setup stores it. Raises `SetupError`."""
        if isinstance(self.published, bool):
            if isinstance(value, bool):
                return value
        elif isinstance(self.published, int):
            if isinstance(value, int) and not isinstance(value, bool):
                if self.minimum <= value <= self.maximum:
                    return value
                raise SetupError(
                    "out-of-range", option=self.key, minimum=self.minimum, maximum=self.maximum
                )
        elif isinstance(value, list | tuple) and all(isinstance(code, str) for code in value):
            return tuple(sorted(set(value)))
        raise SetupError("bad-option", option=self.key)
