"""`stateside replay`: check a game's record and print its scores."""

import json
import reprlib
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.engine.errors import RecordError
from games.engine.play import Match
from games.record import MAX_BYTES, read_record

NEWER = "A newer Stateside may have made it: upgrade, then try again."
PROBLEMS = {
    "too-large": "It is larger than a record can be ({maximum:,} bytes).",
    "not-text": "It is not a game record: it is not text in UTF-8 or UTF-16.",
    "not-json": "It is damaged or not a game record: the JSON breaks at line {line}, "
    "column {column}.",
    "too-deep": "It is not a game record: its JSON is nested too deeply.",
    "number-too-long": "It is damaged: it holds a number of more than {maximum} digits.",
    "not-a-record": "It is not a game record: it lacks a whole format number or a list of moves.",
    "unknown-version": "This release does not have version {version} of the {part}. " + NEWER,
    "unknown-game": "This release does not have its game. " + NEWER,
    "unknown-option": "This release does not have the option {option}. " + NEWER,
    "too-many-moves": "It has more than {maximum:,} moves.",
    "too-many-words": "It has more than {maximum:,} added words.",
    "too-many-word-notices": "It allows more than {maximum:,} words during the game.",
    "word-too-long": "It is damaged: an added word has more than {maximum} letters.",
    "malformed-setup": "It is damaged: the setup has no valid {field}.",
    "bad-option": "It is damaged: the option {option} has the wrong kind of value.",
    "out-of-range": "It is damaged: the option {option} must be from {minimum} to {maximum}.",
    "unknown-state": "It is damaged: the Focus names {state}, which is not a state.",
    "focus-too-small": "It is damaged: the Focus has fewer than {minimum} states.",
    "focus-not-connected": "It is damaged: the Focus states do not all join up.",
    "seat-count": "It is damaged: this game seats {minimum} to {maximum} players.",
    "aids-count": "It is damaged: the aids are not one for each of the {seats} seats.",
    "malformed-scores": "It is damaged: the scores are not one whole number for each seat.",
    "bad-move": "It is damaged: move {number} cannot be played ({reason}).",
    "ends-early": "It is damaged: it has final scores, but the game is not over after "
    "its {number} moves.",
    "scores-differ": "It is damaged: its moves do not lead to the scores that it states.",
}


def explain(error: RecordError) -> str:
    details = {name: _printable(value) for name, value in error.details.items()}
    return PROBLEMS.get(error.code, f"It is damaged ({error.code}).").format(**details)


def _printable(value: str | int) -> str | int:
    """A detail may come from the file, so it may be long or hold a terminal's control codes."""
    if isinstance(value, int) or (value.isprintable() and 0 < len(value) <= 40):
        return value
    return reprlib.repr(value)


class Command(BaseCommand):
    help = "Check a game's record by playing its moves again, and print the scores."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="A downloaded record.")
        parser.add_argument("--json", action="store_true", help="Print JSON.")

    def handle(self, *args: Any, **options: Any) -> None:
        result = _result(_replay(options["file"]))
        if options["json"]:
            self.stdout.write(json.dumps(result))
            return
        ending = f"finished ({result['ending']})" if result["finished"] else "not finished"
        self.stdout.write(f"{result['game']}, {result['moves']:,} moves, {ending}\n\n")
        self.stdout.write(f"{'Seat':<6}{'Score':>7}{'Place':>7}")
        for seat, score in enumerate(result["scores"]):
            place = result["places"][seat] if result["finished"] else "-"
            self.stdout.write(f"{seat + 1:<6}{score:>7}{place:>7}")


def _replay(path: Path) -> Match:
    try:
        # Windows reports a folder as a lack of permission.
        if path.is_dir():
            raise CommandError(f"{path}: It is a folder. Name a record's file.")
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"{path}: It cannot be read. {error.strerror}.") from error
    if not content:
        raise CommandError(f"{path}: It is empty.")
    try:
        return read_record(content).replay()
    except RecordError as error:
        raise CommandError(f"{path}: {explain(error)}") from error


def _result(match: Match) -> dict[str, Any]:
    outcome = match.outcome
    return {
        "game": match.setup.game,
        "moves": match.number,
        "finished": outcome is not None,
        "ending": outcome.ending.value if outcome else None,
        "scores": outcome.scores if outcome else match.view(None).scores,
        "places": outcome.places if outcome else None,
    }
