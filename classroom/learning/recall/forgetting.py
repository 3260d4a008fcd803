"""Forgetting over days. Stability is the number of days until 90% is retained."""

from math import exp

from classroom.learning.recall.parameters import Forgetting

DAY = 86_400.0
# A right answer given this many seconds after seeing it counts for 63% of one from memory.
ECHO = 120.0
LEAST_STABILITY, MOST_STABILITY = 0.01, 3650.0


def retention(stability: float, days: float, fit: Forgetting) -> float:
    return float((1 + _pace(fit) * days / stability) ** -fit.curve)


def days_until(retained: float, stability: float, fit: Forgetting) -> float:
    """The inverse of `retention`."""
    return float((retained ** (-1 / fit.curve) - 1) * stability / _pace(fit))


def next_stability(
    stability: float, days: float, lapses: float, correct: bool, fit: Forgetting
) -> float:
    """Recalling what had begun to fade helps most. An answer just seen changes little."""
    overnight = across_days(days)
    if correct:
        faded = 1 - retention(stability, days, fit)
        ease = stability**-fit.saturation * (1 + lapses) ** -fit.lapse_drag
        soon = stability * (1 + fit.same_day_right * ease * spacing_weight(days * DAY))
        later = stability * (1 + fit.growth * ease * faded)
    else:
        soon = stability * fit.same_day_wrong
        later = min(stability, fit.lapse * stability**fit.lapse_keeps)
    return float(min(max(soon + overnight * (later - soon), LEAST_STABILITY), MOST_STABILITY))


def across_days(days: float) -> float:
    """Near 0 within a lesson, a half after three hours, near 1 the next day."""
    squared = (days * 8) ** 2
    return squared / (1 + squared)


def spacing_weight(seconds: float) -> float:
    """From 0, for an answer just seen, to 1, for one that must come from memory."""
    return 1 - exp(-max(seconds, 0.0) / ECHO)


def _pace(fit: Forgetting) -> float:
    return float(0.9 ** (-1 / fit.curve) - 1)
