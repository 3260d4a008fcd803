"""Remakes the pictures in docs/images from a real lesson.

python -m benchmarks.screenshots
"""

from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.journeys.people import Child, first_run
from tests.journeys.playing import make_move
from tests.support.browser import Pages, launch
from tests.support.server import Server

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
MOVES_BEFORE_THE_PICTURE = 4


def main() -> None:
    with Server({"STATESIDE_BOT_PACE": 0.2}) as server, sync_playwright() as playwright:
        pages = Pages(launch(playwright))
        teacher = first_run(pages, server, ["Ava Miller"])
        teacher.open_lobby("capitals")
        child = Child(pages(reduced_motion="reduce"), teacher, "Ava M.").sign_in()
        teacher.start(present=1)
        moves = 0
        child.wait_for_turn()
        while moves < MOVES_BEFORE_THE_PICTURE or child.page.locator("[data-autofocus]").count():
            make_move(child.page, "capitals")
            child.wait_for_turn()
            moves += 1
        child.page.locator("[data-card]:not(:has(.card--wild))").nth(1).click()
        child.page.screenshot(path=IMAGES / "capitals.png")


if __name__ == "__main__":
    main()
