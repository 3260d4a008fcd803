"""The chance of recall: one regression on the fact's history, then one on the learner's form."""

from collections.abc import Sequence
from math import exp, log, log1p
from operator import mul

from classroom.learning.recall.forgetting import DAY, across_days, retention
from classroom.learning.recall.parameters import Forgetting, Parameters
from classroom.learning.recall.state import Form, Trace

# Before any answer, a learner is taken to know one new fact in three.
PRIOR_RIGHTS, PRIOR_TRIES = 1.0, 3.0
# How much evidence it takes to move a learner halfway from the average.
PRIOR_INFORMATION = 4.0
# A good or bad spell fades over this many seconds without an answer.
SPELL = 1800.0


def chance_of_recall(trace: Trace | None, form: Form, now: float, fit: Parameters) -> float:
    """The chance of giving the answer unaided, with nothing to choose from."""
    if trace is None:
        return (form.first_rights + PRIOR_RIGHTS) / (form.first_tries + PRIOR_TRIES)
    features = learner_features(typical_logit(trace, now, fit), trace, form, now)
    return sigmoid(_dot(features, fit.learner_weights))


def typical_logit(trace: Trace, now: float, fit: Parameters) -> float:
    """The log odds of recall for an average learner with this history."""
    return _dot(fact_features(trace, now, fit.forgetting), fit.fact_weights)


def fact_features(trace: Trace, now: float, fit: Forgetting) -> list[float]:
    gap = max(now - trace.seen_at, 0.0)
    later = across_days(gap / DAY)
    wait = log1p(min(gap, 3600)) - 3
    rights, wrongs = log1p(trace.rights), log1p(trace.wrongs)
    untested = max(0.0, 1 - trace.rights - trace.wrongs)
    retained = min(retention(trace.stability, gap / DAY, fit), 0.99)
    in_lesson = (
        1.0,
        wait,
        exp(-gap / 8),
        rights,
        wrongs,
        trace.last,
        log1p(trace.streak),
        untested,
        trace.trend,
        trace.longest,
        trace.last_gap,
        wait * trace.last,
        wait * untested,
        max(0.0, wait + 3 - trace.longest),
        log1p(trace.lapses),
        exp(-gap / 60),
        trace.last * trace.last_gap,
        wait * rights,
    )
    after_days = (1.0, log(retained / (1 - retained)), rights, wrongs, trace.trend, untested)
    return [(1 - later) * x for x in in_lesson] + [later * x for x in after_days]


def learner_features(typical: float, trace: Trace, form: Form, now: float) -> list[float]:
    later = across_days(max(now - trace.seen_at, 0.0) / DAY)
    spell = spell_left(form, now)
    return [
        typical,
        1 - later,
        (1 - later) * form.lesson_surprise / (form.lesson_information + PRIOR_INFORMATION),
        later * form.days_surprise / (form.days_information + PRIOR_INFORMATION),
        spell * form.recent_surprise,
        spell * form.latest_surprise,
    ]


def spell_left(form: Form, now: float) -> float:
    return exp(-max(now - form.answered_at, 0.0) / SPELL)


def sigmoid(logit: float) -> float:
    return 1 / (1 + exp(-min(max(logit, -12), 12)))


def _dot(features: Sequence[float], weights: Sequence[float]) -> float:
    return float(sum(map(mul, features, weights)))
