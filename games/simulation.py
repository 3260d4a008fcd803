"""Games among bots, with no clock, to compare levels and to time the engine."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import median
from time import perf_counter

from games.bots.choose import choose_move
from games.bots.levels import Level
from games.engine.dice import Dice
from games.engine.play import Match
from games.engine.setup import Options, Setup
from games.record import MAX_MOVES
from games.registry import Game

Clock = Callable[[], float]


@dataclass(frozen=True, slots=True)
class Trial:
    winners: tuple[int, ...]
    """Positions in the list of bots. Empty if the game did not end."""
    turns: int
    moves: int
    engine_seconds: float
    slowest_turn_seconds: float


@dataclass(frozen=True, slots=True)
class Summary:
    games: int
    finished: int
    wins: tuple[float, ...]
    """One count for each bot. A tie splits the win."""
    median_turns: float
    moves_per_second: int
    """The engine alone, without the bots' thinking."""
    slowest_turn_ms: float
    """All the moves of one turn, with the bot's thinking."""


def play_trials(
    game: Game,
    bots: Sequence[Level],
    options: Options,
    *,
    games: int,
    seed: str,
    clock: Clock = perf_counter,
) -> Iterator[Trial]:
    for index in range(games):
        setup = game.new_setup(len(bots), f"{seed}/{index}", options)
        yield _play(game, setup, bots, seating(len(bots), index, seed), clock)


def seating(seats: int, index: int, seed: str) -> list[int]:
    """Which bot takes each seat. Each round of games gives every bot every seat once."""
    round_, shift = divmod(index, seats)
    # Rotation alone would leave the same bot always playing after the strongest.
    order = Dice(seed).shuffled(range(seats), "seating", round_)
    return order[shift:] + order[:shift]


def summarize(trials: Iterable[Trial], bots: int) -> Summary:
    played = list(trials)
    wins = [Fraction()] * bots
    for trial in played:
        for winner in trial.winners:
            wins[winner] += Fraction(1, len(trial.winners))
    seconds = sum(trial.engine_seconds for trial in played)
    return Summary(
        games=len(played),
        finished=sum(bool(trial.winners) for trial in played),
        wins=tuple(int(won) if won.denominator == 1 else float(won) for won in wins),
        median_turns=median(trial.turns for trial in played),
        moves_per_second=round(sum(trial.moves for trial in played) / seconds),
        slowest_turn_ms=round(1000 * max(trial.slowest_turn_seconds for trial in played), 2),
    )


def _play(
    game: Game, setup: Setup, bots: Sequence[Level], seated: Sequence[int], clock: Clock
) -> Trial:
    match = Match.start(game.rules(), setup)
    # The first view loads the facts and words, which is no part of a turn.
    match.view(None)
    engine_seconds = 0.0
    turn_seconds: defaultdict[int, float] = defaultdict(float)
    while (seat := match.to_act) is not None and match.number < MAX_MOVES:
        turn, began = match.turn, clock()
        move = choose_move(match, bots[seated[seat]])
        chosen = clock()
        match = match.play(move)
        ended = clock()
        engine_seconds += ended - chosen
        turn_seconds[turn] += ended - began
    winners = tuple(seated[seat] for seat in match.outcome.winners) if match.outcome else ()
    return Trial(winners, match.turn, match.number, engine_seconds, max(turn_seconds.values()))
