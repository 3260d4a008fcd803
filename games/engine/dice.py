"""Chance that replays: every result is a hash of a seed and what the roll is for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")
Label = str | int


@dataclass(frozen=True, slots=True)
class Dice:
    """Has no state: the same labels give the same result, in every version of Python."""

    seed: str

    def fork(self, *labels: Label) -> "Dice":
        """Independent dice, from which this seed cannot be worked out."""
        return Dice(self._digest(("fork", *labels)).hex())

    def roll(self, *labels: Label) -> int:
        """A number below 2**64."""
        return int.from_bytes(self._digest(labels)[:8], "big")

    def chance(self, probability: float, *labels: Label) -> bool:
        return self.roll(*labels) < probability * 2**64

    def pick(self, items: Sequence[T], *labels: Label) -> T:
        return items[self.roll(*labels) % len(items)]

    def shuffled(self, items: Iterable[T], *labels: Label) -> list[T]:
        ranked = sorted(enumerate(items), key=lambda entry: self._digest((*labels, entry[0])))
        return [item for _, item in ranked]

    def _digest(self, labels: tuple[Label, ...]) -> bytes:
        return sha256("\x1f".join(map(str, (self.seed, *labels))).encode()).digest()
