import gzip
import re
from itertools import product
from pathlib import Path
from types import SimpleNamespace
from unittest import mock
from urllib.parse import urlsplit
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders
from django.template import Context, Template
from django.utils import translation

from classroom.web.ui import cards
from classroom.web.ui.cards import NUMBERS, WILD_NAMES, Face, render_card
from games.rules.deck import WILDS
from geography.atlas import load_atlas
from geography.pictures import sprite_contents
from tests.support.server import HOST

ATLAS = load_atlas()
FACES = [Face(*flags) for flags in product((False, True), repeat=3)]

FIND_FAULTS = """() => {
  const faults = [];
  for (const card of document.querySelectorAll(".card")) {
    const fault = (what) => faults.push(`${card.ariaLabel.slice(0, 20)} ${what}`);
    const size = card.getBoundingClientRect();
    if (Math.abs(size.height - size.width * 1.4) > 1) fault("is not 5:7");
    for (const part of card.querySelectorAll(":scope > span")) {
      const range = document.createRange();
      range.selectNodeContents(part);
      const room = part.getBoundingClientRect();
      const spills = (line) => line.left < room.left - 0.5 || line.right > room.right + 0.5;
      if ([...range.getClientRects()].some(spills)) fault(`spills ${part.textContent}`);
    }
    if (!card.querySelector("use").getBBox().width) fault("has no picture");
    // A line's box is taller than its letters.
    const inked = (text) => {
      const { x, y, width, height } = text.getBBox();
      return new DOMRect(x, y + 2, width, height - 4);
    };
    const texts = [...card.querySelectorAll("text")];
    const frame = card.querySelector("svg").getBoundingClientRect();
    for (const text of texts) {
      const box = inked(text);
      for (let x = box.left; x <= box.right; x += 2) for (const y of [box.top, box.bottom]) {
        const at = new DOMPoint(x, y).matrixTransform(text.getScreenCTM());
        const within = (r, p) => r.left <= p.x && p.x <= r.right && r.top <= p.y && p.y <= r.bottom;
        if (!within(frame, at)) fault(`cuts off ${text.textContent}`);
        for (const other of texts.filter((other) => other !== text)) {
          if (within(inked(other), at.matrixTransform(other.getScreenCTM().inverse())))
            fault(`prints ${text.textContent} over ${other.textContent}`);
        }
      }
    }
  }
  return [...new Set(faults)];
}"""


def state_card(code, guest="Boise"):
    return SimpleNamespace(state=code, guest=guest, wild="")


def render(source, **context):
    return Template("{% load cards %}" + source).render(Context(context))


def part(markup, name):
    spans = ElementTree.fromstring(markup).iter("span")
    return list(next(s for s in spans if f"card__{name}" in s.get("class").split()).itertext())


def test_a_state_card_shows_its_names_and_three_labeled_numbers():
    markup = render("{% card_face card face %}", card=state_card("OH"), face=Face())
    assert part(markup, "state") == ["Ohio"]
    assert part(markup, "guest") == ["another state\u2019s capital", "Boise"]
    assert part(markup, "statehood") == ["17", "Statehood order"]
    assert part(markup, "size") == ["34", "Size rank"]
    assert part(markup, "population") == ["6", "People rank\u00a01975"]
    assert ">Columbus<" in markup


def test_a_screen_reader_hears_the_whole_card():
    assert ElementTree.fromstring(render_card(state_card("ME"), Face())).get("aria-label") == (
        "Maine. Its capital: Augusta. Another state\u2019s capital: Boise. "
        "Next to New Hampshire, Atlantic Ocean, Canada. "
        "Statehood order 23, size rank 39, 1975 population rank 38."
    )


def test_todays_population_changes_the_rank_and_its_year():
    markup = render_card(state_card("FL"), Face(todays_population=True))
    assert part(markup, "population") == ["3", "People rank\u00a02020"]
    assert "1975" not in markup


@pytest.mark.parametrize("state", ATLAS.values(), ids=ATLAS)
def test_what_is_hidden_is_not_in_the_markup(state):
    def words(face):
        markup = render_card(state_card(state.code, "Guest"), face)
        return re.sub(r"<tspan[^>]*>", " ", markup)

    assert state.capital in words(Face(hide_neighbors=True))
    assert state.capital not in words(Face(hide_capital=True))
    for name in [*(ATLAS[code].name for code in state.neighbors), *state.surroundings]:
        assert name in words(Face(hide_capital=True))
        assert name not in words(Face(True, True)).replace(state.name, "")
    assert "surrounded" not in words(Face(hide_neighbors=True))


def test_every_card_is_small_phrasing_content_with_no_inline_style():
    for code, face in product(ATLAS, FACES):
        markup = render_card(state_card(code, "Jefferson City"), face)
        nodes = list(ElementTree.fromstring(markup).iter())
        assert {node.tag for node in nodes} <= {
            "span",
            "b",
            "small",
            "svg",
            "g",
            "use",
            "text",
            "tspan",
        }
        assert not any({"style", "id"} & set(node.attrib) for node in nodes)
        assert len(markup.encode()) < 1600


def test_a_guest_stays_text():
    guest = '"><script>'
    assert part(render_card(state_card("OH", guest), Face()), "guest")[1] == guest


def test_a_face_is_rendered_once_in_each_language_whatever_its_guest():
    english = render_card(state_card("OH"), Face())
    with mock.patch.object(cards, "render_compact", side_effect=AssertionError):
        assert part(render_card(state_card("OH", "Dover"), Face()), "guest")[1] == "Dover"
    with translation.override("es"):
        assert render_card(state_card("OH"), Face()) != english


@pytest.mark.parametrize("card", WILDS, ids=lambda card: card.wild)
def test_each_wild_of_the_deck_has_its_name_and_worth(card):
    markup = render_card(card, Face())
    assert list(ElementTree.fromstring(markup).itertext()) == ["Wild", "25", WILD_NAMES[card.wild]]


@pytest.mark.parametrize(
    "source",
    [
        "{% card_back %}",
        "{% silhouette 'TX' %}",
        *(f"{{% number_icon '{number}' %}}" for number in NUMBERS),
        *(f"{{% card_face wilds.{index} face %}}" for index in range(6)),
    ],
)
def test_each_drawing_exists_in_its_sprite(source):
    markup = render(source, wilds=WILDS, face=Face())
    file, name = re.search(r'href="/static/(.+?)#(.+?)"', markup).groups()
    assert ElementTree.parse(finders.find(file)).find(f".//*[@id='{name}']") is not None


@pytest.mark.parametrize(
    ("source", "card"),
    [
        ("{% card_face card face %}", state_card("ZZ")),
        ("{% card_face card face %}", SimpleNamespace(wild="ZZ")),
        ("{% silhouette 'ZZ' %}", None),
        ("{% number_icon 'ZZ' %}", None),
    ],
)
def test_an_unknown_name_is_refused_by_name(source, card):
    with pytest.raises(ValueError, match="ZZ"):
        render(source, card=card, face=Face())


def test_cards_and_maps_weigh_under_90_kb_and_so_do_the_pictures():
    folders = [Path(finders.find(folder)) for folder in ("ui/art", "geography")]
    files = [file for folder in folders for file in folder.glob("*.svg")]
    files += [
        Path(finders.find(f"ui/css/{sheet}.css")) for sheet in ("cards", "simple-cards", "maps")
    ]
    sizes = {file: len(gzip.compress(file.read_bytes())) for file in files}
    pictures = sum(sizes.pop(Path(finders.find(sprite))) for sprite in sprite_contents())
    assert sum(sizes.values()) < 90_000
    assert pictures < 90_000


@pytest.mark.parametrize("width", [140, 190])
def test_in_a_browser_no_name_spills_or_overlaps(new_page, width):
    capitals = [state.capital for state in ATLAS.values()]
    cards = [*map(state_card, ATLAS, capitals[1:] + capitals[:1]), *WILDS]
    faces = (Face(), Face(hide_neighbors=True, todays_population=True))
    html = '<!doctype html><meta charset="utf-8">' + "".join(
        [f'<link rel="stylesheet" href="/static/ui/css/{s}.css">' for s in ("tokens", "cards")]
        + [render_card(card, face) for card, face in product(cards, faces)]
    )

    def serve(route):
        if file := urlsplit(route.request.url).path.partition("/static/")[2]:
            route.fulfill(path=finders.find(file))
        else:
            route.fulfill(body=html, content_type="text/html")

    page = new_page()
    page.route("**/*", serve)
    page.goto(f"http://{HOST}/", wait_until="networkidle")
    page.evaluate("(width) => document.body.style.setProperty('--card-width', width)", f"{width}px")
    assert page.locator(".card").first.bounding_box()["width"] == pytest.approx(width, abs=0.1)
    assert page.evaluate(FIND_FAULTS) == []
