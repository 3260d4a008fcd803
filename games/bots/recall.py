"""What a bot knows. It stays the same through one game."""

from dataclasses import dataclass

from games.bots.levels import Level
from games.engine.dice import Dice

FACTS_KNOWN = {Level.ROOKIE: 0.5, Level.REGULAR: 0.75, Level.EXPERT: 1.0}
RARE_WORDS_KNOWN = {Level.ROOKIE: 0.0, Level.REGULAR: 0.25, Level.EXPERT: 1.0}


@dataclass(frozen=True, slots=True)
class Recall:
    level: Level
    dice: Dice

    def knows(self, fact: str) -> bool:
        return self._among(FACTS_KNOWN[self.level], fact)

    def knows_word(self, letters: str, *, familiar: bool) -> bool:
        return self._among((FACTS_KNOWN if familiar else RARE_WORDS_KNOWN)[self.level], letters)

    def _among(self, share: float, item: str) -> bool:
        return share == 1 or (share > 0 and self.dice.chance(share, item))
