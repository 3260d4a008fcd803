"""How soon a click on a card shows, and whether the board holds still, on a CPU slowed fourfold.

    python -m benchmarks.clicks [GAME ...] [--turns N]

A child plays three bots on the real server at 1366x768, with motion on, and clicks the cards in
their hand before each move. A click's time is the browser's own, from the press to the next
paint, in steps of 8 ms. Exits with 1 if one click in twenty takes over 100 ms, a click shifts the
layout, a part of the board moves, or anything on the table or in the hand is drawn twice.
"""

import argparse
import sys
from dataclasses import dataclass, field
from math import ceil
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from games.registry import GAMES
from tests.journeys.people import Child, Teacher, first_run
from tests.journeys.playing import make_move
from tests.support.browser import Pages, launch
from tests.support.server import SEEDED, Server

SLOWDOWN = 4
LIMIT_MS = 100
# A tenth of what the Web Vitals call good for a whole visit.
LIMIT_SHIFT = 0.01
# The browser reports no click that is quicker than this.
QUICKEST_MS = 16
CARDS_PER_TURN = 4
SETTLE_MS = 500
WATCH = Path(__file__).with_name("clicks.js").read_text(encoding="utf-8")


@dataclass
class Figures:
    clicks_ms: list[float] = field(default_factory=list)
    shift: float = 0
    moved_px: float = 0
    redrawn: list[str] = field(default_factory=list)

    def note(self, page: Page, clicked: bool = False) -> None:
        page.wait_for_timeout(SETTLE_MS)
        seen = page.evaluate("watch.take()")
        self.moved_px = max(self.moved_px, seen["moved_px"])
        self.redrawn += seen["redrawn"]
        if clicked:
            self.clicks_ms.append(max(seen["click_ms"], QUICKEST_MS))
            self.shift = max(self.shift, seen["shift"])

    @property
    def p95_ms(self) -> float:
        return sorted(self.clicks_ms)[ceil(0.95 * len(self.clicks_ms)) - 1]

    @property
    def passed(self) -> bool:
        holds_still = self.shift < LIMIT_SHIFT and self.moved_px < 1 and not self.redrawn
        return holds_still and self.p95_ms <= LIMIT_MS

    def __str__(self) -> str:
        return (
            f"{len(self.clicks_ms)} clicks, median {median(self.clicks_ms):.0f} ms, "
            f"95% {self.p95_ms:.0f} ms, slowest {max(self.clicks_ms):.0f} ms; "
            f"largest shift {self.shift:.4f}, board moved {self.moved_px:.0f} px, "
            f"drawn twice: {', '.join(self.redrawn) or 'nothing'}"
        )


def click_cards(page: Page, figures: Figures) -> None:
    """Picks each card and puts it back."""
    # A fanned card shows only its corner.
    corner = {"x": 12, "y": 40}
    for card in page.locator("#hand button").all()[:CARDS_PER_TURN]:
        is_wild_letter = card.get_attribute("data-letter") == ""
        card.hover(position=corner)
        figures.note(page)
        for _ in range(0 if is_wild_letter else 2):
            # Not `card.click()`, whose own checks run in the page and would be timed too.
            page.mouse.down()
            page.mouse.up()
            figures.note(page, clicked=True)


def measure(teacher: Teacher, page: Page, game: str, turns: int) -> Figures:
    teacher.open_lobby(game, table_size=4, turn_seconds=300)
    child = Child(page, teacher, "Ava M.").sign_in()
    teacher.start(present=1)
    child.wait_for_turn()
    page.wait_for_timeout(2000)
    page.evaluate(WATCH)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    figures = Figures()
    for _ in range(turns):
        figures.note(page)
        click_cards(page, figures)
        while child.has_turn:
            make_move(page, game)
        page.locator(".turn--mine, .result").wait_for(timeout=120_000)
        if child.has_finished:
            break
    else:
        figures.note(page)
        teacher.confirm("End the game now")
    teacher.page.locator("#between").wait_for()
    page.context.close()
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(GAMES))
    parser.add_argument("--turns", type=int, default=5)
    arguments = parser.parse_args()
    if unknown := set(arguments.games) - set(GAMES):
        parser.error(f"no game is called {min(unknown)}")
    if arguments.turns < 1:
        parser.error("--turns must be at least 1")
    passed = True
    server = Server({"STATESIDE_BOT_PACE": 0.3}, command=SEEDED)
    with server, sync_playwright() as playwright:
        pages = Pages(launch(playwright))
        teacher = first_run(pages, server, ["Ava Miller"])
        for game in arguments.games or GAMES:
            figures = measure(teacher, pages(), game, arguments.turns)
            print(f"{game}: {figures}", flush=True)
            passed &= figures.passed
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
