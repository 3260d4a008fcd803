"""Bot games of every game, at every table size and under both presets, on every core.

    python benchmarks/conservation.py [--games 1000] [--seed 1] [GAME ...]

Every game must end, with exactly its deck's cards in the last position of each deal. Exits with
1, and names the seeds, if one does not. Cards are counted as the conformance tests count them.
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass

from games.bots.choose import choose_move
from games.bots.levels import Level
from games.engine.errors import GameError
from games.engine.options import Preset
from games.engine.play import Match
from games.record import MAX_MOVES
from games.registry import GAMES
from tests.games.test_conformance import cards_in, whole_deck

LEVELS = tuple(Level)
FAULTS_SHOWN = 20


@dataclass(frozen=True)
class Batch:
    key: str
    preset: Preset
    seats: int
    games: int
    seed: str


def is_conserved(match: Match) -> bool:
    return Counter(cards_in(match.state)) == Counter(whole_deck(match))


def fault_in(match: Match, shift: int) -> str | None:
    """Play a game out, with the levels in turn around the table, and say what went wrong."""
    while (seat := match.to_act) is not None:
        if match.number >= MAX_MOVES:
            return "it did not end"
        try:
            after = match.play(choose_move(match, LEVELS[(seat + shift) % len(LEVELS)]))
        except GameError as error:
            return f"move {match.number + 1} was refused as {error.code}"
        # A lost or doubled card stays so until the next deal, which would hide it.
        if after.state.deal != match.state.deal and not is_conserved(match):
            return f"cards were not conserved in deal {match.state.deal}"
        match = after
    return None if is_conserved(match) else "cards were not conserved at the end"


def faults_in(batch: Batch) -> list[str]:
    game, faults = GAMES[batch.key], []
    for index in range(batch.games):
        seed = f"{batch.seed}/{batch.key}/{batch.preset}/{batch.seats}/{index}"
        setup = game.new_setup(batch.seats, seed, game.preset(batch.preset))
        if fault := fault_in(Match.start(game.rules(), setup), shift=index):
            faults.append(f"{seed}: {fault}")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description="Check that bot games end with all their cards.")
    parser.add_argument("keys", nargs="*", metavar="GAME", help="default: every game")
    parser.add_argument("--games", type=int, default=1000, help="games for each row")
    parser.add_argument("--seed", default="1")
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be at least 1")
    if unknown := [key for key in args.keys if key not in GAMES]:
        parser.error(f"{unknown[0]!r} is not a game (choose from {', '.join(GAMES)})")
    batches = [
        Batch(key, preset, seats, args.games, args.seed)
        for key in args.keys or GAMES
        for preset in Preset
        for seats in range(GAMES[key].min_seats, GAMES[key].max_seats + 1)
    ]
    faults: list[str] = []
    print(f"{'Game':<17}{'Preset':<11}{'Seats':>5}{'Games':>8}{'Faults':>8}", flush=True)
    with ProcessPoolExecutor() as pool:
        for batch, found in zip(batches, pool.map(faults_in, batches), strict=True):
            faults += found
            print(
                f"{batch.key:<17}{batch.preset:<11}{batch.seats:>5}{batch.games:>8,}{len(found):>8}",
                flush=True,
            )
    if faults:
        sys.exit("\n".join([f"Faults: {len(faults):,}", *faults[:FAULTS_SHOWN]]))
    print(f"All {args.games * len(batches):,} games ended with their cards conserved.")


if __name__ == "__main__":
    main()
