"""Fit the learner model and score it on answers that the fit has not seen.

    pip install numpy scipy fsrs
    python benchmarks/fit_model.py WITHIN_LESSON.csv ACROSS_DAYS.csv [--tune-fsrs] [--write]

Exits with 1 if a target is missed. After --write, raise `ledger.VERSION`.
"""

import argparse
import json
import sys
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

import fsrs
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from classroom.learning.recall import parameters
from classroom.learning.recall.chance import ability_features, fact_features
from classroom.learning.recall.evaluation import Prediction, predict, replay, score
from classroom.learning.recall.forgetting import DAY, retention
from classroom.learning.recall.logs import LogError, Row, read_log
from classroom.learning.recall.parameters import Forgetting, Parameters
from classroom.learning.recall.state import Ability, Evidence, Trace
from classroom.learning.recall.update import next_trace

Vector = NDArray[np.float64]

LOG_LOSS_TARGET = 0.277
FOLDS = 5
RIDGE = 1.0
# Strong, because the log across days is of one person. Chosen within its first half.
PULL_TO_GUESS = 25.0
GUESS = Forgetting(
    first_right=3.0,
    first_wrong=0.5,
    curve=0.2,
    growth=15.0,
    saturation=0.15,
    lapse_drag=0.3,
    lapse=0.7,
    lapse_keeps=0.3,
    same_day_right=0.2,
    same_day_wrong=0.6,
)


def fit_forgetting(rows: Sequence[Row]) -> Forgetting:
    """Make retention alone predict the answers given a day or more after a sighting."""
    start = np.log(GUESS)

    def loss(logs: Vector) -> float:
        fit = Forgetting(*np.exp(logs).tolist())
        traces: dict[tuple[str, str], Trace] = {}
        chances = []
        for row in rows:
            trace = traces.get(row[:2])
            if trace and row.correct is not None and row.seconds - trace.seen_at >= DAY:
                kept = retention(trace.stability, (row.seconds - trace.seen_at) / DAY, fit)
                chances.append(kept if row.correct else 1 - kept)
            evidence = Evidence(row.seconds, bool(row.correct), weight=row.correct is not None)
            traces[row[:2]] = next_trace(trace, evidence, fit)
        return float(PULL_TO_GUESS * np.sum((logs - start) ** 2) - np.log(chances).sum())

    bounds = [(each - 3, each + 3) for each in start]
    best = minimize(loss, start, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-6})
    return Forgetting(*np.exp(best.x).round(4).tolist())


def regress(features: Sequence[Sequence[float]], marks: Sequence[bool]) -> tuple[float, ...]:
    """Ridge logistic regression, by Newton's method."""
    x, y = np.array(features), np.array(marks)
    weights, penalty = np.zeros(x.shape[1]), RIDGE * np.eye(x.shape[1])
    for _ in range(12):
        chance = expit(x @ weights)
        curvature = (x.T * (chance * (1 - chance))) @ x + penalty
        weights += np.linalg.solve(curvature, x.T @ (y - chance) - penalty @ weights)
    return tuple(weights.round(4).tolist())


def fit_weights(rows: Sequence[Row], forgetting: Forgetting) -> Parameters:
    """A learner's form is measured against the typical weights, so those are fitted first."""
    answers = same_day_answers(rows, Parameters(forgetting, (), ()))
    marks = [bool(row.correct) for row, _, _ in answers]
    typical = regress([fact_features(trace, row.seconds) for row, trace, _ in answers], marks)
    fit = Parameters(forgetting, typical, ())
    features = [
        fact_features(trace, row.seconds) + ability_features(form, row.seconds)
        for row, trace, form in same_day_answers(rows, fit)
    ]
    return fit._replace(weights=regress(features, marks))


def same_day_answers(rows: Sequence[Row], fit: Parameters) -> list[tuple[Row, Trace, Ability]]:
    return [
        (row, trace, form)
        for row, trace, form in replay(rows, fit)
        if row.seconds - trace.seen_at < DAY / 8
    ]


def cross_validate(lesson: Sequence[Row], days: list[Row], fit: Forgetting) -> list[Prediction]:
    learners = sorted({row.learner for row in lesson})
    predictions = []
    for fold in range(FOLDS):
        held_out = set(learners[fold::FOLDS])
        fitted = fit_weights([row for row in lesson if row.learner not in held_out] + days, fit)
        predictions += predict([row for row in lesson if row.learner in held_out], fitted)
    return predictions


def rating(row: Row) -> fsrs.Rating:
    return fsrs.Rating.Again if row.correct is False else fsrs.Rating.Good


def tuned_fsrs(rows: Sequence[Row]) -> fsrs.Scheduler:
    ids: dict[tuple[str, str], int] = {}
    reviews = [
        fsrs.ReviewLog(
            ids.setdefault(row[:2], len(ids)),
            rating(row),
            datetime.fromtimestamp(row.seconds, UTC),
            review_duration=None,
        )
        for row in rows
    ]
    tuned = fsrs.Optimizer(reviews).compute_optimal_parameters()
    return fsrs.Scheduler(tuned, enable_fuzzing=False)


def predict_with_fsrs(rows: Sequence[Row], scheduler: fsrs.Scheduler) -> list[Prediction]:
    cards: dict[tuple[str, str], fsrs.Card] = {}
    predictions = []
    for row in rows:
        at, card = datetime.fromtimestamp(row.seconds, UTC), cards.get(row[:2])
        if card and card.last_review and row.correct is not None:
            chance = scheduler.get_card_retrievability(card, at)
            predictions.append(Prediction(chance, row.correct, (at - card.last_review).days >= 1))
        cards[row[:2]], _ = scheduler.review_card(card or fsrs.Card(card_id=0), rating(row), at)
    return predictions


def report(label: str, predictions: Sequence[Prediction]) -> float:
    answers, log_loss, auc = score(predictions)
    if log_loss is None or auc is None:
        sys.exit(f"{label}: the log has too few answers to score.")
    print(f"{label:<42}{answers:>7,} answers  log loss {log_loss:.4f}  AUC {auc:.3f}")
    return log_loss


def load(path: Path) -> list[Row]:
    """Learners are named after their file, since two logs may use one name."""
    try:
        return [row._replace(learner=f"{path.name}:{row.learner}") for row in read_log(path)]
    except LogError as error:
        sys.exit(f"{path}: {error}")


def main() -> int:
    parser = argparse.ArgumentParser(description="Fit and score the learner model.")
    parser.add_argument("within_lesson", type=Path)
    parser.add_argument("across_days", type=Path)
    parser.add_argument("--write", action="store_true", help="Replace the shipped parameters.")
    parser.add_argument(
        "--tune-fsrs", action="store_true", help="Also fit py-fsrs. Needs fsrs[optimizer]."
    )
    options = parser.parse_args()
    lesson, days = load(options.within_lesson), load(options.across_days)
    first_half = days[: len(days) // 2]

    fit = fit_weights(lesson + first_half, fit_forgetting(first_half))
    folds = cross_validate(lesson, first_half, fit.forgetting)
    within = report("Within a lesson, five-fold by learner", folds)
    fitted_on = len(predict(first_half, fit))
    models = {
        "this model": predict(days, fit),
        "py-fsrs": predict_with_fsrs(days, fsrs.Scheduler(enable_fuzzing=False)),
    }
    if options.tune_fsrs:
        models["py-fsrs, tuned"] = predict_with_fsrs(days, tuned_fsrs(first_half))
    ours, *theirs = (
        report(
            f"Across days, second half, {name}",
            [each for each in predictions[fitted_on:] if each.across_days],
        )
        for name, predictions in models.items()
    )
    if options.write:
        data = fit._asdict() | {"forgetting": fit.forgetting._asdict()}
        path = Path(parameters.__file__).with_suffix(".json")
        path.write_text(json.dumps(data, indent=2) + "\n", "utf-8")
    return int(within > LOG_LOSS_TARGET or ours >= min(theirs))


if __name__ == "__main__":
    sys.exit(main())
