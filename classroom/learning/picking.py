"""Chooses the fact to ask next. The same history and time always give the same choice."""

from collections.abc import Collection, Sequence
from zlib import crc32

from classroom.learning.estimates import Estimate, Knowledge

TARGET_RECALL = 0.75
# Ask nothing new while this many facts, missed in the last `SITTING` seconds, are still wrong.
MOST_UNSETTLED = 4
SITTING = 1200.0
# After this many reviews in a row, ask a new fact even if more reviews are due.
REVIEWS_PER_NEW_FACT = 4
# Within this many seconds of seeing an answer, a child would repeat it and not recall it.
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
    retries = [each for each in seen if each.fact in unsettled]
    room_for_new = not retries or len(unsettled.intersection(facts)) < MOST_UNSETTLED
    only_reviews = all(each.answers > 1 for each in latest[:REVIEWS_PER_NEW_FACT])

    if new and room_for_new and (only_reviews or not due):
        return min(new, key=lambda fact: crc32(f"{fact}{salt}".encode()))
    if due:
        # Facts that were missed a moment ago come before older reviews.
        return _nearest_target_recall([each for each in due if each.fact in unsettled] or due)
    if new or not rested:
        return min(retries if new else seen, key=lambda each: each.seen_at).fact
    return _nearest_target_recall([each for each in rested if not each.known] or rested)


def _nearest_target_recall(estimates: Sequence[Estimate]) -> str:
    return min(estimates, key=lambda each: abs(each.recall - TARGET_RECALL)).fact


def _waited(estimate: Estimate) -> float:
    return estimate.moment.now - estimate.seen_at
