"""Every write to rewards. Only `take_back` lowers a card or takes a star."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime, tzinfo

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from classroom.learning.models import Observation
from classroom.learning.recall.parameters import shipped
from classroom.learning.recall.proof import Proof, next_proof
from classroom.learning.recall.state import Trace
from classroom.learning.recall.update import next_trace
from classroom.learning.replaying import lock_students
from classroom.learning.rewards.models import Card, Grade, Profile
from classroom.learning.rewards.selectors import card_of, collection_of, stars_of
from classroom.learning.rewards.stars import EARNS_A_STAR, Stars, earns_a_star
from classroom.learning.weights import evidence_of
from classroom.people.accounts.selectors import school_time_zone
from classroom.people.rosters.models import Student
from classroom.web.db.reads import prepared_objects
from classroom.web.db.writes import upsert
from geography.facts import Skill
from geography.pictures import CHARACTERS

CAPITALS = f"{Skill.CAPITAL}:"


def award(
    observations: Sequence[Observation], zone: tzinfo, is_known_after: Callable[[Observation], bool]
) -> None:
    """Give what these earned. `record` calls it once the model has read them, under its locks."""
    stars = Counter(each.student_id for each in observations if earns_a_star(each))
    for student_id, count in stars.items():
        profile = _profile_of(student_id)
        profile.stars += count
        upsert([profile], unique=("student",))

    for student_id, capitals in _capitals_by_child(observations).items():
        facts = {each.fact for each in capitals}
        if len(facts) < len(capitals):
            # The model holds only how a fact stands after the last of several answers.
            _award_cards_from(student_id, Observation.objects.filter(fact__in=facts))
        else:
            for answer in filter(_is_recall, capitals):
                if is_known_after(answer):
                    _count_recall(answer, zone)


@transaction.atomic
def award_history(student_ids: Iterable[int]) -> None:
    """Give whatever these children's stored answers earned and they do not have yet."""
    ids = sorted(student_ids)
    lock_students(ids)
    for student_id in ids:
        _award_cards_from(student_id, Observation.objects.filter(fact__startswith=CAPITALS))
        profile = _profile_of(student_id)
        earned = Observation.objects.filter(EARNS_A_STAR, student=student_id).count()
        profile.stars = max(profile.stars, earned)
        upsert([profile], unique=("student",))


@transaction.atomic
def take_back(student_id: int, theirs: QuerySet[Observation]) -> None:
    """Remove what someone else earned under this child's name. Call it before deleting `theirs`.

    It subtracts and does not recount, since the child keeps what their own deleted answers earned.
    """
    lock_students([student_id])
    for profile in _profiles(student_id):
        profile.stars = max(profile.stars - theirs.filter(EARNS_A_STAR).count(), 0)
        if CHARACTERS.get(profile.character) not in Stars(profile.stars).unlocked:
            profile.character = ""
        upsert([profile], unique=("student",))

    capitals = Observation.objects.filter(fact__startswith=CAPITALS)
    with_theirs = _cards_earned(student_id, capitals)
    without = _cards_earned(student_id, capitals.exclude(pk__in=theirs.values("pk")))
    for state, card in collection_of(student_id).items():
        if state not in with_theirs:
            continue
        own = without.get(state)
        lost = with_theirs[state].days - (own.days if own else 0)
        stored = Card.objects.filter(pk=card.pk)
        if lost >= card.days:
            stored.delete()
        elif lost > 0:
            recalled_at = own.recalled_at if own else card.earned_at
            stored.update(days=card.days - lost, recalled_at=recalled_at)


def award_old_answers() -> None:
    """Catch up the children who answered before there were rewards."""
    has_answers = Exists(Observation.objects.filter(student=OuterRef("pk")))
    has_profile = Exists(Profile.objects.filter(student=OuterRef("pk")))
    for pk in list(Student.objects.filter(has_answers, ~has_profile).values_list("pk", flat=True)):
        award_history([pk])


@transaction.atomic
def choose_character(student_id: int, key: str) -> None:
    """Raises `ValidationError`, in words for the child, unless they have unlocked it."""
    lock_students([student_id])
    if key not in CHARACTERS:
        raise ValidationError(_("Pick one of the characters."))
    if CHARACTERS[key] not in stars_of(student_id).unlocked:
        raise ValidationError(_("Earn more stars to unlock that one."))
    Profile.objects.update_or_create(student_id=student_id, defaults={"character": key})


def merge_cards(kept: Student, duplicate: Student) -> None:
    """The kept child gets the finer of each card."""
    _keep_finer(kept.pk, collection_of(duplicate.pk).values())
    Card.objects.filter(student=duplicate).delete()


def merge_profiles(kept: Student, duplicate: Student) -> None:
    """Stars add up. The kept child's character stays, if they have picked one."""
    for other in _profiles(duplicate.pk):
        profile = _profile_of(kept.pk)
        profile.stars += other.stars
        profile.character = profile.character or other.character
        upsert([profile], unique=("student",))
        other.delete()


def _capitals_by_child(observations: Iterable[Observation]) -> dict[int, list[Observation]]:
    found = defaultdict(list)
    for each in observations:
        if each.fact.startswith(CAPITALS):
            found[each.student_id].append(each)
    return found


def _is_recall(observation: Observation) -> bool:
    return observation.is_unaided and observation.shows_knowledge


def _count_recall(answer: Observation, zone: tzinfo) -> None:
    if changed := _card_after(card_of(answer.student_id, answer.state), answer, zone):
        upsert([changed], unique=("student", "state"))


def _card_after(card: Card | None, recall: Observation, zone: tzinfo) -> Card | None:
    """The card with this day counted, or None if that changes nothing."""
    at = recall.observed_at
    if card is None:
        return Card(student_id=recall.student_id, state=recall.state, earned_at=at, recalled_at=at)
    if card.days >= max(Grade) or _day(at, zone) <= _day(card.recalled_at, zone):
        return None
    card.days, card.recalled_at = card.days + 1, at
    return card


def _award_cards_from(student_id: int, capitals: QuerySet[Observation]) -> None:
    _keep_finer(student_id, _cards_earned(student_id, capitals).values())


def _cards_earned(student_id: int, capitals: QuerySet[Observation]) -> dict[str, Card]:
    zone = school_time_zone()
    cards: dict[str, Card] = {}
    history = capitals.filter(student=student_id).order_by("observed_at", "pk")
    for recall in _recalls_when_known(history, zone):
        if changed := _card_after(cards.get(recall.state), recall, zone):
            cards[changed.state] = changed
    return cards


def _recalls_when_known(history: Iterable[Observation], zone: tzinfo) -> Iterator[Observation]:
    """Run the learner model over one child's past, for the right answers that left a fact known."""
    forgetting = shipped().forgetting
    traces: dict[str, Trace] = {}
    proofs: defaultdict[str, Proof] = defaultdict(Proof)
    for each in history:
        evidence, day = evidence_of(each), _day(each.observed_at, zone)
        before = traces.get(each.fact)
        after = traces[each.fact] = next_trace(before, evidence, forgetting)
        proofs[each.fact] = next_proof(proofs[each.fact], before, after, evidence, day, forgetting)
        if _is_recall(each) and proofs[each.fact].fades_day > day:
            yield each


def _keep_finer(student_id: int, offered: Iterable[Card]) -> None:
    held = collection_of(student_id)
    kept = []
    for card in offered:
        own = held.get(card.state, card)
        finer = max(own, card, key=lambda each: (each.days, each.recalled_at))
        finer.student_id, finer.earned_at = student_id, min(own.earned_at, card.earned_at)
        kept.append(finer)
    upsert(kept, unique=("student", "state"))


def _day(moment: datetime, zone: tzinfo) -> int:
    return moment.astimezone(zone).toordinal()


def _profile_of(student_id: int) -> Profile:
    return next(iter(_profiles(student_id)), None) or Profile(student_id=student_id)


@prepared_objects
def _profiles(student_id: int) -> QuerySet[Profile]:
    return Profile.objects.filter(student_id=student_id)
