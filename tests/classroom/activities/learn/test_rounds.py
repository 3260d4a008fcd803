import json
from collections import Counter
from random import Random

import pytest

from classroom.activities.learn.rounds.planning import teaching_order
from classroom.activities.learn.rounds.playing import (
    LONGEST_SECONDS,
    after_answer,
    after_card,
    question_of,
)
from classroom.activities.learn.rounds.state import Purpose, Round, seconds_for
from classroom.learning.recall.forgetting import DAY
from geography.atlas import load_atlas
from geography.facts import Skill
from geography.questions import Kind, Mode
from geography.sets import REGION_KEYS, built_in_sets
from tests.classroom.activities.learn.pupil import Pupil

NORTHEAST, SOUTHWEST = built_in_sets()["northeast"].states, built_in_sets()["southwest"].states


@pytest.fixture
def pupil():
    return Pupil()


def past_the_cards(round_):
    while round_.turn.is_card:
        round_ = after_card(round_)
    return round_


def test_a_beginner_meets_four_neighbors_then_chooses_finds_and_types_each(pupil):
    round_ = pupil.plan(NORTHEAST)
    assert [turn.code for turn in round_.to_do[:4]] == ["ME", "NH", "VT", "MA"]
    assert [turn.is_card for turn in round_.to_do[:5]] == [True, True, True, True, False]
    for code in round_.new_states:
        asked = [(t.kind, t.mode) for t in round_.to_do[4:] if t.code == code]
        assert asked[:2] == [(Kind.CAPITAL, Mode.CHOICE), (Kind.LOCATION, Mode.MAP)]
        assert asked[-1] == (Kind.CAPITAL, Mode.TYPED)
        assert (Kind.POSTAL, Mode.CHOICE) in asked


def test_the_wrong_choices_are_as_familiar_as_the_right_one(pupil):
    question = question_of(past_the_cards(pupil.plan(NORTHEAST)))
    assert set(question.options) == {"Augusta", "Concord", "Montpelier", "Boston"}


@pytest.mark.parametrize(
    ("count", "sizes"), [(1, [1]), (4, [4]), (6, [3, 3]), (9, [3, 3, 3]), (11, [4, 4, 3])]
)
def test_a_set_is_met_in_rounds_of_about_equal_size(pupil, count, sizes):
    met = [pupil.play(pupil.plan(NORTHEAST[:count])).new_states for _ in range(len(sizes) + 1)]
    assert [len(states) for states in met] == [*sizes, 0]


def test_the_next_round_mixes_in_the_capitals_of_the_last(pupil):
    first = pupil.play(pupil.plan(NORTHEAST))
    reviews = [turn for turn in pupil.plan(NORTHEAST).to_do if turn.purpose is Purpose.REVIEW]
    typed = {turn.code for turn in reviews if (turn.kind, turn.mode) == (Kind.CAPITAL, Mode.TYPED)}
    assert typed == set(first.new_states)


def test_a_miss_brings_the_card_and_comes_back_two_questions_later(pupil):
    round_ = past_the_cards(pupil.plan(NORTHEAST))
    missed = round_.turn
    reminder, one, other, retry = after_answer(round_, correct=False).to_do[:4]
    assert (reminder.purpose, reminder.code) == (Purpose.REMIND, missed.code)
    assert missed.code not in (one.code, other.code)
    assert (retry.code, retry.kind, retry.mode) == (missed.code, missed.kind, missed.mode)


def test_a_miss_on_the_last_question_is_not_just_copied_from_its_card(pupil):
    round_ = past_the_cards(pupil.plan(NORTHEAST))
    while len(round_.to_do) > 1:
        round_ = after_answer(round_, correct=True)
    _reminder, between, retry = after_answer(round_, correct=False).to_do
    assert between.code != retry.code == round_.turn.code


def test_what_could_not_be_typed_twice_is_chosen(pupil):
    done = pupil.play(pupil.plan(["ME"]), lambda turn: turn.mode is not Mode.TYPED)
    modes = [turn.mode for turn in done.answers if turn.kind is Kind.CAPITAL]
    assert modes == [Mode.CHOICE, Mode.TYPED, Mode.TYPED, Mode.CHOICE]


def test_a_child_skips_what_the_model_says_they_know(pupil):
    pupil.already_knows(["ME", "NH"])
    pupil.already_knows(["VT"], [Skill.CAPITAL])
    round_ = pupil.plan(NORTHEAST)
    assert round_.new_states[:2] == ["VT", "MA"]
    assert not any(t.code == "VT" and t.kind.skill is Skill.CAPITAL for t in round_.to_do[4:])


def test_a_lucky_guess_or_a_miss_elsewhere_does_not_skip_the_card(pupil):
    for fact in ("capital:ME", "location:ME"):
        pupil.observe(fact, choices=4)
    pupil.observe("capital:NH", correct=False)
    assert pupil.plan(NORTHEAST).new_states[:2] == ["ME", "NH"]


def test_a_card_glanced_at_elsewhere_is_met_before_it_is_asked(pupil):
    pupil.shown.add("DE")
    for fact in ("capital:DE", "location:DE"):
        pupil.observe(fact, weight=0)
    assert "DE" not in {turn.code for turn in pupil.plan(NORTHEAST).to_do}
    assert "DE" in pupil.plan(["DE", "MD"]).new_states


def test_a_child_who_lacks_only_abbreviations_is_shown_and_asked_those(pupil):
    pupil.already_knows(SOUTHWEST, [Skill.CAPITAL, Skill.LOCATION])
    done = pupil.play(pupil.plan(SOUTHWEST))
    assert {turn.code for turn in done.answers if turn.kind is Kind.POSTAL} == set(SOUTHWEST)


def test_a_child_who_knows_it_all_still_has_a_round_with_no_cards(pupil):
    pupil.already_knows(NORTHEAST)
    done = pupil.play(pupil.plan(NORTHEAST))
    assert len(done.answers) == len(done.done) == 8


def test_earlier_sets_come_back_only_when_due_and_only_if_met(pupil):
    for _ in range(4):
        pupil.play(pupil.plan(SOUTHWEST))

    def earlier_asked():
        round_ = pupil.plan(NORTHEAST, earlier=[*SOUTHWEST, "OH"])
        return [turn.code for turn in round_.to_do if turn.code not in NORTHEAST]

    assert not any(each.due for each in pupil.model.values())
    assert earlier_asked() == []
    pupil.now += 30 * DAY
    assert len(earlier_asked()) == 2
    assert set(earlier_asked()) <= set(SOUTHWEST)


def test_a_child_with_many_misses_mends_them_before_meeting_more(pupil):
    for _ in range(2):
        pupil.play(pupil.plan(NORTHEAST), lambda turn: False)
    mending = pupil.play(pupil.plan(NORTHEAST))
    assert mending.new_states == []
    assert {turn.mode for turn in mending.answers if turn.kind is Kind.CAPITAL} == {Mode.CHOICE}
    assert len(pupil.plan(NORTHEAST).new_states) == 3


@pytest.mark.parametrize("key", [*REGION_KEYS, "all"])
@pytest.mark.parametrize("chance", [0, 0.5, 0.85, 1])
def test_every_round_ends_in_time_and_asks_nothing_unshown(pupil, key, chance):
    dice = Random(f"{key}{chance}")
    pupil.already_knows(dice.sample(sorted(load_atlas()), 5), [Skill.CAPITAL])
    for _ in range(5):
        planned = pupil.plan(built_in_sets()[key].states, earlier=NORTHEAST)
        assert 0 < seconds_for(planned.to_do) <= 180
        done = pupil.play(planned, lambda turn: dice.random() < chance)
        # Past the limit, each miss still adds its card.
        assert seconds_for(done.done) <= LONGEST_SECONDS + 120


@pytest.mark.parametrize("seed", range(5))
def test_four_rounds_ask_every_capital_of_the_northeast_three_times(pupil, seed):
    dice, asked = Random(seed), Counter()
    for _ in range(4):
        done = pupil.play(pupil.plan(NORTHEAST, seed=seed), lambda turn: dice.random() < 0.75)
        asked.update(turn.code for turn in done.answers if turn.kind.skill is Skill.CAPITAL)
    assert min(asked[code] for code in NORTHEAST) >= 3


def test_a_stored_round_comes_back_the_same(pupil):
    round_ = after_answer(past_the_cards(pupil.plan(NORTHEAST)), correct=False)
    assert Round.from_dict(json.loads(json.dumps(round_.to_dict()))) == round_


def test_all_fifty_are_taught_region_by_region():
    order = teaching_order(load_atlas())
    assert sorted(order) == sorted(load_atlas())
    assert set(order[:11]) == set(NORTHEAST)
