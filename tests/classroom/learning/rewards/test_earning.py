from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.core.exceptions import ValidationError

from classroom.learning.models import Observation
from classroom.learning.rewards import selectors, services
from classroom.learning.rewards.models import Card, Grade, Profile
from classroom.learning.rewards.stars import STARTERS, Stars
from classroom.learning.services import forget, overrule, record
from classroom.people.accounts.models import School
from tests.factories.learning import ObservationFactory


def grades(child):
    return {code: card.grade for code, card in selectors.collection_of(child.pk).items()}


def recalls_daily(child, days, fact="capital:OH"):
    for _ in range(days):
        child.answers(fact)
        child.wait(days=1)


def stored():
    cards = Card.objects.values_list("student", "state", "days", "earned_at", "recalled_at")
    return set(cards), set(Profile.objects.values_list())


def test_a_card_takes_more_than_a_sighting_an_echo_or_a_lucky_guess(child):
    child.answers("capital:OH", hinted=True)
    child.answers("capital:OH", after=5)
    child.answers("capital:IA", choices=4)
    child.answers("location:ME")
    assert grades(child) == {}
    child.answers("capital:IA", choices=4)
    assert grades(child) == {"IA": Grade.BRONZE}


def test_a_card_gets_finer_on_later_days_only(child):
    seen = []
    for _ in range(6):
        child.answers("capital:OH")
        child.answers("capital:OH")
        seen.append(grades(child)["OH"].name)
        child.wait(days=1)
    assert seen == ["BRONZE", "SILVER", "GOLD", "GOLD", "DIAMOND", "DIAMOND"]


def test_nothing_is_taken_away(child):
    recalls_daily(child, 2)
    child.answers("capital:OH", False)
    child.answers("capital:OH", False)
    forget(Observation.objects.all())
    services.award_history([child.pk])
    assert grades(child) == {"OH": Grade.SILVER}
    assert selectors.stars_of(child.pk).total == 2


def test_answers_from_before_rewards_earn_the_same(child):
    recalls_daily(child, 3)
    child.answers("capital:IA", choices=4)
    child.answers("capital:IA", choices=4)
    child.answers("capital:IA", False)
    child.answers("capital:ME", source="quiz")
    earned = stored()
    Card.objects.all().delete()
    Profile.objects.all().delete()
    services.award_old_answers()
    assert stored() == earned
    assert grades(child) == {"OH": Grade.GOLD, "IA": Grade.BRONZE, "ME": Grade.BRONZE}


def test_several_days_recorded_at_once(child):
    record(
        ObservationFactory.build(
            student=child.student, observed_at=child.now + timedelta(days=day), correct=day < 2
        )
        for day in range(3)
    )
    assert grades(child) == {"OH": Grade.SILVER}


def test_an_answer_that_the_teacher_accepts_earns_its_card(child):
    child.answers("capital:OH", False, source="quiz")
    overrule([Observation.objects.get().pk], True)
    assert grades(child) == {"OH": Grade.BRONZE}


@pytest.mark.parametrize(
    ("fields", "stars"),
    [
        ({"source": "side"}, 1),
        ({"source": "practice"}, 1),
        ({"source": "side", "correct": False}, 0),
        ({"source": "side", "hinted": True}, 1),
        ({"source": "challenge", "hinted": True}, 0),
        ({"source": "side", "is_extra": True}, 0),
        ({"source": "quiz"}, 0),
        ({"source": "claim"}, 0),
    ],
)
def test_what_earns_a_star(child, fields, stars):
    child.answers("capital:OH", **fields)
    assert selectors.stars_of(child.pk).total == stars
    services.award_history([child.pk])
    assert selectors.stars_of(child.pk).total == stars


def test_an_answer_reports_only_what_it_earned(child):
    def gain(fact, days=0):
        child.wait(days=days, minutes=5)
        answer = ObservationFactory(student=child.student, fact=fact, observed_at=child.now)
        got = selectors.gain_from([answer])
        return got.stars, len(got.new_cards), len(got.finer_cards), len(got.characters)

    assert gain("capital:OH") == (1, 1, 0, 0)
    assert gain("capital:OH") == (1, 0, 0, 0)
    assert gain("capital:OH", days=1) == (1, 0, 1, 0)
    assert gain("shape:OH") == (1, 0, 0, 0)
    assert gain("shape:IA") == (1, 0, 0, 1)


def test_todays_gain_starts_at_the_schools_midnight(child):
    School.objects.update_or_create(defaults={"time_zone": "America/Chicago"})
    child.now = datetime(2026, 9, 2, 4, 30, tzinfo=UTC)
    child.answers("capital:OH")
    child.answers("capital:VT", hinted=True)
    child.answers("capital:NH", hinted=True)
    child.wait(hours=1)
    child.answers("capital:OH")
    child.answers("capital:IA")
    child.answers("capital:VT", choices=4)
    child.answers("capital:ME", hinted=True)
    with time_machine.travel(child.now):
        gain = selectors.gain_since(child.pk, selectors.start_of_today())
    assert [card.state for card in gain.finer_cards] == ["OH"]
    assert [card.state for card in gain.new_cards] == ["IA"]
    assert (gain.stars, gain.getting_there, gain.met) == (4, ["VT"], ["ME"])
    with time_machine.travel(child.now + timedelta(days=1)):
        assert not selectors.gain_since(child.pk, selectors.start_of_today())


def test_stars_fill_up_toward_the_next_character():
    stars = Stars(7)
    assert (stars.unlocked[-1].picture, stars.next_character.picture) == ("dragon-face", "t-rex")
    assert (stars.since_unlock, stars.to_go) == (2, 8)
    assert (Stars(680).next_character, Stars(680).to_go) == (None, 0)


def test_a_child_picks_among_the_characters_that_they_have_unlocked(child):
    assert selectors.character_of(child.pk) in STARTERS
    for key in ("dragon-face", "robot", ""):
        with pytest.raises(ValidationError):
            services.choose_character(child.pk, key)
    recalls_daily(child, 5)
    assert not selectors.has_picked_character(child.pk)
    services.choose_character(child.pk, "dragon-face")
    child.answers("capital:OH")
    assert selectors.character_of(child.pk).picture == "dragon-face"
    assert selectors.stars_of(child.pk).total == 6


def test_a_whole_walls_characters_take_one_query(child, classmate, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert len(selectors.characters_of([child.pk, classmate.pk])) == 2


def test_merging_keeps_the_best_of_both(child, classmate):
    recalls_daily(child, 1)
    recalls_daily(child, 2, "capital:IA")
    recalls_daily(classmate, 3)
    recalls_daily(classmate, 1, "capital:IA")
    recalls_daily(classmate, 1, "capital:ME")
    services.choose_character(classmate.pk, "owl")
    services.merge_cards(child.student, classmate.student)
    services.merge_profiles(child.student, classmate.student)
    assert grades(child) == {"OH": Grade.GOLD, "IA": Grade.SILVER, "ME": Grade.BRONZE}
    assert grades(classmate) == {}
    assert list(Profile.objects.values_list()) == [(child.pk, 8, "owl")]
