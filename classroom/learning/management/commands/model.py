"""`stateside model`: score the learner model on a log, or rebuild its stored state."""

import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from tqdm import tqdm

from classroom.learning.recall.evaluation import Score, predict, score
from classroom.learning.recall.logs import COLUMNS, MAX_BYTES, LogError, read_log
from classroom.learning.recall.parameters import shipped
from classroom.learning.services import rebuild
from classroom.people.rosters.models import Student


class Command(BaseCommand):
    help = "Score the learner model on a log of answers, or rebuild what it has stored."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        evaluate = actions.add_parser("evaluate", help="Score the shipped model on a log.")
        evaluate.add_argument(
            "file",
            type=Path,
            help=f"CSV of up to {MAX_BYTES // 1_000_000} MB, with columns {', '.join(COLUMNS)}.",
        )
        evaluate.add_argument("--json", action="store_true", help="Print JSON, not a table.")
        actions.add_parser("rebuild", help="Recompute every estimate from the stored answers.")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["action"] == "rebuild":
            self._rebuild()
        else:
            self._evaluate(options["file"], options["json"])

    def _rebuild(self) -> None:
        try:
            student_ids = list(Student.objects.values_list("pk", flat=True))
            for student_id in tqdm(student_ids, unit="student", leave=False, disable=None):
                rebuild([student_id])
        except DatabaseError as error:
            raise CommandError(
                f"The database is not ready ({error}). Run `stateside migrate`, then try again."
            ) from None
        self.stdout.write(f"Students rebuilt: {len(student_ids):,}")

    def _evaluate(self, path: Path, as_json: bool) -> None:
        try:
            predictions = predict(read_log(path), shipped())
        except LogError as error:
            raise CommandError(f"{path}: {error}") from None
        overall = score(predictions)
        later = score([each for each in predictions if each.across_days])
        if as_json:
            across_days = later._asdict() if later.answers else None
            self.stdout.write(json.dumps(overall._asdict() | {"across_days": across_days}))
        else:
            self.stdout.write(f"{'':<12}{'Answers':>10}{'Log loss':>10}{'AUC':>8}")
            self._write_row("All", overall)
            self._write_row("Across days", later)

    def _write_row(self, label: str, result: Score) -> None:
        loss, auc = ("-" if each is None else f"{each:.4f}" for each in result[1:])
        self.stdout.write(f"{label:<12}{result.answers:>10,}{loss:>10}{auc:>8}")
