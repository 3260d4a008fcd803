"""The chance of recall: the lower of the chances that a fact was learned and that it was kept.

The first is a logistic regression on the answers so far, and the second is the forgetting curve.
The learner's ability shifts both.
"""

from collections.abc import Sequence
from math import exp, log, log1p
from operator import mul

from classroom.learning.recall.forgetting import DAY, retention
from classroom.learning.recall.parameters import Parameters
from classroom.learning.recall.state import Ability, Trace

# Before any answer, a learner is taken to know one new fact in three.
PRIOR_RIGHTS, PRIOR_TRIES = 1.0, 3.0
# How much evidence it takes to move a learner halfway from the average.
PRIOR_INFORMATION = 4.0
# A good or bad spell fades over this many seconds without an answer.
SPELL = 1800.0
# The lesson logs have few gaps of more seconds than this. The forgetting curve covers longer ones.
LONGEST_WAIT = 600.0
MOST_RETAINED = 0.9999


def chance_of_recall(trace: Trace | None, ability: Ability, now: float, fit: Parameters) -> float:
    """The chance of giving the answer unaided, with nothing to choose from."""
    if trace is None:
        return (ability.first_rights + PRIOR_RIGHTS) / (ability.first_tries + PRIOR_TRIES)
    learned = _dot(fact_features(trace, now) + ability_features(ability, now), fit.weights)
    keeps = ability.days_surprise / (ability.days_information + PRIOR_INFORMATION)
    return _sigmoid(min(learned, _kept(trace, now, fit) + keeps))


def typical_chance(trace: Trace, now: float, fit: Parameters) -> float:
    """The chance of recall for an average learner with this history."""
    learned = _dot(fact_features(trace, now), fit.typical_weights)
    return _sigmoid(min(learned, _kept(trace, now, fit)))


def fact_features(trace: Trace, now: float) -> list[float]:
    gap = min(max(now - trace.seen_at, 0.0), LONGEST_WAIT)
    # Centered on a usual gap of 20 seconds.
    wait = log1p(gap) - 3
    untested = max(0.0, 1 - trace.rights - trace.wrongs)
    return [
        1.0,
        log1p(trace.rights),
        log1p(trace.wrongs),
        log1p(trace.streak),
        trace.last,
        trace.trend,
        trace.longest,
        untested,
        exp(-gap / 8),
        exp(-gap / 60),
        wait * (1 - trace.last),
        wait * untested,
    ]


def ability_features(ability: Ability, now: float) -> list[float]:
    spell = spell_left(ability, now)
    return [
        ability.lesson_surprise / (ability.lesson_information + PRIOR_INFORMATION),
        spell * ability.recent_surprise,
        spell * ability.latest_surprise,
    ]


def spell_left(ability: Ability, now: float) -> float:
    return exp(-max(now - ability.answered_at, 0.0) / SPELL)


def _kept(trace: Trace, now: float, fit: Parameters) -> float:
    days = max(now - trace.seen_at, 0.0) / DAY
    retained = min(retention(trace.stability, days, fit.forgetting), MOST_RETAINED)
    return log(retained / (1 - retained))


def _sigmoid(logit: float) -> float:
    return 1 / (1 + exp(-min(max(logit, -12), 12)))


def _dot(features: Sequence[float], weights: Sequence[float]) -> float:
    return float(sum(map(mul, features, weights)))
