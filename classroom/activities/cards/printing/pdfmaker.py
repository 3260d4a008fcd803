"""Remakes the PDFs that are out of date. Needs Chromium and the `dev` extra.

python -m classroom.activities.cards.printing.pdfmaker [--all]
"""

import argparse
import os
import shutil
import sys
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

import django
from django.conf import settings
from playwright.sync_api import Browser, Route, sync_playwright
from pypdf import PdfReader, PdfWriter
from pypdf.generic import NameObject

from classroom.activities.cards.printing.decks import load_decks
from classroom.activities.cards.printing.fingerprint import METADATA_KEY, fingerprint, static_file
from classroom.activities.cards.printing.pages import render_deck

CHROMIUM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Every request is answered from memory or from a file, so no server runs.
PAGE_URL = "http://stateside.invalid/"
NO_NETWORK = "--host-resolver-rules=MAP * ~NOTFOUND"
UNHASHED = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}


def pages() -> dict[Path, str]:
    """Each PDF, and the page that it is made from."""
    return {
        deck.pdf_path(backs=backs): render_deck(deck, backs=backs)
        for deck in load_decks().values()
        for backs in (False, True)
    }


def is_current(path: Path, html: str) -> bool:
    metadata = PdfReader(path).metadata if path.exists() else None
    return metadata is not None and metadata.get(METADATA_KEY) == fingerprint(html)


def make_pdf(browser: Browser, html: str, path: Path) -> None:
    def answer(route: Route) -> None:
        if route.request.url == PAGE_URL:
            route.fulfill(body=html, content_type="text/html")
        else:
            route.fulfill(path=static_file(urlsplit(route.request.url).path))

    digest = fingerprint(html)
    with browser.new_page() as page:
        page.route("**/*", answer)
        page.goto(PAGE_URL, wait_until="networkidle", timeout=120_000)
        page.evaluate("document.fonts.ready")
        writer = PdfWriter(clone_from=BytesIO(page.pdf(format="Letter", print_background=True)))
    for sheet in writer.pages:
        sheet.compress_content_streams(level=9)
    writer.compress_identical_objects()
    # "Fit to page" would shrink the cards, and the backs line up only on the long edge.
    preferences = writer.create_viewer_preferences()
    duplex = "/DuplexFlipLongEdge" if "two-sided" in path.name else "/Simplex"
    preferences[NameObject("/PrintScaling")] = NameObject("/None")
    preferences[NameObject("/Duplex")] = NameObject(duplex)
    writer.add_metadata({"/Creator": "Stateside", METADATA_KEY: digest})
    writer.write(path)


def main() -> None:
    parser = argparse.ArgumentParser(description="Remake the PDFs of the printed decks.")
    parser.add_argument("--all", action="store_true", help="also those that are up to date")
    everything = parser.parse_args().all
    chromium = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if not chromium:
        sys.exit("Making the PDFs needs Chromium on PATH.")
    os.environ["DJANGO_SETTINGS_MODULE"] = "classroom.config.settings"
    settings.STORAGES["staticfiles"] = UNHASHED
    django.setup()
    due = {path: html for path, html in pages().items() if everything or not is_current(path, html)}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=[NO_NETWORK])
        for path, html in due.items():
            make_pdf(browser, html, path)
            print(f"{path.name}: {path.stat().st_size // 1000} KB")
    print("The PDFs are up to date.")


if __name__ == "__main__":
    main()
