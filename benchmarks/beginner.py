"""What a simulated beginner gets from the default lesson, beside the same minutes on 0.1.0's.

Children who know five capitals go through one lesson on the Northeast, and then through five weeks
of a region each. The engine, Learn, the question pickers, the bots and the hints are the product's
own, on a throwaway database. `beginner_lesson/child.py` states the child's rules, and
`beginner_lesson/lessons.py` the lessons. None of this is evidence about real children.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean, stdev

if not __package__:  # Run as a file, which puts only this folder on the path.
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

TABLE_SIZE = 4


def mean_of(values: Sequence[float], style: str) -> str:
    """With its standard error."""
    return f"{fmean(values):{style}} ± {stdev(values) / len(values) ** 0.5:{style}}"


def report(args: argparse.Namespace) -> Iterator[str]:
    from benchmarks.beginner_lesson.measuring import after_weeks, one_lesson

    def row(name: str, *cells: str) -> str:
        return f"{name:<48}" + "".join(f"{cell:>14}" for cell in cells)

    def means(
        name: str, style: str, old: Sequence[float], new: Sequence[float], aim: str = ""
    ) -> str:
        return row(name, mean_of(old, style), mean_of(new, style), aim)

    yield row("Mean ± standard error", "0.1.0", "Now", "Aim")
    if args.weeks:
        later = (
            after_weeks(args.tables_for_weeks * TABLE_SIZE, args.weeks, args.seed, is_old=is_old)
            for is_old in (True, False)
        )
        yield means(f"Recalled after week {args.weeks}, of 50", ".1f", *later)
    old, new = (
        one_lesson(args.tables * TABLE_SIZE, args.games, args.seed, is_old=is_old)
        for is_old in (True, False)
    )
    matches = (f"{each.turns_with_a_match:.0%}" for each in (old, new))
    yield row("Turns that hold a match", *matches, "45%")
    yield means("Wins against three bots", ".0%", old.wins, new.wins, "20 to 35%")
    thrice = (old.asked_three_times, new.asked_three_times)
    yield means("The set's capitals asked at least three times", ".0%", *thrice, "90%")
    yield means("Times that each is asked", ".1f", old.times_asked, new.times_asked)
    yield means("Known before, of 11", ".1f", old.known_before, new.known_before)
    next_day = (old.recalled_next_day, new.recalled_next_day)
    yield means("Recalled next day, of 11", ".2f", *next_day)
    yield row("  against 0.1.0", "1x", f"{fmean(next_day[1]) / fmean(next_day[0]):.2f}x", "3x")


def parse(arguments: Sequence[str] | None = None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=6, help="of four children, in the one lesson")
    parser.add_argument("--games", type=int, default=240, help="against bots")
    parser.add_argument("--weeks", type=int, default=5, choices=range(6))
    parser.add_argument("--tables-for-weeks", type=int, default=1)
    parser.add_argument("--seed", default="1")
    args = parser.parse_args(arguments)
    if min(args.tables, args.tables_for_weeks) < 1 or args.games < 2:
        parser.error("It takes at least one table and two games.")
    return args


def main() -> None:
    from benchmarks.recalls import set_up_django

    args = parse()
    with tempfile.TemporaryDirectory() as data_dir:
        set_up_django(data_dir)
        for line in report(args):
            print(line, flush=True)


if __name__ == "__main__":
    main()
