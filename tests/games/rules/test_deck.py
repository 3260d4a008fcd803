import re
from collections import Counter

import pytest

from games.registry import GAMES
from games.rules.deck import WILDS, shuffled_deck
from tests.games.tables import ATLAS

NEW_ENGLAND = ("CT", "MA", "ME", "NH", "RI", "VT")
STATE_OF = {state.capital: code for code, state in ATLAS.items()}


def deck(deal=1, seed="test", **options):
    return shuffled_deck(GAMES["capitals"].new_setup(2, seed, options), deal)


def guests(cards):
    return {card.state: STATE_OF[card.guest] for card in cards if not card.wild}


def test_fifty_states_and_six_wilds_worth_25_in_every_color():
    assert sorted(card.state for card in deck() if card.state) == sorted(ATLAS)
    assert len({card.wild for card in deck() if card.wild}) == 6
    assert {(card.blue, card.black, card.red) for card in WILDS} == {(25, 25, 25)}


def test_todays_population_changes_only_the_red_number():
    def ohio(**options):
        card = next(card for card in deck(**options) if card.id == "OH")
        return card.blue, card.black, card.red

    assert ohio() == (17, 34, 6)
    assert ohio(todays_population=True) == (17, 34, 7)


@pytest.mark.parametrize("focus", [(), NEW_ENGLAND])
@pytest.mark.parametrize("deal", range(1, 6))
def test_guests_form_one_ring(focus, deal):
    following = guests(deck(deal, focus=focus))
    ring = ["ME"]
    while following[ring[-1]] != "ME":
        ring.append(following[ring[-1]])
    assert sorted(ring) == sorted(focus or ATLAS)


def test_each_deal_and_seed_has_its_own_guests_and_order():
    assert deck() == deck()
    for other in (deck(deal=2), deck(seed="other")):
        assert guests(other) != guests(deck())
        assert [card.id for card in other] != [card.id for card in deck()]


@pytest.mark.parametrize(("states", "copies"), [(6, 8), (13, 3), (25, 2), (26, 1)])
def test_focus_holds_as_many_full_copies_as_fit_and_copies_share_a_guest(states, copies):
    focus = tuple(ATLAS)[:states]
    cards = deck(focus=focus)
    assert Counter(card.state for card in cards) == {"": 6, **dict.fromkeys(focus, copies)}
    assert len({(card.state, card.guest) for card in cards if card.state}) == states


def test_ids_are_unique_safe_and_the_same_in_every_deal():
    first, second = ({card.id for card in deck(deal, focus=NEW_ENGLAND)} for deal in (1, 2))
    assert first == second
    assert len(first) == 54
    assert all(re.fullmatch(r"[A-Za-z][\w-]*", card_id) for card_id in first)
