"""Everything that is fixed before the first move. With the moves, it is the whole game."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

Seat = int
OptionValue = bool | int | tuple[str, ...]
Options = Mapping[str, OptionValue]


@dataclass(frozen=True, slots=True)
class Aids:
    """Help for one seat, which no other seat can see."""

    hints: bool = False
    """Every card shows its answer, all through the game."""
    fewer_choices: bool = False
    hinted: tuple[str, ...] = ()
    """States whose cards show their answer in this hand, until the seat has used the hint."""
    used: frozenset[str] = field(default=frozenset(), compare=False)
    """Those of `hinted` whose hints have faded. It follows from the moves, and is not stored."""


_NO_AIDS = Aids()


@dataclass(frozen=True, slots=True)
class Setup:
    game: str
    seats: int
    seed: str
    options: Options
    rules_version: int
    facts_version: int
    words_version: int
    aids: tuple[Aids, ...] = ()
    added_words: tuple[str, ...] = ()

    def aids_for(self, seat: Seat | None) -> Aids:
        """The projector (None) has none."""
        return self.aids[seat] if self.aids and seat is not None else _NO_AIDS

    def with_aids(self, seat: Seat, aids: Aids) -> "Setup":
        each = (aids if other == seat else self.aids_for(other) for other in range(self.seats))
        return replace(self, aids=tuple(each))
