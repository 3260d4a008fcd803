"""Whether a move costs more late in a game, or late in a school year."""

import multiprocessing
import os
from argparse import Namespace
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path

import django

from benchmarks.live import report, scenarios, school, sites
from benchmarks.live.load import Room
from benchmarks.live.report import STATESIDE, Row
from benchmarks.live.school import Lesson
from benchmarks.live.table import SEATS
from tests.support.server import clean_environment

FIFTHS = ("first", "second", "third", "fourth", "last")
# Repeats of one run differ by about this much.
FLAT_ENOUGH = 1.25
LONGEST_CLOCK_MINUTES = 120


async def game(options: Namespace) -> None:
    rows = [await _play_whole_games(system, options) for system in options.system]
    report.print_table(rows, rows[0])
    for row in rows:
        if row["system"] == STATESIDE:
            _judge("a game's last fifth against its first", row["last"], row["first"])
    report.save(options.out / ("game-scaled.json" if options.scaled else "game.json"), rows)


async def _play_whole_games(system: str, options: Namespace) -> Row:
    """One table plays without a pause, so that all of the server's time goes to one game."""
    print(f"{system}: a game to warm up, then {options.games}. CPU ms a move, by fifth", flush=True)
    plan = Lesson(SEATS, options.seed, clock_minutes=LONGEST_CLOCK_MINUTES)
    async with scenarios.seated(system, plan, options) as room:
        print(f"  {scenarios.pids_in(room)}", flush=True)
        _warm_up, *games = [await _cpu_by_move(room) for _ in range(options.games + 1)]
    row = {"system": system, "games": len(games), "moves": sum(map(len, games))}
    return row | dict(zip(FIFTHS, by_fifth(games), strict=True))


async def _cpu_by_move(room: Room) -> list[float]:
    """In seconds. The clock ticks less often than moves are made, which evens out over many."""
    [table], costs = room.tables, []
    await table.settle()
    if table.seen is None:
        await table.play_again()
    for meter in room.meters.values():
        meter.find_processes()
    before = sum(meter.cpu_seconds() for meter in room.meters.values())
    while table.seen is not None:
        await table.move()
        await table.settle()
        after = sum(meter.cpu_seconds() for meter in room.meters.values())
        costs.append(after - before)
        before = after
    return costs


def by_fifth(games: Sequence[Sequence[float]]) -> list[float]:
    """The mean cost of a move, in ms."""
    fifths: list[list[float]] = [[] for _ in FIFTHS]
    for costs in games:
        for number, cost in enumerate(costs):
            fifths[number * len(FIFTHS) // len(costs)].append(cost)
    return [round(1000 * sum(costs) / len(costs), 2) for costs in fifths]


async def year(options: Namespace) -> None:
    rows = []
    for students in options.students:
        for weeks in (0, options.weeks):
            size: Row = {"weeks": weeks}
            seating = _seated_with_a_past(Lesson(students, options.seed), weeks, size)
            rows.append(await scenarios.run_in(seating, STATESIDE, students, options) | size)
    report.print_table(rows, ("weeks", "database_mb", *report.COLUMNS[1:]))
    for empty, full in zip(rows[::2], rows[1::2], strict=True):
        words = f"{full['weeks']} weeks against none, at {full['students']} students"
        _judge(words, full["cpu_ms_per_move"], empty["cpu_ms_per_move"])
    report.save(options.out / "year.json", rows)


@asynccontextmanager
async def _seated_with_a_past(plan: Lesson, weeks: int, size: Row) -> AsyncIterator[Room]:
    """Notes in `size` what the database held when the lesson began."""
    with sites.embedded() as site:
        [server] = site.webs

        def give_a_past() -> None:
            if weeks:
                size["rows"] = in_django(server.data_dir, "fill", weeks)
            size["database_mb"] = round(server.database_path.stat().st_size / 1e6)
            print(f"  {size}", flush=True)

        async with school.seated(site, plan, once_enrolled=give_a_past) as room:
            yield room


def in_django(data_dir: Path, filler: str, weeks: int) -> dict[str, int]:
    """Run that function of `school_year` on the server's database, in a process of its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_fill, data_dir, filler, weeks).result()


def _fill(data_dir: Path, filler: str, weeks: int) -> dict[str, int]:
    # Whatever database the person running this has set up, only the scratch one is filled.
    environment = clean_environment(
        STATESIDE_DATA_DIR=data_dir, DJANGO_SETTINGS_MODULE="classroom.config.settings"
    )
    os.environ.clear()
    os.environ.update(environment)
    django.setup()
    from benchmarks.live import school_year

    found: dict[str, int] = getattr(school_year, filler)(weeks)
    return found


def _judge(words: str, late: float | None, early: float | None) -> None:
    ratio = report.ratio(late, early)
    report.print_verdicts(
        {f"CPU a move within {FLAT_ENOUGH} times, {words}: {ratio:.2f} times": ratio <= FLAT_ENOUGH}
    )
