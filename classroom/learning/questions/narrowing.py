"""The "Fewer choices" accommodation: the same question, with some options removed."""

from collections.abc import Collection
from dataclasses import replace

from geography.atlas import load_atlas
from geography.questions import Mode, Question, make_question
from geography.questions.tempting import shuffled

CHOICES = 2
BOXES = 3


def narrowed(question: Question, seed: str, among: Collection[str] = ()) -> Question:
    """A map becomes a choice of two states. A typed or already narrow question is unchanged.

    The wrong options that stay are from `among`, the set being studied, where there are any.
    Store the result, because the answer's mark and weight depend on the options that are left.
    """
    if question.mode is Mode.MAP:
        return make_question(
            question.kind, question.code, Mode.CHOICE, seed, choices=CHOICES, among=among
        )
    count = BOXES if question.pick_many else CHOICES
    if len(question.options) <= count:
        return question
    drawn = shuffled(question.options, f"{seed}/narrowed")
    right = [option for option in drawn if option in question.answers]
    wrong = [option for option in drawn if option not in question.answers]
    if question.code in among:
        familiar = {*among, *(load_atlas()[code].capital for code in among)}
        wrong.sort(key=lambda option: option not in familiar)
    kept = list(dict.fromkeys([*right[:1], *wrong[:1], *drawn]))[:count]
    return replace(
        question,
        options=tuple(option for option in question.options if option in kept),
        answers=tuple(answer for answer in question.answers if answer in kept),
    )
