from classroom.activities.cards.printing.decks import Piece, Sheet, guest_ring, state_cards
from geography.atlas import load_atlas


def test_the_guests_form_one_ring_of_fifty():
    visited = ["OH"]
    while (following := guest_ring()[visited[-1]]) != "OH":
        visited.append(following)
    assert sorted(visited) == sorted(load_atlas())


def test_no_card_shows_its_own_capital_or_a_neighbors():
    atlas = load_atlas()
    for code, card in state_cards().items():
        near = (code, *atlas[code].neighbors, *atlas[code].water_neighbors)
        assert card.guest not in {atlas[other].capital for other in near}


def test_a_reprinted_card_fits_a_deck_printed_earlier():
    guests = [state_cards()[code].guest for code in ("AL", "OH", "WY")]
    assert guests == ["Concord", "Montgomery", "Santa Fe"]


def test_backs_mirror_each_row_even_a_short_one():
    state, usa, wind, marker = map(Piece, ("state", "usa", "wind", "marker"))
    backs = list(Sheet([state, usa, wind, marker]).backs)
    assert backs == [wind, usa, state, None, None, marker, None, None, None]
