import re
from html import unescape
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.utils.html import strip_tags
from playwright.sync_api import expect

from classroom.activities.cards.games.made_in_usa.cards import render_usa_card
from games.engine.moves import Halt
from games.rules.made_in_usa.cards import DECK, Wind
from games.rules.made_in_usa.grid import Glory
from games.rules.made_in_usa.moves import Accept, Blockade, Draw, Stop
from games.rules.made_in_usa.state import Phase
from tests.accessibility.boards import Showroom
from tests.classroom.activities.cards.games.made_in_usa.pages import fragments
from tests.games.rules.made_in_usa.tables import KEY, lay, table
from tests.games.tables import play, play_out, start
from tests.journeys.people import scrolls

LONG_HAND = "2* 3* 2e 3e 4e Qe Ke Ae 9s 10s Js Qb Kb wild-2 blockade-1 lift-1 dont-tread-1"
COSTS_A_CARD = "it costs one Changes in the Wind card"


def read(match, part, seat=0):
    text = strip_tags(fragments(match, seat)[part].replace("<", " <"))
    return " ".join(unescape(text).split())


def test_every_card_has_a_picture_a_name_and_little_markup():
    for card in (*DECK, *Wind):
        markup = render_usa_card(card)
        path, symbol = re.search(r'href="/static/(.+?)#(.+?)"', markup).groups()
        assert f'<symbol id="{symbol}"' in Path(finders.find(path)).read_text(encoding="utf-8")
        assert re.search(r'aria-label="\w', markup)
        assert len(markup) < 500


@pytest.mark.parametrize(
    ("match", "sentence"),
    [
        (table("7*", grid="", phase=Phase.OPEN), "pick your 7 of Stars"),
        (table("wild-1", grid="", phase=Phase.OPEN), "pick a wild to be the 7 of Stars"),
        (table("8*"), "Pick a glowing card"),
        (table("2b"), "draw a card"),
        (table("2b", draw=""), "pass"),
        (table("2b").play(Draw()), "cannot be laid: end your turn"),
        (table("2b", draw="8*").play(Draw()), "The card you drew fits"),
        (lay(table("8* 2b"), "8*"), "Nothing else fits"),
        (table("lift-1", phase=Phase.BLOCKADED), "play Lift Blockade"),
        (table("8*", phase=Phase.BLOCKADED), "end your turn"),
        (table("2b", phase=Phase.TAILWIND), "pick any card"),
    ],
)
def test_one_sentence_says_what_to_do(match, sentence):
    assert sentence in read(match, "turn")


def test_a_bar_offers_a_move_exactly_where_the_rules_do():
    for match in list(play_out(start(KEY, 3, limit=100, late_game_over=True), blunders=0.3))[:-1]:
        legal = match.rules.legal_moves(match.view(match.to_act))
        bar = unescape(fragments(match, match.to_act)["actions"])
        offered = re.findall(r'"kind": "([a-z-]+)"', bar)
        assert sorted(offered) == sorted(move.kind for move in legal if move.kind != "wild")
        assert ('id="for-wild"' in bar) == any(move.kind == "wild" for move in legal)


def test_the_cost_of_leaving_the_line_is_said_once_a_turn():
    assert "it is free" in read(table("8*"), "actions")
    match = table("7b 8b 2e")
    assert COSTS_A_CARD in read(match, "actions")
    assert "you already owe" in read(lay(match, "7b"), "actions")
    assert "Old Glory is on the 7s" in read(lay(match, "7b").play(Stop()), "table")


def test_others_cannot_tell_whether_a_target_holds_dont_tread_on_me():
    asked = [
        table("blockade-1 9b", h).play(Blockade("blockade-1", 1)) for h in ("dont-tread-1", "2e")
    ]
    assert fragments(asked[0]) == fragments(asked[1])


def test_seats_show_cards_blockades_and_direction():
    match = table("blockade-1 9b", direction=-1)
    seats = read(play(match, Blockade("blockade-1", 1), Accept()), "seats")
    assert seats == "Player You 1 card Play is reversed 0 Gizmo Bot 2 cards Blockaded 0"


def test_only_the_drawer_reads_which_card_was_drawn():
    match = table("9b").play(Draw())
    assert read(match, "story") == "You drew: 2 of Shields."
    assert read(match, "story", 1) == "Player drew 1 card."


def test_the_end_of_a_round_shows_the_changes_card_and_every_hand():
    match = lay(table("7b", "Ke", draw="3s", wind=Wind.GUST, scores=(20, 0)), "7b")
    recap = read(match, "actions", 1)
    assert "Gust . The next player draws 1 card." in recap
    assert "You K 3 +15 15 Player Went out! +0 20" in recap
    assert "The cards left in your hand cost 15 points." in read(match, "story", 1)


def test_the_last_line_says_that_the_lowest_total_wins():
    match = table("9b").play(Halt())
    assert "The lowest total wins." in read(match, "story")


@pytest.mark.parametrize("size", [(1366, 768), (1366, 650), (768, 1024)])
def test_ten_players_five_lanes_and_a_long_hand_fit(db, new_page, size):
    page = new_page(size, reduced_motion="reduce")
    Showroom(page).open(table(LONG_HAND, *["2s"] * 9, grid="7* 8* 9* 7b 8b 8e 9e"))
    page.locator("#hand-wild-2").press("Enter")
    assert not scrolls(page)
    for space in page.locator(".space.is-lit").all():
        assert min(space.bounding_box()[side] for side in ("width", "height")) >= 24


def test_a_wild_is_priced_by_its_space_and_the_choice_survives_an_update(db, new_page):
    page = new_page()
    Showroom(page).open(table("wild-1 2b", grid="7* 7b", glory=Glory(column=1)))
    page.locator("#hand-wild-1").press("Enter")
    expect(page.locator("#space-1_7")).to_be_focused()
    page.keyboard.press("Enter")
    page.evaluate("document.dispatchEvent(new Event('live:updated'))")
    expect(page.get_by_text(COSTS_A_CARD)).to_be_visible()
    expect(page.locator("[data-suit]:visible")).to_have_text(["Lay as Eagles", "Lay as Shields"])
    expect(page.locator("#wild-as-eagles")).to_be_focused()

    page.locator("#space1_8").click()
    expect(page.get_by_text(COSTS_A_CARD)).to_be_hidden()
    expect(page.locator("[data-suit]:visible")).to_have_text(["Lay as Bells"])


@pytest.mark.parametrize("control", ["#close-recap", "#hand button"])
def test_a_rounds_scores_stay_until_the_child_plays_on(db, new_page, control):
    page = new_page()
    Showroom(page).open(lay(table("8*"), "8*"))
    expect(page.get_by_role("heading", name="Round 1 is over")).to_be_visible()
    page.locator(control).first.press("Enter")
    page.evaluate("document.dispatchEvent(new Event('live:updated'))")
    expect(page.locator(".recap")).to_be_hidden()
