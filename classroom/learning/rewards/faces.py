"""What the cards on one child's page show."""

from datetime import datetime
from functools import cached_property

from classroom.learning.hooks.cards import StateCard, built_in_card
from classroom.learning.hooks.selectors import state_cards
from classroom.learning.rewards.levels import Level
from classroom.learning.rewards.models import Card, Grade
from classroom.learning.rewards.selectors import start_of_today
from classroom.people.rosters.models import Enrollment


class Faces:
    """It looks things up once, however many cards the page has."""

    def __init__(self, child: Enrollment | None) -> None:
        self._child = child

    def shows_capital(self, card: Card, level: Level) -> bool:
        """Only while reading it, and then answering, could not make it Known or the card finer."""
        return level == Level.KNOWN and (
            card.grade == max(Grade) or card.recalled_at >= self._today
        )

    def hook(self, code: str) -> StateCard:
        return self._hooks[code] if self._hooks else built_in_card(code, "en")

    @cached_property
    def _today(self) -> datetime:
        return start_of_today()

    @cached_property
    def _hooks(self) -> dict[str, StateCard]:
        return state_cards(self._child.school_class) if self._child else {}
