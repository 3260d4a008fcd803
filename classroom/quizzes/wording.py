"""Questions and answers as a teacher reads them, without the picture or the choices."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from classroom.asking.wording import prompt_of
from geography.atlas import load_atlas
from geography.questions import Mode, Question, label_of


def prompt(question: Question) -> str:
    if not (question.kind.is_comparison or question.pick_many):
        return prompt_of(question)
    names = sorted(load_atlas()[code].name for code in question.options)
    return f"{prompt_of(question)} ({', '.join(names)})"


def key(question: Question) -> str:
    return _names(question, question.answers)


def given(question: Question, response: Sequence[str]) -> str:
    """Empty for "I don't know"."""
    return "".join(response) if question.mode is Mode.TYPED else _names(question, response)


def _names(question: Question, options: Sequence[str]) -> str:
    if question.pick_many and not options:
        return _("None of these")
    return ", ".join(sorted(label_of(question, option) for option in options))
