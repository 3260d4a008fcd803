from itertools import product

import pytest

from classroom.learning.recall.chance import ability_features, chance_of_recall, fact_features
from classroom.learning.recall.forgetting import DAY, days_until, retention
from classroom.learning.recall.parameters import shipped
from classroom.learning.recall.state import Ability, Evidence, Trace
from classroom.learning.recall.update import next_ability, next_trace

FIT = shipped()


def trace_of(marks, gap=300.0, **how):
    trace = None
    for number, mark in enumerate(marks):
        trace = next_trace(trace, Evidence(number * gap, mark, **how), FIT.forgetting)
    return trace


def chance(trace, after=600.0, form=None):
    return chance_of_recall(trace, form or Ability(), trace.seen_at + after, FIT)


def test_every_feature_has_a_weight():
    features = fact_features(Trace(0, 1), 0)
    assert len(FIT.typical_weights) == len(features)
    assert len(FIT.weights) == len(features + ability_features(Ability(), 0))


@pytest.mark.parametrize("gap", [5, 300, 3 * DAY])
@pytest.mark.parametrize("how", [{}, {"choices": 2}, {"weight": 0.25}, {"weight": 0}])
def test_waiting_never_helps(gap, how):
    waits = [0, 5, 30, 120, 600, 3600, DAY, 7 * DAY, 400 * DAY]
    for length in range(1, 6):
        for marks in product([True, False], repeat=length):
            chances = [chance(trace_of(marks, gap, **how), wait) for wait in waits]
            assert chances == sorted(chances, reverse=True)
            assert 0 < chances[-1] < chances[0] < 1


@pytest.mark.parametrize("after", [600, 7 * DAY])
def test_a_right_answer_says_more_the_harder_it_is_to_guess(after):
    by_choices = [chance(trace_of([True], choices=each), after) for each in (2, 4, 0)]
    assert by_choices[0] < by_choices[1] < by_choices[2]


def test_a_hinted_answer_is_only_a_sighting():
    read = trace_of([True], weight=0)
    assert read == trace_of([False], weight=0)
    assert chance(read, after=2) > 0.9
    assert chance(read) < 0.2


def test_weak_evidence_moves_the_estimate_less():
    known = trace_of([True, True])
    weak, plain = (
        next_trace(known, Evidence(900, False, weight=weight), FIT.forgetting)
        for weight in (0.25, 1)
    )
    assert chance(plain) < chance(weak) < chance(known)


def test_spaced_answers_outlast_crammed_ones():
    spaced, crammed = (trace_of([True] * 4, gap) for gap in (3 * DAY, 5))
    assert chance(spaced, 30 * DAY) > chance(crammed, 30 * DAY) + 0.1


@pytest.mark.parametrize("gap", [60, 10 * DAY])
def test_the_model_adapts_to_the_learner(gap):
    trace, strong, weak = trace_of([True]), Ability(), Ability()
    for _ in range(20):
        strong = next_ability(strong, trace, Evidence(gap, True), FIT)
        weak = next_ability(weak, trace, Evidence(gap, False), FIT)
    assert chance(trace, gap, weak) < chance(trace, gap) < chance(trace, gap, strong)


def test_days_until_inverts_retention():
    assert retention(7, 7, FIT.forgetting) == pytest.approx(0.9)
    assert retention(7, days_until(0.6, 7, FIT.forgetting), FIT.forgetting) == pytest.approx(0.6)
