"""A class of 32 plays State Capitals against the real server, on loopback.

    python -m benchmarks.live_class [--students 32] [--seconds 60] [--side-questions]

Children sign in and hold streams as browsers do. Each table of four makes a move every two seconds,
and the teacher's page and the projector follow along. With `--side-questions`, each child who
is off turn also answers a question every seven seconds. Exits with 1 if a target is missed.
"""

import argparse
import html
import re
import statistics
import sys
import threading
import time
from collections import defaultdict
from contextlib import suppress

import httpx
import psutil

from tests.support.http_people import HttpChild, HttpTeacher, moves_offered
from tests.support.server import Server

MOVE_SECONDS = 2.0
# What the page's script leaves between two fetches.
REFRESH_SECONDS = 1.0
QUESTION_SECONDS = 7.0
P95_TARGET_MS = 50
MEMORY_TARGET_MB = 150


class Screen:
    """A child's stream, and when each move reached it."""

    def __init__(self, child: HttpChild) -> None:
        self.child = child
        self.fragments: dict[str, str] = {}
        self.arrivals: dict[int, float] = {}
        child.look()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        with suppress(httpx.HTTPError):
            for _, data in self.child.events(self.child.stream_url):
                now = time.perf_counter()
                _, *parts = re.split(r'<\w+ id="(turn|seats|story|table|hand)"', data)
                self.fragments |= dict(zip(parts[::2], parts[1::2], strict=True))
                if seen := re.search(r'data-seen="(\d+)"', data):
                    self.arrivals.setdefault(int(seen.group(1)), now)


def play_table(screens: list[Screen], start: float, moves: int, delays: list[float | None]) -> None:
    for seen in range(moves):
        time.sleep(max(0, start + seen * MOVE_SECONDS - time.perf_counter()))
        mover = next(screen for screen in screens if "Your turn!" in screen.fragments["turn"])
        offered = moves_offered(mover.fragments["table"])
        sent = time.perf_counter()
        reply = mover.child.post(mover.child.move_url, seen=seen, **offered[seen % len(offered)])
        time.sleep(MOVE_SECONDS / 2)
        arrivals = [screen.arrivals[seen + 1] for screen in screens if seen + 1 in screen.arrivals]
        reached_all = reply.status_code == 204 and len(arrivals) == len(screens)
        delays.append((max(arrivals) - sent) * 1000 if reached_all else None)


def answer_questions(screen: Screen, start: float, until: float) -> None:
    found = re.search('data-drill="(.*?)"', screen.child.page)
    assert found
    url = html.unescape(found.group(1))
    time.sleep(max(0, start - time.perf_counter()))
    panel = screen.child.http.get(url).text
    while time.perf_counter() + QUESTION_SECONDS < until:
        time.sleep(QUESTION_SECONDS)
        if "Your turn!" not in screen.fragments["turn"]:
            fields = dict(re.findall('name="(asked|answer)" value="(.*?)"', panel))
            panel = screen.child.post(url, **fields).raise_for_status().text


def follow(teacher: HttpTeacher, path: str) -> None:
    changed = threading.Event()

    def fetch() -> None:
        with suppress(httpx.HTTPError):
            while changed.wait():
                changed.clear()
                teacher.http.get(path)
                time.sleep(REFRESH_SECONDS)

    threading.Thread(target=fetch, daemon=True).start()
    with suppress(httpx.HTTPError):
        for name, _ in teacher.events(teacher.class_path + "stream/"):
            if name == "refresh":
                changed.set()


def held(process: psutil.Process) -> str:
    connections = sum(file.path.endswith(".sqlite3") for file in process.open_files())
    return f"{process.num_threads()} threads, {connections} database connections"


def measure(server: Server, students: int, seconds: int, side_questions: bool) -> bool:
    process = psutil.Process(server.pid)
    teacher = HttpTeacher(server).first_run([f"Child{n} Miller" for n in range(students)])
    teacher.open_lobby(hidden_capitals="on", capital_call="on", clock_minutes=15, turn_seconds=30)
    children = teacher.children()
    teacher.start()
    print(f"Before any stream:   {held(process)}")

    tables = defaultdict(list)
    for child in children:
        screen = Screen(child)
        tables[child.stream_url].append(screen)
    for path in (teacher.session_path, teacher.class_path + "projector/"):
        threading.Thread(target=follow, args=(teacher, path), daemon=True).start()

    delays: list[float | None] = []
    start, moves = time.perf_counter() + 2, int(seconds / MOVE_SECONDS)
    players = [
        threading.Thread(
            target=play_table, args=(table, start + n * MOVE_SECONDS / len(tables), moves, delays)
        )
        for n, table in enumerate(tables.values())
    ]
    if side_questions:
        screens = [screen for table in tables.values() for screen in table]
        for n, screen in enumerate(screens):
            span = (start + n * QUESTION_SECONDS / students, start + seconds)
            players.append(threading.Thread(target=answer_questions, args=(screen, *span)))
    cpu_before = sum(process.cpu_times()[:2])
    for player in players:
        player.start()
    peak = 0.0
    while any(player.is_alive() for player in players):
        peak = max(peak, process.memory_info().rss / 1e6)
        time.sleep(0.5)
    cpu_ms = (sum(process.cpu_times()[:2]) - cpu_before) * 1000

    times = [delay for delay in delays if delay is not None]
    errors = moves * len(tables) - len(times)
    p95 = statistics.quantiles(times, n=20)[-1]
    print(f"With {students + 2} streams:     {held(process)}")
    print(f"Moves:               {len(times)}, and {errors} errors")
    print(f"Move to all screens: median {statistics.median(times):.0f} ms, p95 {p95:.0f} ms")
    print(f"Server:              {peak:.0f} MB at most, {cpu_ms / len(times):.1f} ms of CPU a move")
    return not errors and p95 <= P95_TARGET_MS and peak < MEMORY_TARGET_MB


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=32, choices=range(4, 61, 4))
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--side-questions", action="store_true")
    arguments = parser.parse_args()
    with Server() as server:
        met = measure(
            server, arguments.students, min(arguments.seconds, 180), arguments.side_questions
        )
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
