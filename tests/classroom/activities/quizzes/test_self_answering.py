from classroom.activities.quizzes.composing import compose
from geography.questions import Kind, Mode


def test_a_capital_that_names_its_state_is_asked_the_other_way_round():
    reverse = next(k for k in Kind if k.skill == "capital" and k is not Kind.CAPITAL)
    questions = compose(["OK", "IN", "OH"], [reverse], [Mode.CHOICE], 3, "seed")
    kinds = {question.code: question.kind for question in questions}
    assert kinds == {"OK": Kind.CAPITAL, "IN": Kind.CAPITAL, "OH": reverse}
