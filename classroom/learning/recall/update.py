"""Updates the model's state with one piece of evidence, in constant time."""

from math import log1p

from classroom.learning.recall.chance import LONGEST_WAIT, spell_left, typical_chance
from classroom.learning.recall.forgetting import DAY, across_days, next_stability
from classroom.learning.recall.parameters import Forgetting, Parameters
from classroom.learning.recall.state import Ability, Evidence, Trace, guess_rate

# The share that each new answer takes in a running mean.
TREND_RATE = 0.3
ABILITY_RATE, RECENT_RATE, LATEST_RATE = 0.003, 0.03, 0.2


def next_trace(trace: Trace | None, evidence: Evidence, fit: Forgetting) -> Trace:
    """Weak evidence moves the trace only part of the way, but any evidence updates `seen_at`."""
    before = trace or Trace(evidence.at, fit.first_wrong)
    after = _answered(before, evidence, fit)
    if trace is None:
        after = after._replace(stability=fit.first_wrong)
    if trace is None and evidence.correct:
        # It was learned elsewhere, so it has already survived a long gap.
        after = after._replace(stability=fit.first_right, longest=log1p(LONGEST_WAIT))
    worth = evidence.worth
    if worth == 1:
        return after
    moved = (old + worth * (new - old) for old, new in zip(before[1:], after[1:], strict=True))
    return Trace(after.seen_at, *moved)


def _answered(trace: Trace, evidence: Evidence, fit: Forgetting) -> Trace:
    gap = max(evidence.at - trace.seen_at, 0.0)
    right = evidence.correct
    outcome = 1.0 if right else -1.0
    waited = log1p(min(gap, LONGEST_WAIT))
    return Trace(
        seen_at=max(evidence.at, trace.seen_at),
        stability=next_stability(trace.stability, gap / DAY, trace.lapses, right, fit),
        rights=trace.rights + right,
        wrongs=trace.wrongs + (not right),
        streak=trace.streak + 1 if right else 0.0,
        last=outcome,
        trend=trace.trend + TREND_RATE * (outcome - trace.trend),
        lapses=trace.lapses + (0.0 if right else across_days(gap / DAY)),
        longest=max(trace.longest, waited) if right else 0.0,
    )


def next_ability(
    ability: Ability, trace: Trace | None, evidence: Evidence, fit: Parameters
) -> Ability:
    """`trace` is the fact's history before this evidence."""
    weight = evidence.weight
    if not weight:
        return ability
    if trace is None:
        return ability._replace(
            first_rights=ability.first_rights + evidence.correct * evidence.worth,
            first_tries=ability.first_tries + evidence.worth,
        )
    recall = typical_chance(trace, evidence.at, fit)
    guess = guess_rate(evidence.choices)
    # The chance that the fact was recalled, now that the answer is in.
    recalled = recall / (guess + (1 - guess) * recall) if evidence.correct else 0.0
    surprise, information = weight * (recalled - recall), weight * recall * (1 - recall)
    later = across_days(max(evidence.at - trace.seen_at, 0.0) / DAY)
    soon = 1 - later
    keep_soon, keep_later = 1 - ABILITY_RATE * soon, 1 - ABILITY_RATE * later
    spell = spell_left(ability, evidence.at)
    return Ability(
        first_rights=ability.first_rights,
        first_tries=ability.first_tries,
        lesson_surprise=ability.lesson_surprise * keep_soon + soon * surprise,
        lesson_information=ability.lesson_information * keep_soon + soon * information,
        days_surprise=ability.days_surprise * keep_later + later * surprise,
        days_information=ability.days_information * keep_later + later * information,
        recent_surprise=ability.recent_surprise * spell * (1 - RECENT_RATE)
        + RECENT_RATE * surprise,
        latest_surprise=ability.latest_surprise * spell * (1 - LATEST_RATE)
        + LATEST_RATE * surprise,
        answered_at=evidence.at,
    )
