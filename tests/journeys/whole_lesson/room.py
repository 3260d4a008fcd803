"""Tables of pupils, all playing at once, and a power cut in the middle."""

import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import httpx

from tests.journeys.whole_lesson.deciding import find
from tests.journeys.whole_lesson.pupils import BrowserPupil, HttpPupil
from tests.support.http_people import query

PATIENCE_SECONDS = 120
REPLIES_BEFORE_THE_CUT = 5


@dataclass(frozen=True)
class View:
    """A table at rest: nothing happens there until `mover` moves."""

    seen_by: HttpPupil
    board: str
    table: int
    seen: int
    mover: object


class Group:
    """The pupils at one table, through its rematches. One thread plays for them all."""

    def __init__(self, pupils):
        self.pupils = pupils
        self.rematches = 0

    @property
    def has_browser(self):
        return any(isinstance(pupil, BrowserPupil) for pupil in self.pupils)

    def view(self):
        """Waits out the bots, and asks for a rematch if the game is over."""
        witness = next(pupil for pupil in self.pupils if isinstance(pupil, HttpPupil))
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            board = witness.look()
            if rematch := find('id="rematch"[^>]*hx-post="(.*?)"', board):
                witness.laptop.post_in_page(rematch).raise_for_status()
                self.rematches += 1
                continue
            name = find(r'class="seat" aria-current="true">.*?class="seat__name">(.*?)<', board)
            if mover := next((pupil for pupil in self.pupils if pupil.name == name), None):
                table, seen = find(r'id="board-(\d+)"', board), find(r'data-seen="(\d+)"', board)
                return View(witness, board, int(table), int(seen), mover)
            time.sleep(0.1)
        raise AssertionError(f"The turn never came back from {name}.")

    def play_until(self, reached, side_questions=True):
        view = self.view()
        while not reached(view):
            waiting = [pupil for pupil in self.pupils if pupil is not view.mover]
            if side_questions and view.seen % 2:
                pupil = view.mover.dice.choice(waiting)
                pupil.send(pupil.plan_side_answer(view))
            view.mover.send(view.mover.plan_move(view))
            view = self.view()
        return view

    def play_a_round(self):
        """Until each has moved again."""
        before = {pupil: len(pupil.moves) for pupil in self.pupils}
        self.play_until(lambda _: all(len(pupil.moves) > n for pupil, n in before.items()))

    def plan_all(self):
        """What each HTTP client is about to send: a move, or else a side answer."""
        view = self.view()
        return {
            pupil: pupil.plan_move(view) if pupil is view.mover else pupil.plan_side_answer(view)
            for pupil in self.pupils
            if isinstance(pupil, HttpPupil)
        }


def find_groups(server, pupils):
    by_id, tables = {pupil.id: pupil for pupil in pupils}, defaultdict(list)
    seats = "SELECT table_id, enrollment_id FROM tables_seat WHERE NOT is_bot ORDER BY id"
    for table, enrollment_id in query(server, seats):
        tables[table].append(by_id[enrollment_id])
    return [Group(seated) for seated in tables.values()]


def all_at_once(action, items, in_browser=lambda item: False):
    """Each in a thread, but for those with a browser, which only this thread may drive."""
    with ThreadPoolExecutor(len(items)) as pool:
        started = {item: pool.submit(action, item) for item in items if not in_browser(item)}
        results = {item: action(item) for item in items if in_browser(item)}
        return results | {item: future.result() for item, future in started.items()}


def cut_power_during(server, deeds):
    """Every pupil sends at once, and the server is killed as the first few replies come back."""
    together, replied = threading.Barrier(len(deeds)), []

    def send(pupil):
        together.wait(PATIENCE_SECONDS)
        try:
            pupil.send(deeds[pupil])
        except httpx.TransportError:
            return
        replied.append(pupil)
        if len(replied) >= REPLIES_BEFORE_THE_CUT:
            server.kill()

    all_at_once(send, deeds)
    assert not server.running
    print(f"Killed with {len(deeds) - len(replied)} of {len(deeds)} requests unanswered.")
