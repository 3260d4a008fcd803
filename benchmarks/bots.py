"""How strong and how quick the bots are, under the Lesson preset.

    python benchmarks/bots.py [--games 400] [--seed 1] [GAME ...]

Times are this thread's CPU time, so other programs do not disturb them. Exits with 1 if a
target is missed.
"""

import argparse
import sys
from time import thread_time

from games.bots.levels import Level
from games.engine.options import Preset
from games.registry import GAMES, Game
from games.rules.deck_game import DeckGame
from games.simulation import Summary, play_trials, summarize

EXPERT_WIN_TARGETS = {
    "capitals": 0.60,
    "neighbors": 0.60,
    "match-em": 0.60,
    "hi-number": 0.30,
    "americana": 0.45,
    "made-in-the-usa": 0.28,
}
FAIR_SHARE = 0.25
TURN_LIMIT_MS = 20
MOVES_PER_SECOND_TARGET = 10_000  # For the state-deck games.

# The first of each pair plays three of the second.
PAIRINGS = (
    (Level.EXPERT, Level.ROOKIE),
    (Level.REGULAR, Level.ROOKIE),
    (Level.EXPERT, Level.REGULAR),
)


def one_against_three(game: Game, one: Level, three: Level, games: int, seed: str) -> Summary:
    bots, options = (one, three, three, three), game.preset(Preset.LESSON)
    trials = play_trials(game, bots, options, games=games, seed=seed, clock=thread_time)
    return summarize(trials, len(bots))


def measure(game: Game, games: int, seed: str) -> list[str]:
    """Print a row for each pairing, and return the targets that were missed."""
    shares, summaries = [], []
    for one, three in PAIRINGS:
        summary = one_against_three(game, one, three, games, seed)
        summaries.append(summary)
        shares.append(summary.wins[0] / games)
        print(
            f"{game.key:<17}{one:<9}{three:<9}{shares[-1]:>6.1%}{summary.median_turns:>7g}"
            f"{summary.slowest_turn_ms:>12.1f}{summary.moves_per_second:>10,}",
            flush=True,
        )
    checks = {
        "every game ends": all(summary.finished == games for summary in summaries),
        "expert's wins": shares[0] >= EXPERT_WIN_TARGETS.get(game.key, FAIR_SHARE),
        "levels in order": shares[0] > shares[1] and min(shares) > FAIR_SHARE,
        "slowest turn": all(summary.slowest_turn_ms < TURN_LIMIT_MS for summary in summaries),
        "moves per second": summaries[0].moves_per_second >= MOVES_PER_SECOND_TARGET
        or not isinstance(game.rules(), DeckGame),
    }
    return [f"{game.key}: {name}" for name, met in checks.items() if not met]


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the bots under the Lesson preset.")
    parser.add_argument("keys", nargs="*", metavar="GAME", help="default: every game")
    parser.add_argument("--games", type=int, default=400, help="games for each row")
    parser.add_argument("--seed", default="1")
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be at least 1")
    if unknown := [key for key in args.keys if key not in GAMES]:
        parser.error(f"{unknown[0]!r} is not a game (choose from {', '.join(GAMES)})")
    print(f"{'Game':<17}{'One':<9}{'Three':<9}{'Wins':>6}{'Turns':>7}{'Slowest ms':>12}   Moves/s")
    missed = [
        miss for key in args.keys or GAMES for miss in measure(GAMES[key], args.games, args.seed)
    ]
    if missed:
        sys.exit("Missed: " + "; ".join(missed))


if __name__ == "__main__":
    main()
