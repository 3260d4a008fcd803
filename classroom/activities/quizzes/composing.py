"""Choosing a quiz's questions, and dealing each child their own copy."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import product

from geography.questions import Kind, Mode, Question, make_question
from geography.questions.kinds import answers_itself
from geography.questions.tempting import shuffled

# Prefer the modes that fewer kinds allow, since many kinds can be asked only by multiple choice.
RAREST_FIRST = (Mode.MAP, Mode.TYPED, Mode.CHOICE)


def compose(
    states: Sequence[str],
    kinds: Sequence[Kind],
    modes: Collection[Mode],
    length: int,
    seed: str,
    among: Sequence[str] = (),
) -> list[Question]:
    """Up to `length` questions, spread evenly over the states, the kinds and the modes.

    No fact is asked twice, because one question would give away the other's answer. A kind that
    allows none of `modes` is asked in its most natural one. Wrong options come from `among`.
    """
    by_name = {f"{kind}/{code}": (kind, code) for kind, code in product(kinds, states)}
    left = [by_name[name] for name in shuffled(by_name, seed)]
    uses: Counter[str] = Counter()
    questions: list[Question] = []
    while left and len(questions) < length:
        # Among the kinds asked least often, prefer one that allows a mode not yet used.
        unused = {mode for mode in modes if not uses[mode]}
        turn = {kind: (uses[kind], -len(unused.intersection(kind.modes))) for kind in kinds}
        kind, code = min(left, key=lambda pair: (turn[pair[0]], uses[pair[1]]))
        left = [pair for pair in left if (pair[0].skill, pair[1]) != (kind.skill, code)]
        kind = Kind.CAPITAL if answers_itself(kind, code) else kind
        allowed = [mode for mode in kind.modes if mode in modes] or kind.modes[:1]
        # Prefer a mode not yet used at all, and then the one used least for this kind.
        mode = min(
            sorted(allowed, key=RAREST_FIRST.index),
            key=lambda mode: (mode not in unused, uses[f"{kind}/{mode}"], uses[mode]),
        )
        question = make_question(kind, code, mode, seed, among=among)
        if not any(_same_comparison(question, asked) for asked in questions):
            questions.append(question)
            uses.update([kind, code, mode, f"{kind}/{mode}"])
    return questions


def with_own_mistakes(
    question: Question, confused: Sequence[str], seed: str, among: Sequence[str] = ()
) -> Question:
    """Offer the child's earlier wrong answers as options.

    Comparisons and "pick all" questions are left alone: other options would make another question.
    """
    if not confused or not has_distractors(question):
        return question
    return make_question(question.kind, question.code, question.mode, seed, confused, among=among)


def has_distractors(question: Question) -> bool:
    return question.mode is Mode.CHOICE and not (question.pick_many or question.kind.is_comparison)


def shuffle(questions: dict[int, Question], seed: str) -> list[tuple[int, Question]]:
    """Questions with their numbers, in a new order and with their options in a new order."""
    dealt = []
    for number in map(int, shuffled(map(str, questions), seed)):
        options = shuffled(questions[number].options, f"{seed}/{number}")
        dealt.append((number, replace(questions[number], options=tuple(options))))
    return dealt


def _same_comparison(one: Question, other: Question) -> bool:
    same_kind = one.kind.is_comparison and one.kind is other.kind
    return same_kind and set(one.options) == set(other.options)
