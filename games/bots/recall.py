"""What a bot knows. It stays the same through one game."""

from collections.abc import Collection
from dataclasses import dataclass, field
from statistics import fmean

from games.bots.levels import Level
from games.engine.dice import Dice

FACTS_KNOWN = {Level.BEGINNER: 0.2, Level.ROOKIE: 0.5, Level.REGULAR: 0.75, Level.EXPERT: 1.0}
RARE_WORDS_KNOWN = {Level.BEGINNER: 0.0, Level.ROOKIE: 0.0, Level.REGULAR: 0.25, Level.EXPERT: 1.0}
# Children learn during a game and bots do not, so a matched bot starts a little ahead.
HEAD_START = 0.1


def matched_share(children: Collection[float]) -> float:
    """The share of facts that a bot should know, from the share that each child at its table does.

    With no children it is a beginner's.
    """
    if not children:
        return FACTS_KNOWN[Level.BEGINNER]
    known = fmean(map(_checked, children))
    return known + HEAD_START * (1 - known)


def _checked(share: float) -> float:
    if not 0 <= share <= 1:
        raise ValueError(f"A share of the facts is from 0 to 1, not {share}.")
    return share


@dataclass(frozen=True, slots=True)
class Recall:
    level: Level
    dice: Dice
    share: float | None = field(default=None, kw_only=True)
    """The share of facts known, in place of the level's own."""

    def __post_init__(self) -> None:
        if self.share is not None:
            _checked(self.share)

    def knows(self, fact: str) -> bool:
        return self._among(FACTS_KNOWN[self.level] if self.share is None else self.share, fact)

    def knows_word(self, letters: str, *, familiar: bool) -> bool:
        return self._among((FACTS_KNOWN if familiar else RARE_WORDS_KNOWN)[self.level], letters)

    def _among(self, share: float, item: str) -> bool:
        return share == 1 or (share > 0 and self.dice.chance(share, item))
