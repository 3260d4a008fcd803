"""Totals for the border questions about each state. Nothing here touches the database.

Over a thousand pairs of states do not touch, which is too many for a `Memory` row each. Answers
about them are summed into one `AskedAbout` for each state, so a child has at most fifty.
"""

from collections.abc import MutableMapping, Sequence
from typing import Any

from classroom.learning.estimates import AskedAbout, is_learnable
from classroom.learning.mistakes import with_mistake, without
from classroom.learning.models import Observation
from classroom.learning.recall.state import Evidence
from geography.facts import parse_fact

# One question can make several observations, all within this many seconds.
SAME_QUESTION = 1.0


def count_answer(records: MutableMapping[str, Sequence[Any]], observation: Observation) -> None:
    """Count a question once, for the state that it asked about, however many boxes it had."""
    if observation.is_answer:
        record = AskedAbout(*records.get(observation.state, ()))
        records[observation.state] = record._replace(
            answers=record.answers + 1,
            right=record.right + observation.correct,
            answered_at=observation.observed_at.timestamp(),
            stands_wrong=not observation.correct,
        )


def note_border(
    records: MutableMapping[str, Sequence[Any]], observation: Observation, evidence: Evidence
) -> None:
    """Update `records`, which holds the fields of an `AskedAbout` for each state's code."""
    if not evidence.weight:
        return
    one, other = parse_fact(observation.fact)[1]
    if observation.answer == one:
        one, other = other, one
    # If the answer names `other`, that state was an option, so the question was about `one`.
    names_option, is_real = observation.answer == other, is_learnable(observation.fact)
    for code, beside in ((one, other), (other, one)):
        before = record = AskedAbout(*records.get(code, ()))
        is_subject = code == one if names_option else not is_real
        if is_subject:
            record = record._replace(evidence=record.evidence + evidence.worth)
        if observation.correct:
            record = _after_right(record, beside, observation, evidence, is_subject)
        elif is_subject and not is_real:
            is_again = evidence.at - record.missed_at < SAME_QUESTION
            record = record._replace(
                misses=record.misses + (0 if is_again else evidence.worth),
                missed_at=evidence.at,
                rejected=0.0,
            )
            if code == one:
                record = record._replace(
                    mistakes=with_mistake(record.mistakes, beside, observation)
                )
        if record != before:
            records[code] = record


def _after_right(
    record: AskedAbout, beside: str, observation: Observation, evidence: Evidence, is_subject: bool
) -> AskedAbout:
    is_real = is_learnable(observation.fact)
    if dict(record.mistakes).get(beside):
        record = record._replace(mistakes=without(record.mistakes, beside))
    if evidence.at - record.missed_at < SAME_QUESTION or not (is_real or is_subject):
        return record
    if not is_real:
        return record._replace(misses=0.0, rejected=record.rejected + evidence.worth)
    # The options of "Which one touches Ohio?" include the child's earlier wrong answers.
    # Picking the right one rejects those, so they are no longer mistakes.
    if is_subject and observation.choices > 2 and observation.source != Observation.Source.CLAIM:
        record = record._replace(mistakes=())
    return record._replace(misses=0.0)
