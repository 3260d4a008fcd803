import pytest

from games.engine.events import PrivateEvent
from games.engine.moves import Bell
from games.engine.protocol import Ending
from games.rules.match_em import Matched, Pair, Play, WildPair, Word
from games.rules.pile import CardsTurned
from tests.games.tables import (
    ATLAS,
    WILD,
    cards,
    events,
    ids,
    play,
    play_out,
    refusal,
    rig,
    score,
    start,
)


def table(*hands, pile="ME OH/Austin", options=None, **fields):
    return rig(start("match-em", **options or {}), *hands, pile=cards(pile), **fields)


@pytest.mark.parametrize(
    ("hand", "move", "numbers", "points"),
    [
        ("OR", Pair("OR", "state", "state"), [9, 34, 39], 82),
        ("NV/Olympia", Pair("NV", "guest", "state"), [46, 34, 39], 119),
        (WILD, WildPair(WILD, "guest"), [25, 6, 38], 69),
    ],
)
def test_the_worked_examples(hand, move, numbers, points):
    match = table(hand).play(move)
    [matched] = events(match, Matched)
    assert [term.number for term in matched.tally.terms] == numbers
    assert score(match) == points


@pytest.mark.parametrize(
    ("word", "top_word", "points"),
    [
        ("state", "state", 1 + 30 + 39),
        ("state", "guest", 1 + 21 + 38),
        ("guest", "state", 50 + 30 + 39),
        ("guest", "guest", 50 + 21 + 38),
    ],
)
def test_one_pair_is_chosen_and_each_word_sets_its_own_color(word, top_word, points):
    match = table("AK/Albany", pile="ME AL/Austin")
    assert score(match.play(Pair("AK", word, top_word))) == points


def test_only_the_first_letter_of_a_name_counts():
    match = table("NY/Concord MA/Albany", pile="NM/Carson")
    assert match.rules.legal_moves(match.view(0)) == [
        Play("NY"),
        Pair("NY", "state", "state"),
        Pair("NY", "guest", "guest"),
        Play("MA"),
    ]


def test_a_wild_matches_either_word_and_counts_25_in_the_pile():
    match = table(WILD, pile="capitol OH/Austin")
    assert [score(match.play(WildPair(WILD, word))) for word in Word] == [25 + 34 + 25, 25 + 6 + 25]


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (Pair("OR", "state", "guest"), "initials-differ"),
        (Pair("OR", "guest", "state"), "initials-differ"),
        (Pair("OR", "blue", "state"), "unknown-word"),
        (WildPair(WILD, ""), "unknown-word"),
        (WildPair("OR", "state"), "not-a-wild"),
        (Pair(WILD, "state", "state"), "not-a-state-card"),
        (Pair("OK", "state", "state"), "not-in-hand"),
    ],
)
def test_what_is_handed_back(move, code):
    assert refusal(table(f"OR {WILD}"), move) == code


def test_a_plain_play_never_captures_and_a_plain_wild_slides_underneath():
    match = play(table("OR", WILD), Play("OR"), Play(WILD))
    assert ids(match.view(None).pile) == f"{WILD} ME OH OR"
    assert match.view(None).scores == (0, 0)


def test_a_new_pile_is_turned_before_the_refill():
    match = table("OR", draw="capitol VT NH").play(Pair("OR", "state", "state"))
    assert ids(events(match, CardsTurned)[0].cards) == "capitol VT"
    assert (ids(match.view(0).hand), match.to_act) == ("NH", 1)


def test_with_no_top_card_a_player_just_lays_one():
    match = table("OR TX", f"OK {WILD}", draw="").play(Pair("OR", "state", "state"))
    assert match.rules.legal_moves(match.view(1)) == [Play("OK"), Play(WILD)]
    assert refusal(match, WildPair(WILD, "state")) == "no-top-card"


def test_a_tally_stays_until_its_seat_plays_again():
    match = play(table("OR TX"), Pair("OR", "state", "state"), Play("FL"))
    assert [(tally.seat, tally.points) for tally in match.view(1).tallies] == [(0, 82)]
    assert match.play(Play("TX")).view(1).tallies == ()


def test_todays_population_changes_the_red_numbers():
    match = start("match-em", todays_population=True)
    match = next(m for m in play_out(match) if _reds(m))
    assert [t.number for t in _reds(match)] == [
        ATLAS[term.state].population_rank_2020 for term in _reds(match)
    ]


def _reds(match):
    terms = [term for matched in events(match, Matched) for term in matched.tally.terms]
    changed = (
        code for code, s in ATLAS.items() if s.population_rank_1975 != s.population_rank_2020
    )
    codes = set(changed)
    return [term for term in terms if term.beside is Word.GUEST and term.state in codes]


def test_the_target_and_the_bell_end_the_game():
    move = Pair("OR", "state", "state")
    assert table("OR", options={"target": 82}).play(move).outcome.ending is Ending.TARGET
    outcome = play(table("OR"), Bell(), move).outcome
    assert (outcome.ending, outcome.scores) == (Ending.BELL, (82, 0))


def test_nothing_is_evidence():
    matches = play_out(start("match-em", target=400), blunders=0.5)
    assert not [event for match in matches for event in events(match, PrivateEvent)]
