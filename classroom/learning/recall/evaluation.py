"""Scoring the model on a log: each answer is predicted from earlier rows only."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import log
from typing import NamedTuple

from classroom.learning.recall.chance import chance_of_recall
from classroom.learning.recall.forgetting import DAY
from classroom.learning.recall.logs import Row
from classroom.learning.recall.parameters import Parameters
from classroom.learning.recall.state import Ability, Evidence, Trace
from classroom.learning.recall.update import next_ability, next_trace


class Prediction(NamedTuple):
    chance: float
    correct: bool
    across_days: bool


class Score(NamedTuple):
    answers: int
    log_loss: float | None
    auc: float | None


def replay(rows: Iterable[Row], fit: Parameters) -> Iterator[tuple[Row, Trace, Ability]]:
    """Each answer about a fact seen before, with what the model held just before it."""
    traces: dict[tuple[str, str], Trace] = {}
    abilities: defaultdict[str, Ability] = defaultdict(Ability)
    for row in rows:
        trace, ability = traces.get((row.learner, row.fact)), abilities[row.learner]
        asked = row.correct is not None
        if trace and asked:
            yield row, trace, ability
        evidence = Evidence(row.seconds, bool(row.correct), weight=float(asked))
        abilities[row.learner] = next_ability(ability, trace, evidence, fit)
        traces[row.learner, row.fact] = next_trace(trace, evidence, fit.forgetting)


def predict(rows: Iterable[Row], fit: Parameters) -> list[Prediction]:
    return [
        Prediction(
            chance_of_recall(trace, ability, row.seconds, fit),
            bool(row.correct),
            row.seconds - trace.seen_at >= DAY,
        )
        for row, trace, ability in replay(rows, fit)
    ]


def score(predictions: Sequence[Prediction]) -> Score:
    if not predictions:
        return Score(0, None, None)
    loss = -sum(log(each.chance if each.correct else 1 - each.chance) for each in predictions)
    return Score(len(predictions), loss / len(predictions), _auc(predictions))


def _auc(predictions: Sequence[Prediction]) -> float | None:
    """How often a right answer had the higher chance than a wrong one. A tie counts half."""
    wins, rights, wrongs = 0.0, 0, 0
    for _, tied in groupby(sorted(predictions), key=lambda each: each.chance):
        marks = [each.correct for each in tied]
        right, wrong = marks.count(True), marks.count(False)
        wins += right * (wrongs + wrong / 2)
        rights, wrongs = rights + right, wrongs + wrong
    return wins / (rights * wrongs) if rights and wrongs else None
