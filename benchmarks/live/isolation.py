"""Whether one class's moves wait while another class's teacher deletes or changes its past."""

import asyncio
import sqlite3
import threading
from argparse import Namespace
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from time import perf_counter, sleep

from benchmarks.live import report, school, sites
from benchmarks.live.browser import Browser
from benchmarks.live.flatness import in_django
from benchmarks.live.load import Room, keep_playing
from benchmarks.live.report import Row
from benchmarks.live.school import Lesson

SLOWEST_MOVE_MS, LONGEST_WRITE_MS = 500, 250
# Moves come this often in the class as a whole, so that no stall can fall between two of them.
SECONDS_BETWEEN_MOVES = 0.1
# What a job leaves behind, such as a checkpoint, counts against it.
SECONDS_AFTER_A_JOB = 1.0
LOOK_SECONDS = 0.005

Job = Callable[[], Awaitable[object]]


async def isolation(options: Namespace) -> None:
    [students] = options.students
    with sites.embedded() as site:
        [server], ids = site.webs, {}

        def give_a_past() -> None:
            print(f"Giving two classes of {students} a past of {options.weeks} weeks", flush=True)
            ids.update(in_django(server.data_dir, "fill_with_quizzes", options.weeks))
            print(f"  {ids['observations']:,} observations in each", flush=True)

        plan = Lesson(2 * students, options.seed, class_size=students, classes_away=1)
        async with school.seated(site, plan, give_a_past) as room:
            assert room.teacher
            jobs = _jobs(room.teacher, ids)
            rows = await _play_through(jobs, room, server.database_path)
    report.print_table(rows, rows[0])
    slowest, longest = (max(row[name] for row in rows) for name in ("slowest_ms", "write_ms"))
    errors = room.tally.errors
    report.print_verdicts(
        {
            f"slowest move under {SLOWEST_MOVE_MS} ms: {slowest}": slowest < SLOWEST_MOVE_MS,
            f"longest write under {LONGEST_WRITE_MS} ms: {longest}": longest < LONGEST_WRITE_MS,
            f"no errors: {dict(errors)}": not errors,
        }
    )
    report.save(options.out / "isolation.json", rows)


def _jobs(teacher: Browser, ids: Mapping[str, int]) -> dict[str, Job]:
    def post(path: str, **fields: object) -> Job:
        return lambda: teacher.submit("/teacher/" + path.format_map(ids), **fields)

    quiz, session = post("quizzes/{other_quiz}/delete/"), post("sessions/{other_session}/discard/")
    overrule = "/teacher/quizzes/{quiz}/answers/{answer}/overrule/".format_map(ids)
    record = "classes/{{class}}/students/{}/record/".format
    return {
        "nothing": lambda: asyncio.sleep(2),
        "overrule a mark": lambda: teacher.htmx(overrule, {"correct": "true"}),
        "wrong child": post("sessions/{session}/children/{child}/undo-sign-in/"),
        "delete a quiz": post("quizzes/{quiz}/delete/"),
        "discard a session": post("sessions/{session}/discard/"),
        "both at once": lambda: asyncio.gather(quiz(), session()),
        "merge two children": post(record(ids["child"]) + "merge/", duplicate=ids["twin"]),
        "erase a child": post(record(ids["leaver"]) + "erase/", name="Child2 Miller"),
        "add the demo class": post("demo/add/"),
        "remove the demo class": post("demo/remove/"),
        "delete the class": post("classes/{class}/delete/", name="Room 0"),
    }


async def _play_through(jobs: Mapping[str, Job], room: Room, database: Path) -> list[Row]:
    tally, rows = room.tally, []
    interval = SECONDS_BETWEEN_MOVES * len(room.tables)
    for name, job in jobs.items():
        tally.open_afresh()
        with _watching_the_writer(database) as holds:
            async with asyncio.TaskGroup() as group:
                for n, table in enumerate(room.tables):
                    first = tally.opens + n * SECONDS_BETWEEN_MOVES
                    group.create_task(keep_playing(table, first, interval, tally))
                await job()
                seconds = perf_counter() - tally.opens
                tally.closes = perf_counter() + SECONDS_AFTER_A_JOB
        rows.append(
            {
                "job": name,
                "seconds": round(seconds, 1),
                "moves": tally.counts["moves"],
                "median_ms": tally.percentile_ms("moves", 50),
                "slowest_ms": tally.percentile_ms("moves", 100) or 0,
                "write_ms": round(1000 * max(holds)),
            }
        )
        print(f"  {rows[-1]}", flush=True)
    return rows


@contextmanager
def _watching_the_writer(database: Path) -> Iterator[list[float]]:
    """Gathers the length of each spell in which SQLite's write lock could not be had."""
    holds, done = [0.0], threading.Event()

    def watch() -> None:
        with closing(sqlite3.connect(database, timeout=0, isolation_level=None)) as connection:
            free_at = perf_counter()
            while not done.is_set():
                try:
                    connection.executescript("BEGIN IMMEDIATE; ROLLBACK")
                    free_at = perf_counter()
                except sqlite3.OperationalError:
                    holds.append(perf_counter() - free_at)
                sleep(LOOK_SECONDS)

    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield holds
    finally:
        done.set()
        thread.join()
