import re
from collections import Counter

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from classroom.activities.cards.printing.decks import load_decks
from classroom.activities.cards.printing.pages import render_deck
from games.rules import capitals, neighbors
from games.rules.deck import WILD_VALUE
from games.rules.made_in_usa.options import LIMIT
from games.rules.made_in_usa.rounds import STALEMATE_TURNS
from games.rules.made_in_usa.winds import LATE_GAME_OVER_ROUND
from games.rules.options import TARGET
from geography.atlas import load_atlas
from tests.factories.people import TeacherFactory

ROUTES = ("index", "states", "states-pdf", "usa", "usa-pdf")


@pytest.fixture
def get(client, db):
    client.force_login(TeacherFactory())
    return lambda route, **query: client.get(reverse(f"printing:{route}"), query)


def sheets(html, kind):
    return re.findall(rf'<section class="[^"]*sheet--{kind}">(.*?)</section>', html, re.DOTALL)


def card_names(html):
    return re.findall(r'aria-label="([^."]+)', "".join(sheets(html, "fronts")))


def rules_of(game):
    html = "".join(render_deck(deck, backs=False) for deck in load_decks().values())
    (page,) = (page for page in sheets(html, "text") if f"<h2>{game}</h2>" in page)
    return page


def test_the_state_deck_has_each_state_once_and_six_wilds(get):
    names = card_names(get("states").text)
    assert names[:50] == [state.name for state in load_atlas().values()]
    assert len(names) == len(set(names)) == 56
    assert all(name.startswith("Wild card") for name in names[50:])


def test_made_in_the_usa_has_both_decks_and_the_marker(get):
    html = get("usa").text
    names = card_names(html)
    assert len(names) == 66 + 16
    assert len(set(names[:52])) == 52
    events = {"Wild": 4, "Blockade": 4, "Lift Blockade": 4, "Don’t Tread on Me": 2}
    assert Counter(names[52:66]) == events
    assert html.count("Changes in the Wind</small>") == 16
    assert html.count("sign--marker") == 1


def test_backs_follow_each_sheet_only_when_asked_for(get):
    assert not sheets(get("usa").text, "backs")
    html = get("usa", backs="on").text
    assert re.findall(r"sheet--(fronts|backs)", html) == ["fronts", "backs"] * 10
    backs = "".join(sheets(html, "backs"))
    assert (backs.count("card--back"), backs.count("Changes in the Wind")) == (66, 16)


@pytest.mark.parametrize(
    ("option", "published"),
    [
        ("hide_capital", "Its capital:"),
        ("hide_neighbors", "Next to"),
        ("todays_population", "1975"),
    ],
)
def test_an_option_changes_every_card(get, option, published):
    assert published in get("states").text
    assert published not in get("states", **{option: "on"}).text


@pytest.mark.parametrize(
    ("game", "phrase"),
    [
        ("State Capitals", f"lose {capitals.WRONG_CLAIM_COST} "),
        ("State Capitals", f"earns {capitals.CALL_REWARD}."),
        ("Build the Country", f"loses {neighbors.WRONG_CLAIM_COST} "),
        ("Match-Em", f"A wild counts {WILD_VALUE} "),
        ("Hi-Number", f"The first to {TARGET.published} "),
        ("Americana", "The others vote"),
        ("Made in the USA", f"above {LIMIT.published}."),
        ("Made in the USA", f"after {STALEMATE_TURNS} turns"),
        ("Made in the USA", f"until round {LATE_GAME_OVER_ROUND}."),
    ],
)
def test_the_paper_rules_agree_with_the_games(game, phrase):
    assert phrase in strip_tags(rules_of(game))


@pytest.mark.parametrize(
    "game", ["State Capitals", "Build the Country", "Match-Em", "Hi-Number", "Americana"]
)
def test_an_example_adds_numbers_that_its_cards_show(game):
    page = rules_of(game)
    terms, total = re.search(r"([\d +]+) = <b>(\d+)", page).groups()
    terms = [int(term) for term in terms.split("+")]
    cards = re.findall(r"order (\d+), size rank (\d+), 1975 population rank (\d+)", page)
    assert sum(terms) == int(total)
    for term, numbers in zip(terms, cards[-len(terms) :], strict=True):
        assert str(term) in numbers


def test_the_answer_key_leaves_out_borders_in_water():
    key = rules_of("Answer key")
    assert "Michigan</th><td>Lansing</td><td>Indiana, Ohio, Wisconsin</td>" in key
    assert key.count('scope="row"') == 50


@pytest.mark.parametrize(
    ("route", "query", "name"),
    [
        ("states-pdf", {}, "stateside-state-deck.pdf"),
        ("usa-pdf", {"backs": "on"}, "stateside-made-in-the-usa-two-sided.pdf"),
    ],
)
def test_a_pdf_downloads(get, route, query, name):
    response = get(route, **query)
    assert response.content.startswith(b"%PDF-")
    assert response["Content-Type"] == "application/pdf"
    assert response["Content-Disposition"] == f'attachment; filename="{name}"'


@pytest.mark.parametrize("route", ROUTES)
def test_a_stranger_is_asked_to_sign_in(client, route):
    assert client.get(reverse(f"printing:{route}")).url.startswith(reverse("accounts:sign-in"))
