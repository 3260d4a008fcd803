"""`stateside simulate`: play bots against each other."""

import json
from argparse import ArgumentTypeError
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.bots.levels import Level
from games.engine.options import Preset
from games.registry import GAMES
from games.rules.options import FOCUS, focus_on
from games.simulation import Summary, play_trials, summarize
from geography.sets import built_in_sets

MAX_GAMES = 1_000_000


def bot_levels(text: str) -> list[Level]:
    names = [name.strip() for name in text.split(",")]
    for name in names:
        if name not in tuple(Level):
            raise ArgumentTypeError(f"{name!r} is not a level (choose from {', '.join(Level)})")
    return [Level(name) for name in names]


class Command(BaseCommand):
    help = "Play bots against each other, with no clock, and report who wins."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", choices=list(GAMES))
        parser.add_argument(
            "--bots",
            type=bot_levels,
            default="expert,rookie,rookie,rookie",
            help=f"A level for each seat, from {', '.join(Level)} (default: %(default)s).",
        )
        parser.add_argument(
            "--rules",
            choices=[preset.value for preset in Preset],
            default=Preset.LESSON.value,
            help="The preset (default: %(default)s).",
        )
        parser.add_argument(
            "--states",
            choices=list(built_in_sets()),
            metavar="KEY",
            help="Play on a set of states: %(choices)s.",
        )
        parser.add_argument(
            "--games", type=int, default=200, help="How many to play (default: %(default)s)."
        )
        parser.add_argument(
            "--seed", type=int, default=1, help="Decides every deal (default: %(default)s)."
        )
        parser.add_argument("--json", action="store_true", help="Print JSON and no progress bar.")

    def handle(self, *args: Any, **options: Any) -> None:
        game, bots, games = GAMES[options["game"]], options["bots"], options["games"]
        if not game.min_seats <= len(bots) <= game.max_seats:
            raise CommandError(
                f"{game.key} seats {game.min_seats} to {game.max_seats} players, "
                f"but --bots names {len(bots)}."
            )
        if not 1 <= games <= MAX_GAMES:
            raise CommandError(f"--games must be from 1 to {MAX_GAMES:,}, not {games}.")

        rules, heading = dict(game.preset(options["rules"])), game.key
        if options["states"]:
            chosen = built_in_sets()[options["states"]]
            heading += f" on {chosen.name}"
            if focus := focus_on(chosen.states):
                if not game.plays_sets:
                    able = " and ".join(key for key, each in GAMES.items() if each.plays_sets)
                    raise CommandError(
                        f"{game.key} needs its whole deck. --states works with {able}."
                    )
                rules[FOCUS.key] = focus
        trials = play_trials(game, bots, rules, games=games, seed=str(options["seed"]))
        progress = tqdm(trials, total=games, unit="game", leave=False, disable=options["json"])
        summary = summarize(progress, len(bots))
        if options["json"]:
            asked = {key: options[key] for key in ("game", "rules", "states", "bots", "seed")}
            self.stdout.write(json.dumps(asked | asdict(summary)))
        else:
            self.stdout.write(f"{heading}, {options['rules']} rules, seed {options['seed']}\n\n")
            self._write_table(bots, summary)

    def _write_table(self, bots: Sequence[Level], summary: Summary) -> None:
        self.stdout.write(f"{'Bot':<12}{'Wins':>10}{'Share':>8}")
        for number, (level, wins) in enumerate(zip(bots, summary.wins, strict=True), 1):
            self.stdout.write(f"{number:<3}{level:<9}{wins:>10,.1f}{wins / summary.games:>8.1%}")
        self.stdout.write(f"\nFinished: {summary.finished:,} of {summary.games:,} games")
        self.stdout.write(f"Median turns: {summary.median_turns:g}")
        self.stdout.write(f"Moves per second, without bots' thinking: {summary.moves_per_second:,}")
        self.stdout.write(f"Slowest turn: {summary.slowest_turn_ms:.1f} ms")
