from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from classroom.learning.models import ANSWERS, Observation
from classroom.learning.rewards.levels import INTRODUCING_SKILLS, Level, levels
from classroom.learning.rewards.models import Card, Grade, Profile
from classroom.learning.rewards.stars import EARNS_A_STAR, STARTERS, Stars, earns_a_star
from classroom.learning.selectors import knowledge
from classroom.people.accounts.selectors import school_time_zone
from classroom.web.db.reads import prepared_objects, prepared_rows
from geography.facts import Skill, capital_fact, state_fact
from geography.pictures import CHARACTERS, Character


@dataclass(frozen=True, slots=True)
class Gain:
    """What a child has gained. A state is listed once, under the most that it reached."""

    stars: int = 0
    characters: Sequence[Character] = ()
    new_cards: Sequence[Card] = ()
    finer_cards: Sequence[Card] = ()
    getting_there: Sequence[str] = ()
    met: Sequence[str] = ()

    def __bool__(self) -> bool:
        return bool(self.stars or self.has_prize or self.getting_there or self.met)

    @property
    def has_prize(self) -> bool:
        return bool(self.characters or self.new_cards or self.finer_cards)

    @property
    def prize_keys(self) -> list[str]:
        """A word for each prize, by which a browser remembers that it has celebrated it."""
        cards = [f"{card.state}{card.days}" for card in (*self.new_cards, *self.finer_cards)]
        return cards + [each.picture for each in self.characters]


def levels_of(student_id: int, skill: Skill = Skill.CAPITAL) -> dict[str, Level]:
    """Today's level for each of the fifty states. See `levels.levels`."""
    return levels(knowledge([student_id])[student_id], skill)


def collection_of(student_id: int) -> dict[str, Card]:
    """By postal code, in the order earned."""
    return {card.state: card for card in _cards(student_id)}


def card_of(student_id: int, state: str) -> Card | None:
    return next(iter(_card(student_id, state)), None)


def stars_of(student_id: int) -> Stars:
    return Stars(sum(stars for _pk, stars, _character in _profiles((student_id,))))


def characters_of(student_ids: Iterable[int]) -> dict[int, Character]:
    """In one query. A child who has not picked has a starter, always the same one."""
    found = {pk: STARTERS[pk % len(STARTERS)] for pk in student_ids}
    return found | {pk: CHARACTERS[key] for pk, _stars, key in _profiles(tuple(found)) if key}


def character_of(student_id: int) -> Character:
    return characters_of([student_id])[student_id]


def has_picked_character(student_id: int) -> bool:
    return any(key for _pk, _stars, key in _profiles((student_id,)))


def start_of_today() -> datetime:
    """The school's midnight."""
    now = timezone.now().astimezone(school_time_zone())
    return now.replace(hour=0, minute=0, second=0, microsecond=0)


def gain_since(student_id: int, start: datetime) -> Gain:
    """For a day or less, such as a round. It reads the child's history, unlike `gain_from`."""
    history = Observation.objects.filter(student=student_id)
    stars = history.filter(EARNS_A_STAR, observed_at__gte=start).count()
    earlier = history.filter(observed_at__lt=start).values_list("fact")
    rights_before = dict(earlier.annotate(rights=Count("pk", filter=ANSWERS & Q(correct=True))))
    new_cards, finer_cards = _new_and_finer(_cards(student_id), start)
    with_card = {card.state for card in (*new_cards, *finer_cards)}

    getting_there, met = [], []
    for code, level in levels_of(student_id).items():
        if code in with_card or level is Level.NOT_MET:
            continue
        if level >= Level.GETTING_THERE and not rights_before.get(capital_fact(code)):
            getting_there.append(code)
        elif not any(state_fact(skill, code) in rights_before for skill in INTRODUCING_SKILLS):
            met.append(code)
    characters = stars_of(student_id).unlocked_by_last(stars)
    return Gain(stars, characters, new_cards, finer_cards, getting_there, met)


def gain_from(observations: Sequence[Observation]) -> Gain:
    """The star, character and card that one answer just earned. Pass what `record` returned."""
    answer = next((each for each in observations if _may_earn(each)), None)
    if answer is None:
        return Gain()
    stars = int(earns_a_star(answer))
    characters = stars_of(answer.student_id).unlocked_by_last(stars)
    is_capital = answer.fact == capital_fact(answer.state)
    cards = _card(answer.student_id, answer.state) if is_capital else []
    return Gain(stars, characters, *_new_and_finer(cards, answer.observed_at))


def _may_earn(observation: Observation) -> bool:
    return earns_a_star(observation) or (observation.is_answer and observation.correct)


def _new_and_finer(cards: Sequence[Card], start: datetime) -> tuple[list[Card], list[Card]]:
    new = [card for card in cards if card.earned_at >= start]
    recalled = (card for card in cards if card.earned_at < start <= card.recalled_at)
    return new, [card for card in recalled if card.days in Grade.values]


@prepared_objects
def _cards(student_id: int) -> QuerySet[Card]:
    return Card.objects.filter(student_id=student_id).order_by("earned_at", "state")


@prepared_objects
def _card(student_id: int, state: str) -> QuerySet[Card]:
    return Card.objects.filter(student_id=student_id, state=state)


@prepared_rows
def _profiles(student_ids: tuple[int, ...]) -> QuerySet[Profile, Any]:
    profiles = Profile.objects.filter(student__id__in=student_ids)
    return profiles.values_list("student_id", "stars", "character")
