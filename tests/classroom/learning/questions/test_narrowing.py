from collections import Counter

import pytest

from classroom.learning.questions.narrowing import narrowed
from geography.atlas import load_atlas
from geography.questions import Kind, Mode, make_question, mark


@pytest.mark.parametrize(("kind", "mode"), [(k, mode) for k in Kind for mode in k.modes])
def test_every_question_keeps_its_fact_and_a_right_and_a_wrong_answer(kind, mode):
    for code in load_atlas():
        full = make_question(kind, code, mode, "tests")
        few = narrowed(full, code)
        assert narrowed(few, "again") == few
        if mode is Mode.TYPED:
            assert few == full
            continue
        assert (few.kind, few.code, few.mode) == (kind, code, Mode.CHOICE)
        assert len(few.options) == (3 if full.pick_many else 2)
        assert set(few.answers) == set(full.answers) & set(few.options) != set(few.options)
        assert bool(few.answers) == bool(full.answers)
        result = mark(few, few.answers)
        assert result.correct
        assert {evidence.choices for evidence in result.evidence} == {2}


@pytest.mark.parametrize("mode", [Mode.CHOICE, Mode.MAP])
def test_the_place_of_the_right_answer_tells_nothing(mode):
    questions = (
        narrowed(make_question(Kind.LOCATION, code, mode, seed), f"{seed}")
        for code in load_atlas()
        for seed in range(8)
    )
    places = Counter(question.options.index(question.answers[0]) for question in questions)
    assert min(places[0], places[1]) > 160
