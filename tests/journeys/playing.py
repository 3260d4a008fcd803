"""One move of each game, chosen from what is on the screen by a child who knows the facts."""

import json
import time
from itertools import permutations, product

from geography.atlas import load_atlas
from geography.lexicon import load_lexicon
from tests.journeys import playing_hi_number, playing_made_in_usa, playing_match_em

ATLAS = load_atlas()
CAPITALS = {state.name: state.capital for state in ATLAS.values()}


def by_keyboard(control):
    for _ in range(80):
        if control.evaluate("control => control === document.activeElement"):
            return control.page.keyboard.press("Enter")
        control.page.keyboard.press("Tab")
    raise AssertionError("Tab never reached the control.")


def make_move(page, game, press=lambda control: control.click()):
    """Returns once the move has come back through the stream."""
    seen = page.locator("#turn").get_attribute("data-seen")
    MOVES[game](page, press)
    page.locator(f"#turn[data-seen='{seen}']").wait_for(state="detached")


def play_to_the_end(children, game, each_move=lambda child: None, seconds=240):
    deadline = time.monotonic() + seconds
    while not all(child.has_finished for child in children):
        assert time.monotonic() < deadline, "The game did not end."
        mover = next((child for child in children if child.has_turn), None)
        if mover:
            each_move(mover)
            make_move(mover.page, game)
        else:
            children[0].page.wait_for_timeout(30)


def _data(page, selector, name):
    return page.locator(selector).evaluate_all(f"all => all.map(e => e.dataset.{name})")


def _pick(page, card, press):
    button = page.locator(f"[data-card='{card}']")
    if button.get_attribute("aria-pressed") != "true":
        press(button)


def _capitals(page, press):
    if page.locator("[data-autofocus]").count():
        state = page.locator(".choice__question strong").inner_text()
        return press(page.get_by_role("button", name=CAPITALS[state], exact=True))
    claims = page.locator("[data-move*='\"claim\"']").evaluate_all(
        "all => all.map(b => [b.dataset.move, ...[...b.querySelectorAll('strong')]"
        ".map(s => s.textContent)])"
    )
    true = [move for move, city, state in claims if CAPITALS[state] == city]
    move = true[0] if true else _data(page, "[data-move*='\"play\"']", "move")[0]
    _pick(page, json.loads(move)["card"], press)
    return press(page.locator(f"[data-move='{move}']"))


def _neighbors(page, press):
    laid = set(_data(page, "#pieces .piece", "state"))
    hand = _data(page, "[data-card]", "card")
    for card in hand:
        if card[:2] in ATLAS:
            fits = [(None, code) for code in ATLAS[card[:2]].neighbors if code in laid]
        else:
            fits = [(n, code) for code in laid for n in ATLAS[code].neighbors if n not in laid]
        if fits:
            stands_for, beside = fits[0]
            _pick(page, card, press)
            if stands_for:
                page.locator("#wild-state").select_option(stands_for)
            if press is by_keyboard:
                page.locator("#beside").select_option(beside)
            else:
                press(page.locator(f"#label-{beside} text").first)
            return press(page.locator("#lay"))
    if page.locator("#stop").count():
        return press(page.locator("#stop"))
    _pick(page, hand[0], press)
    return press(page.locator(f"#set-down-{hand[0]}"))


def _americana(page, press):
    hand = {
        card: _data(page, f"[data-letters-of='{card}'] button", "letter")
        for card in _data(page, "[data-letters-of]", "lettersOf")
    }
    words = page.locator(".words button").evaluate_all(
        "all => all.map(w => [w.id, [...w.querySelectorAll('.tile')]"
        ".map(t => t.firstChild.data).join('')])"
    )
    first = next(iter(hand))
    row, cards, letters = _finishing_play(words, hand) or (
        "word-new",
        [first],
        hand[first][0] or "M",
    )
    press(page.locator(f"#{row}"))
    for card, letter in zip(cards, letters, strict=True):
        holder = page.locator(f"[data-letters-of='{card}']")
        if hand[card] == [""]:
            press(holder.get_by_role("button"))
            press(page.locator(f"#alphabet [value='{letter}']"))
        else:
            press(holder.locator(f"[data-letter='{letter}']").first)
    press(page.locator("#spell"))


def _finishing_play(words, hand):
    for (row, stem), length in product(words, range(1, len(hand) + 1)):
        endings = [word.letters[len(stem) :] for word in load_lexicon().completions(stem)]
        for ending in (ending for ending in endings if len(ending) == length):
            for cards in permutations(hand, length):
                pairs = zip(cards, ending, strict=True)
                if all(hand[card] == [""] or letter in hand[card] for card, letter in pairs):
                    return row, cards, ending
    return None


MOVES = {
    "capitals": _capitals,
    "neighbors": _neighbors,
    "match-em": playing_match_em.move,
    "hi-number": playing_hi_number.move,
    "americana": _americana,
    "made-in-the-usa": playing_made_in_usa.move,
}
