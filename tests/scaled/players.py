"""Children who play without a stop, but look at the table only when their stream says to.

They have no turn timer, so an update that is lost for good stops their table.
"""

import threading
import time
from contextlib import ExitStack, contextmanager

import httpx

from tests.classroom.server.helpers import eventually
from tests.journeys.whole_lesson.deciding import Move, choose_answer, choose_move, find
from tests.journeys.whole_lesson.pupils import HttpPupil
from tests.journeys.whole_lesson.room import PATIENCE_SECONDS
from tests.scaled.district import TakingTurns
from tests.support.http_people import HttpTeacher

# Two tables, each of three children and a bot.
NAMES = ["Ava Miller", "Ben Okafor", "Cora Diaz", "Dev Patel", "Eli Stone", "Faith Young"]
# Low, so that games end and are dealt again among the faults.
TARGET = 300
RETRY_SECONDS = 0.3
MY_TURN = "turn--mine"


class Player(HttpPupil):
    def __init__(self, laptop, name):
        super().__init__(laptop.enrollment_id, name, name)
        self.laptop = laptop
        self.hands = threading.Lock()
        self.fragments_seen = 0
        self.is_done = False
        self.failure = None

    def play(self):
        while not self.is_done:
            try:
                self._follow(find('data-stream="(.*?)"', self._act()))
            except httpx.HTTPError:
                time.sleep(RETRY_SECONDS)
            except Exception as error:
                self.failure = error
                return

    def _follow(self, stream):
        for name, data in self.laptop.events(stream):
            if name == "restart" or self.is_done:
                return
            self.fragments_seen += name == "fragments"
            if MY_TURN in data or name == "refresh":
                self._act()

    def _act(self):
        with self.hands:
            page, has_moved = self.look(), False
            while MY_TURN in page:
                self._insist(choose_move(page, self.dice))
                page, has_moved = self.look(), True
            if rematch := find('id="rematch"[^>]*hx-post="(.*?)"', page):
                self.laptop.post_in_page(rematch).raise_for_status()
            elif has_moved and (drill := find('data-drill="(.*?)"', page)):
                panel = self.laptop.http.get(drill).raise_for_status().text
                if '<form id="question-' in panel:
                    self._insist(choose_answer(panel, "side", self.knows()))
            return page

    def _insist(self, deed):
        """Send it until the server answers, with no knowing whether an earlier copy counted."""
        while not self.is_done:
            try:
                reply = self.post(deed)
            except httpx.TransportError:
                reply = None
            if reply is not None and not reply.is_server_error:
                assert reply.status_code == (204 if isinstance(deed, Move) else 200), reply.text
                return self.note(deed)
            time.sleep(RETRY_SECONDS)
        return None


class Room:
    def __init__(self, district):
        self.district = district
        self.teacher = HttpTeacher(district).first_run(NAMES)
        self.teacher.open_lobby(
            target=TARGET,
            clock_minutes=120,
            turn_seconds=600,
            hidden_capitals="on",
            capital_call="on",
        )
        self.players = list(map(Player, self.teacher.children(), NAMES))
        for number, player in enumerate(self.players):
            player.laptop.http = httpx.Client(
                base_url=district.url,
                cookies=player.laptop.http.cookies,
                transport=TakingTurns(district.webs, first=number),
                follow_redirects=True,
                timeout=PATIENCE_SECONDS,
                trust_env=False,
            )
            player.look()
        self.teacher.start()
        self._threads = [threading.Thread(target=p.play, daemon=True) for p in self.players]
        for thread in self._threads:
            thread.start()

    def go_home(self):
        for player in self.players:
            player.is_done = True

    def wait_for(self, condition):
        def is_met():
            for player in self.players:
                if player.failure:
                    raise player.failure
            return condition()

        eventually(is_met, PATIENCE_SECONDS)

    def play_on(self):
        """Until every child has moved and answered again, and each table's bot has moved."""
        before = self._progress()
        self.wait_for(
            lambda: all(now > was + 1 for now, was in zip(self._progress(), before, strict=True))
        )

    def _progress(self):
        by_bots = self.district.query(
            "SELECT count(m.id) FROM tables_table t LEFT JOIN tables_storedmove m"
            " ON m.table_id = t.id AND maker = 'bot' GROUP BY t.number ORDER BY t.number"
        )
        assert len(by_bots) == 2
        moves = [len(player.moves) for player in self.players]
        answers = sum(len(player.acknowledged) for player in self.players) - sum(moves)
        return [*moves, answers, *(count for (count,) in by_bots)]

    @contextmanager
    def hands_off(self):
        """Nothing that a child sent is still waiting for its reply."""
        with ExitStack() as stack:
            for player in self.players:
                assert player.hands.acquire(timeout=PATIENCE_SECONDS)
                stack.callback(player.hands.release)
            yield
