from collections import Counter

import pytest

from classroom.activities.quizzes.composing import compose
from geography.atlas import load_atlas
from geography.questions import Kind, Mode

STATES = list(load_atlas())


@pytest.mark.parametrize("seed", "abc")
def test_questions_spread_over_kinds_and_states(seed):
    questions = compose(STATES[:18], list(Kind), list(Mode), 18, seed)
    assert set(Counter(question.kind for question in questions).values()) == {2}
    assert len({question.code for question in questions}) == 18


@pytest.mark.parametrize("seed", "abc")
def test_no_question_gives_away_another(seed):
    capitals = compose(["OH", "IN"], [Kind.CAPITAL, Kind.STATE_OF_CAPITAL], [Mode.CHOICE], 9, seed)
    assert sorted(question.code for question in capitals) == ["IN", "OH"]
    pairs = [frozenset(q.options) for q in compose(STATES, [Kind.LARGER], [Mode.CHOICE], 50, seed)]
    assert len(pairs) == len(set(pairs)) > 40


def test_a_kind_is_asked_as_chosen_where_it_allows():
    kinds = [Kind.CAPITAL, Kind.LOCATION, Kind.NEIGHBORS]
    questions = compose(STATES, kinds, [Mode.TYPED, Mode.MAP], 12, "a")
    assert {(question.kind, question.mode) for question in questions} == {
        (Kind.CAPITAL, Mode.TYPED),
        (Kind.LOCATION, Mode.TYPED),
        (Kind.LOCATION, Mode.MAP),
        (Kind.NEIGHBORS, Mode.CHOICE),
    }


@pytest.mark.parametrize("length", [3, 5, 10])
def test_every_way_of_answering_that_was_ticked_is_used(length):
    for seed in range(15):
        questions = compose(STATES, list(Kind), list(Mode), length, str(seed))
        assert {question.mode for question in questions} == set(Mode)
