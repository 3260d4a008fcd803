"""What a child's empty browser downloads, from the class code to the first board.

    python -m benchmarks.page_weight

Exits with 1 if the whole way costs 300 KB or more, or asks another host.
"""

import sys

from playwright.sync_api import Page, sync_playwright

from games.registry import GAMES
from tests.journeys.people import Child, first_run
from tests.support.browser import Pages, launch
from tests.support.server import Server

LIMIT_KB = 300


def count_bytes(page: Page) -> list[int]:
    """Fills with the size on the wire of each response, headers included."""
    sizes: list[int] = []
    network = page.context.new_cdp_session(page)
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.send("Network.enable")
    return sizes


def main() -> None:
    heaviest = 0.0
    with Server() as server, sync_playwright() as playwright:
        pages = Pages(launch(playwright))
        teacher = first_run(pages, server, ["Ava Miller"])
        for game in GAMES:
            teacher.open_lobby(game)
            page = pages()
            sizes = count_bytes(page)
            Child(page, teacher, "Ava M.").sign_in()
            teacher.start(present=1)
            page.locator(".board").wait_for()
            page.wait_for_timeout(2000)
            print(f"{game}: {sum(sizes) / 1000:.0f} KB in {len(sizes)} requests")
            heaviest = max(heaviest, sum(sizes) / 1000)
            teacher.confirm("End the game now")
            teacher.page.locator("#between").wait_for()
            page.context.close()
    print("\n".join(pages.problems) or "No other host was asked.")
    sys.exit(0 if heaviest < LIMIT_KB and not pages.problems else 1)


if __name__ == "__main__":
    main()
