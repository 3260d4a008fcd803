import pytest

from games.rules.made_in_usa.events import WindTurned
from games.rules.made_in_usa.grid import Glory
from games.rules.made_in_usa.moves import Draw, Lay, LayWild, Stop
from tests.games.rules.made_in_usa.tables import card, cards, grid_of, hand, lay, table, wild
from tests.games.tables import events, refusal

ALL_STARS = "7* 8* 9* 10* J* Q* K* 6* 5* 4* 3* 2*"


def spaces(grid, spec):
    return [(space.column, space.row) for space in grid.spaces_for(card(spec))]


@pytest.mark.parametrize(
    ("laid", "spec", "expected"),
    [
        ("7*", "8*", [(0, 8)]),
        ("7*", "9*", []),
        ("7*", "7b", [(-1, 7), (1, 7)]),
        ("7*", "8b", []),
        # Diagonal to the 7 of Bells is not enough, and beside the 9 of Stars is.
        ("7* 7b", "8*", [(0, 8)]),
        ("7* 8* 8b 9b 10b", "10*", [(0, 10)]),
        ("7* 8* 8b 9b", "10*", []),
        # A new suit needs its rank in an edge column.
        ("7* 7b 8b", "8e", [(2, 8)]),
        ("7* 7b 7e 8b", "8s", []),
        # The columns do not wrap.
        ("7* 7b 7e 7s 8* 9*", "9s", []),
        (ALL_STARS, "A*", [(0, 1), (0, 14)]),
        (f"{ALL_STARS} 2b A*", "Ab", [(1, 14)]),
        (f"{ALL_STARS} 2b 2e A*", "Ae", []),
    ],
)
def test_where_a_card_fits(laid, spec, expected):
    assert spaces(grid_of(laid), spec) == expected


def test_the_first_ace_may_go_low_and_fixes_the_row():
    match = table("A* Ab 9e", grid=f"{ALL_STARS} Kb").play(Lay("stars-1", 0, 1))
    assert spaces(match.state.grid, "Ab") == [(1, 1)]
    assert refusal(match, Lay("bells-1", 1, 14)) == "does-not-fit"


def test_a_wild_fixes_a_column_and_the_ace_row():
    match = wild(table("wild-1 wild-2 9e", grid=ALL_STARS), -1, 7, "bells")
    assert spaces(match.state.grid, "8b") == [(-1, 8)]
    assert refusal(match, LayWild("wild-2", -1, 8, "eagles")) == "does-not-fit"
    assert refusal(match, LayWild("wild-2", 1, 8, "bells")) == "does-not-fit"
    match = wild(match, 0, 14, "stars", "wild-2")
    assert spaces(match.state.grid, "A*") == [(0, 14)]


def test_the_real_card_takes_the_wild_which_is_usable_at_once():
    match = wild(table("wild-1 9e", "8*"), 0, 8, "stars").play(Stop())
    match = lay(match, "8*")
    assert (hand(match, 1), match.state.deal) == (cards("wild-1"), 1)
    assert refusal(match, Draw()) == "not-now"
    assert refusal(match, LayWild("wild-1", 0, 8, "stars")) == "does-not-fit"
    assert wild(match, 0, 9, "stars").view(None).scores == (5, 0)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (Lay("stars-6", 0, 6), "not-in-hand"),
        (Lay("stars-8", 0, 6), "does-not-fit"),
        (Lay("wild-1", 0, 8), "wrong-card"),
        (LayWild("stars-8", 0, 8, "stars"), "wrong-card"),
        (LayWild("wild-1", 1, 7, "clubs"), "does-not-fit"),
        (Stop(), "not-now"),
    ],
)
def test_refusals(move, code):
    assert refusal(table("8* wild-1"), move) == code


def test_example_1_on_the_line_owes_nothing():
    match = lay(table("8* 9* 2b"), "8* 9*").play(Stop())
    assert not events(match, WindTurned)
    assert match.view(None).glory == Glory(column=0)


def test_example_1_off_the_line_owes_a_card_and_moves_old_glory():
    match = lay(table("8* 8b 2b"), "8* 8b")
    assert (match.view(None).glory, match.view(None).owes_wind) == (Glory(column=0), True)
    match = match.play(Stop())
    assert len(events(match, WindTurned)) == 1
    assert match.view(None).glory == Glory(row=8)


def test_any_number_of_cards_off_the_line_cost_one_card():
    match = lay(table("7b 8b 8* 2b"), "7b 8b 8*").play(Stop())
    assert len(events(match, WindTurned)) == 1


def test_a_row_is_a_line_too():
    match = lay(table("7b 7e 2b", glory=Glory(row=7)), "7b 7e").play(Stop())
    assert not events(match, WindTurned)


@pytest.mark.parametrize(
    ("laid", "spec", "glory"),
    [
        ("7* 7b 8b 9b", "9*", Glory(column=0)),
        ("7* 8* 8b", "7b", Glory(row=7)),
        ("7* 8* 9* 7b", "9b", Glory(row=9)),
        ("7* 7b", "8b", Glory(column=1)),
        ("7* 8* 7b", "8b", Glory(column=1)),
    ],
)
def test_where_old_glory_goes(laid, spec, glory):
    match = table(f"{spec} 2b", grid=laid, glory=Glory(row=2))
    assert lay(match, spec).play(Stop()).view(None).glory == glory
