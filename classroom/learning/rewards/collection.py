"""Lays out a child's fifty cards, won or not, in groups. It makes no queries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from classroom.learning.rewards.levels import Level
from classroom.learning.rewards.models import Card, Grade
from classroom.learning.sets.selectors import Study, built_in_set
from geography.sets import ALL, REGION_KEYS


@dataclass(frozen=True, slots=True)
class Pocket:
    """The place for one state's card."""

    state: str
    card: Card | None
    level: Level

    @property
    def needs_review(self) -> bool:
        """A card is never taken away, but its capital can fade."""
        return self.card is not None and self.level < Level.KNOWN

    @property
    def next_grade(self) -> Grade | None:
        days = self.card.days if self.card else 0
        return next((grade for grade in Grade if grade > days), None)

    @property
    def days_to_go(self) -> int:
        return self.next_grade - self.card.days if self.card and self.next_grade else 0


@dataclass(frozen=True, slots=True)
class Group:
    key: str
    name: str
    pockets: Sequence[Pocket]
    is_studied: bool = False

    @property
    def cards(self) -> list[Card]:
        return [pocket.card for pocket in self.pockets if pocket.card]

    @property
    def to_win(self) -> list[Pocket]:
        """Nearest to being won first."""
        empty = (pocket for pocket in self.pockets if pocket.card is None)
        return sorted(empty, key=lambda pocket: -pocket.level)

    @property
    def finished_at(self) -> datetime | None:
        return None if self.to_win else max(card.earned_at for card in self.cards)


def studied_group(study: Study, cards: Mapping[str, Card], levels: Mapping[str, Level]) -> Group:
    return Group(study.key, study.name, _pockets(study.states, cards, levels), study.is_chosen)


def groups(study: Study, cards: Mapping[str, Card], levels: Mapping[str, Level]) -> list[Group]:
    """The class's set, then the other regions whole, so a state in a teacher's set shows twice."""
    found = [studied_group(study, cards, levels)] if study.key != ALL else []
    for region in map(built_in_set, REGION_KEYS):
        if region.states != study.states:
            found.append(Group(region.key, region.name, _pockets(region.states, cards, levels)))
    return found


def _pockets(
    states: Sequence[str], cards: Mapping[str, Card], levels: Mapping[str, Level]
) -> list[Pocket]:
    return [Pocket(code, cards.get(code), levels[code]) for code in states]
