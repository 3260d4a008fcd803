"""Questions about the states: made from a seed, stored as JSON and marked, with no side effects.

question = make_question(Kind.CAPITAL, "CA", Mode.TYPED, seed="quiz-7")
stored = question.to_dict()
result = mark(Question.from_dict(stored), "Sacremento")  # correct, and a near miss
"""

from geography.questions.kinds import Kind, Mode, Question
from geography.questions.making import make_border_question, make_question
from geography.questions.marking import Evidence, Mark, Response, label_of, mark

__all__ = [
    "Evidence",
    "Kind",
    "Mark",
    "Mode",
    "Question",
    "Response",
    "label_of",
    "make_border_question",
    "make_question",
    "mark",
]
