"""Which fact to ask next. Pure: the same history and time give the same choice."""

from collections.abc import Collection, Sequence
from zlib import crc32

from classroom.learning.estimates import Estimate, Knowledge

TARGET_RECALL = 0.75
# No new fact while this many from the present sitting still stand missed.
MOST_UNSETTLED = 4
SITTING = 1200.0
# With reviews waiting, a new fact still comes when none of this many last facts was new.
REVIEWS_PER_NEW_FACT = 4
# An answer seen this lately is read back, not recalled.
JUST_SEEN = 30.0


def pick(child: Knowledge, facts: Sequence[str], avoid: Collection[str], salt: str) -> str:
    """`salt` gives each child their own order of new facts."""
    if not facts:
        raise ValueError("There are no facts to choose from.")
    latest = sorted(child.values(), key=lambda each: each.seen_at, reverse=True)
    just_asked = latest[0].fact if latest else None
    allowed = [fact for fact in facts if fact not in avoid] or facts
    allowed = [fact for fact in allowed if fact != just_asked] or allowed

    new = [fact for fact in allowed if fact not in child]
    seen = [child[fact] for fact in allowed if fact in child]
    rested = [each for each in seen if _waited(each) >= JUST_SEEN]
    due = [each for each in rested if each.due]
    unsettled = {each.fact for each in latest if each.misses >= 1 and _waited(each) < SITTING}
    mending = [each for each in seen if each.fact in unsettled]
    room_for_new = not mending or len(unsettled.intersection(facts)) < MOST_UNSETTLED
    only_reviews = all(each.answers > 1 for each in latest[:REVIEWS_PER_NEW_FACT])

    if new and room_for_new and (only_reviews or not due):
        return min(new, key=lambda fact: crc32(f"{fact}{salt}".encode()))
    if due:
        # Mend this sitting's misses before opening older ones.
        return _best_pitched([each for each in due if each.fact in unsettled] or due)
    if new or not rested:
        return min(mending if new else seen, key=lambda each: each.seen_at).fact
    return _best_pitched([each for each in rested if not each.known] or rested)


def _best_pitched(estimates: Sequence[Estimate]) -> str:
    return min(estimates, key=lambda each: abs(each.recall - TARGET_RECALL)).fact


def _waited(estimate: Estimate) -> float:
    return estimate.moment.now - estimate.seen_at
