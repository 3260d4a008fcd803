import json

import pytest

from geography.atlas import load_atlas
from geography.facts import Skill
from geography.measures import load_measures
from geography.questions import Kind, Mode, Question, make_border_question, make_question, mark

ATLAS = load_atlas()
FORMS = [(kind, mode) for kind in Kind for mode in kind.modes]


def choice(kind, code, seed=1, **options):
    return make_question(kind, code, Mode.CHOICE, seed, **options)


def test_every_skill_has_a_kind():
    assert {kind.skill for kind in Kind} == set(Skill)


@pytest.mark.parametrize(("kind", "mode"), FORMS)
def test_any_state_can_be_asked_stored_and_answered(kind, mode):
    for code in ATLAS:
        question = make_question(kind, code, mode, "seed")
        assert question == make_question(kind, code, mode, "seed")
        assert Question.from_dict(json.loads(json.dumps(question.to_dict()))) == question
        right = question.answers
        if mode is Mode.TYPED and kind not in (Kind.CAPITAL, Kind.POSTAL):
            right = ATLAS[code].name
        result = mark(question, right)
        assert result.correct
        assert all(each.correct and code in each.fact for each in result.evidence)
        for wrong in set(question.options) - set(question.answers):
            assert not mark(question, wrong).correct


@pytest.mark.parametrize("choices", [2, 4, 6])
def test_options_are_distinct_and_as_many_as_asked(choices):
    for kind in Kind:
        expected = 2 if kind.is_comparison else choices + 2 * (kind is Kind.NEIGHBORS)
        for code in ATLAS:
            question = choice(kind, code, choices=choices, confused=[code, "Chicago", "TX", "?"])
            assert len(set(question.options)) == len(question.options) == expected
            assert set(question.answers) <= set(question.options)


def test_the_right_option_is_anywhere():
    places = [choice(Kind.CAPITAL, "OH", seed).options.index("Columbus") for seed in range(200)]
    assert all(30 < places.count(place) < 70 for place in range(4))


def test_wrong_choices_are_tempting():
    around = {ATLAS[code].capital for code in ATLAS["IL"].neighbors}
    options = set(choice(Kind.CAPITAL, "IL").options)
    assert options - around == {"Springfield", "Chicago"}
    assert {"Peoria", "Chicago"} < set(choice(Kind.CAPITAL, "IL", confused=["Peoria"]).options)
    assert "OR" in choice(Kind.STATE_OF_CAPITAL, "IL", confused=["OR"]).options
    assert "SC" in choice(Kind.STATE_OF_CAPITAL, "OH").options
    assert set(choice(Kind.SILHOUETTE, "CO").options) == {"CO", "WY", "NM", "ND"}
    assert set(choice(Kind.POSTAL, "MO", choices=3).options) == {"MO", "MI", "MS"}


def test_comparisons_are_true_and_never_close():
    measures = load_measures()
    for code in ATLAS:
        for seed in range(4):
            pairs = {}
            for kind in (Kind.JOINED_FIRST, Kind.LARGER, Kind.MORE_PEOPLE):
                question = choice(kind, code, seed, confused=["SD", "ND"][: seed % 3])
                (winner,), (loser,) = question.answers, set(question.options) - {*question.answers}
                pairs[kind] = measures[winner], measures[loser]
            first, later = pairs[Kind.JOINED_FIRST]
            assert later.statehood_year - first.statehood_year >= 10
            big, small = pairs[Kind.LARGER]
            assert big.area_sq_mi >= 1.3 * small.area_sq_mi
            many, few = pairs[Kind.MORE_PEOPLE]
            assert many.population_2020 >= 1.3 * few.population_2020


def test_michigan_is_not_called_larger_for_its_lakes():
    assert "MO" not in choice(Kind.LARGER, "MI", confused=["MO"]).options


def test_a_state_met_only_in_water_is_never_offered_as_a_neighbor():
    for code, state in ATLAS.items():
        question = choice(Kind.NEIGHBORS, code, confused=state.water_neighbors)
        assert not set(question.options) & set(state.water_neighbors)
        assert set(question.answers) == set(question.options) & set(state.neighbors)


def test_picking_neighbors_shows_something_about_each_border():
    question = Question(
        Kind.NEIGHBORS, "OH", Mode.CHOICE, ("IN", "KY"), ("IN", "IL", "KY", "TN"), pick_many=True
    )
    result = mark(question, ["IN", "IL"])
    assert (result.correct, result.right_answer) == (False, "Indiana, Kentucky")
    assert {each.fact: each.correct for each in result.evidence} == {
        "border:IN-OH": True,
        "border:IL-OH": False,
        "border:KY-OH": False,
        "border:OH-TN": True,
    }


def test_a_border_question_has_one_neighbor():
    question = make_border_question("OH", "KY", 1, confused=["IN", "IA"])
    assert set(question.options) & set(ATLAS["OH"].neighbors) == {"KY"}
    evidence = mark(question, "IA").evidence
    assert {e.fact: e.correct for e in evidence} == {"border:KY-OH": False, "border:IA-OH": False}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: choice(Kind.CAPITAL, "XX"), "postal code"),
        (lambda: choice(Kind.CAPITAL, "OH", choices=1), "2 to 6"),
        (lambda: make_question(Kind.LARGER, "OH", Mode.TYPED, 1), "typed mode"),
        (lambda: make_border_question("OH", "IA", 1), "does not touch"),
        (lambda: mark(choice(Kind.CAPITAL, "OH"), "Paris"), "not on offer"),
        (lambda: mark(choice(Kind.POSTAL, "OH"), ["OH", "OK"]), "one answer"),
        (lambda: Question.from_dict({"format": 2}), "format 2"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_ticking_nothing_is_right_about_no_state():
    question = make_question(Kind.NEIGHBORS, "OH", Mode.CHOICE, "seed")
    evidence = mark(question, []).evidence
    assert [each.correct for each in evidence] == [False] * len(question.answers)
