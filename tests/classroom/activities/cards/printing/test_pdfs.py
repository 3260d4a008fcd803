import shutil

import pytest
from pypdf import PdfReader

from classroom.activities.cards.printing.decks import load_decks, state_cards
from classroom.activities.cards.printing.fingerprint import fingerprint, static_file
from classroom.activities.cards.printing.pages import render_deck
from classroom.activities.cards.printing.pdfmaker import is_current, pages

STATES, USA = load_decks().values()


def text_of(deck):
    """Each page's text without spaces, which a PDF does not store reliably."""
    reader = PdfReader(deck.pdf_path(backs=False))
    return ["".join(page.extract_text().split()) for page in reader.pages]


def test_the_pdfs_show_todays_art_and_rules():
    stale = [path.name for path, html in pages().items() if not is_current(path, html)]
    assert not stale, "Run: python -m classroom.activities.cards.printing.pdfmaker"


@pytest.mark.parametrize(
    "name", ["made_in_usa/art.svg", "ui/css/cards.css", "ui/vendor/lexend.woff2"]
)
def test_a_changed_picture_style_or_font_changes_the_fingerprint(name, settings, tmp_path):
    html = render_deck(USA, backs=False)
    before = fingerprint(html)
    (tmp_path / name).parent.mkdir(parents=True)
    shutil.copy(static_file(name), tmp_path / name)
    settings.STATICFILES_DIRS = [tmp_path, *settings.STATICFILES_DIRS]
    assert fingerprint(html) == before
    with (tmp_path / name).open("ab") as file:
        file.write(b" ")
    assert fingerprint(html) != before


def test_changed_words_make_a_pdf_stale():
    html = render_deck(USA, backs=False).replace("lowest", "highest")
    assert not is_current(USA.pdf_path(backs=False), html)


@pytest.mark.parametrize(
    ("deck", "backs", "count"),
    [(STATES, False, 14), (STATES, True, 21), (USA, False, 12), (USA, True, 22)],
)
def test_each_pdf_is_small_and_on_letter_paper(deck, backs, count):
    path = deck.pdf_path(backs=backs)
    assert [tuple(page.mediabox) for page in PdfReader(path).pages] == [(0, 0, 612, 792)] * count
    assert path.stat().st_size < 2_000_000
    duplex = "/DuplexFlipLongEdge" if backs else "/Simplex"
    assert PdfReader(path).viewer_preferences == {"/PrintScaling": "/None", "/Duplex": duplex}


def test_the_state_pdf_holds_56_cards_and_five_games():
    text = text_of(STATES)
    assert [page.count("Statehoodorder") for page in text[:7]] == [9, 9, 9, 9, 9, 5, 0]
    assert [page.count("WILD") for page in text[:7]] == [0, 0, 0, 0, 0, 4, 2]
    for place, card in enumerate(state_cards().values()):
        assert f"capital{card.guest.replace(' ', '')}" in text[place // 9]
    titles = "StateCapitals BuildtheCountry Match-Em Hi-Number Americana Answerkey Scoresheet"
    for title, page in zip(titles.split(), text[7:], strict=True):
        assert title in page


def test_the_usa_pdf_holds_66_cards_16_changes_the_marker_and_the_rules():
    *sheets, rules, scores = text_of(USA)
    cards = "".join(sheets)
    assert [cards.count(mark) for mark in ("Costs", "ChangesintheWind", "OldGlory")] == [66, 16, 1]
    assert "Whochecks" in rules
    assert "Scoresheet" in scores
