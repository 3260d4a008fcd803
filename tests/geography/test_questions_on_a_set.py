import pytest

from geography.atlas import load_atlas
from geography.measures import clearly_beats
from geography.questions import Kind, Mode, make_border_question, make_question, mark
from geography.sets import REGION_KEYS, built_in_sets

ATLAS = load_atlas()
NORTHEAST, SOUTHWEST = (built_in_sets()[key].states for key in ("northeast", "southwest"))
SETS = [built_in_sets()[key].states for key in REGION_KEYS]
SETS += [("OH",), ("AK", "HI"), ("ME", "NH", "TX"), ("FL", "ME", "OH", "WA")]
ASKED = [(states, code) for states in SETS for code in states]
ONE_OF_FOUR = [k for k in Kind if not k.is_comparison and k is not Kind.NEIGHBORS]


@pytest.mark.parametrize("kind", ONE_OF_FOUR)
def test_the_options_come_from_the_set_as_far_as_it_goes(kind):
    for states, code in ASKED:
        question = make_question(kind, code, Mode.CHOICE, 1, ["Chicago", "CA", "GA"], among=states)
        names = {ATLAS[c].capital for c in states} if kind is Kind.CAPITAL else set(states)
        assert len(set(question.options)) == 4
        assert len(names & set(question.options)) == min(4, len(states))
        assert mark(question, question.answers).correct


def test_an_earlier_mistake_within_the_set_comes_back():
    confused = ["Chicago", "Austin", "Boise", "Dover"]
    question = make_question(Kind.CAPITAL, "ME", Mode.CHOICE, 1, confused, among=NORTHEAST)
    assert "Dover" in question.options


@pytest.mark.parametrize("kind", Kind)
def test_all_fifty_or_a_set_without_the_state_changes_nothing(kind):
    for mode in kind.modes:
        plain = make_question(kind, "IL", mode, 1)
        assert make_question(kind, "IL", mode, 1, among=ATLAS) == plain
        assert make_question(kind, "IL", mode, 1, among=NORTHEAST) == plain


@pytest.mark.parametrize("kind", [kind for kind in Kind if kind.is_comparison])
def test_a_rival_is_from_the_set_unless_that_would_be_too_close_to_call(kind):
    def fair(one, other):
        return clearly_beats(kind.skill, one, other) or clearly_beats(kind.skill, other, one)

    for states, code in ASKED:
        question = make_question(kind, code, Mode.CHOICE, 1, among=states)
        (rival,) = set(question.options) - {code}
        assert fair(code, rival)
        assert (rival in states) == any(fair(code, other) for other in states)


def test_picking_neighbors_stays_true_on_any_set():
    for states, code in ASKED:
        question = make_question(Kind.NEIGHBORS, code, Mode.CHOICE, 1, among=states)
        assert len(set(question.options)) == 6
        assert set(question.answers) == set(question.options) & set(ATLAS[code].neighbors)
        assert bool(question.answers) == bool(ATLAS[code].neighbors)


def test_picking_neighbors_keeps_to_a_large_set_and_mixes_a_small_one():
    for seed in range(10):
        maryland = make_question(Kind.NEIGHBORS, "MD", Mode.CHOICE, seed, among=NORTHEAST)
        assert set(maryland.options) <= set(NORTHEAST)
        arizona = make_question(Kind.NEIGHBORS, "AZ", Mode.CHOICE, seed, among=SOUTHWEST)
        wrong = set(arizona.options) - set(arizona.answers)
        assert {code in SOUTHWEST for code in wrong} == {True, False}


def test_a_borders_wrong_options_are_as_familiar_as_its_answer():
    assert set(make_border_question("MD", "PA", 1, among=NORTHEAST).options) <= set(NORTHEAST)
    assert set(make_border_question("MD", "VA", 1, among=NORTHEAST).options).isdisjoint(NORTHEAST)
    assert len(set(make_border_question("NM", "TX", 1, among=SOUTHWEST).options)) == 4
