"""Stored values as a parent can read them: words for JSON, and dates for counts of seconds."""

import json
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime
from typing import Any

from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from classroom.activities.cards.tables.boards.registry import BOARDS
from classroom.activities.cards.tables.models import StoredMove, Table
from classroom.activities.practice.models import Drill
from classroom.activities.quizzes import wording
from classroom.activities.quizzes.models import Answer, Attempt
from classroom.learning.estimates import AskedAbout
from classroom.learning.models import Learner, Memory, Observation
from classroom.learning.recall.state import Form, Trace
from classroom.learning.wording import skill_title, truth_of
from classroom.pages.reports.wording import answer_given, right_fact
from geography.atlas import load_atlas
from geography.questions import Question


def moment(seconds: float) -> datetime | None:
    """The learner model writes 0 for never."""
    return datetime.fromtimestamp(seconds, UTC) if seconds else None


def day(ordinal: int) -> date | None:
    return date.fromordinal(ordinal) if ordinal else None


def game(table: Table) -> str:
    return str(BOARDS[table.game].title)


def fact(row: Observation) -> str:
    return truth_of(row.fact) if row.is_extra else right_fact(row)


def given(row: Observation) -> str:
    return "" if row.is_extra else answer_given(row)


def mark(row: Observation) -> str:
    return _("Part of a question about neighbors") if row.is_extra else str(row.verdict.label)


def question(answer: Answer) -> str:
    return wording.prompt(_question(answer))


def response(answer: Answer) -> str:
    return wording.given(_question(answer), answer.response) or _("I don’t know")


def _question(answer: Answer) -> Question:
    return Question.from_dict(answer.attempt.quiz.questions[answer.number - 1])


def paper(attempt: Attempt) -> str:
    """In the child's order, and without the answers: the quiz may still be open."""
    prompts = (wording.prompt(Question.from_dict(stored)) for _number, stored in attempt.paper)
    return " ".join(f"({place}) {prompt}" for place, prompt in enumerate(prompts, 1))


def open_question(drill: Drill) -> str:
    return wording.prompt(drill.question) if drill.stored_question else ""


def move(stored: StoredMove) -> str:
    details = {name: value for name, value in stored.data.items() if name != "kind"}
    kind = str(capfirst(stored.data["kind"].replace("-", " ")))
    return f"{kind}: {_named(details)}" if details else kind


def trace(memory: Memory) -> str:
    return _named(Trace(*json.loads(memory.trace))._asdict())


def mistakes(stored: Sequence[Sequence[Any]] | None) -> str:
    text = _("%(answer)s (strength %(strength)d)")
    return ", ".join(text % {"answer": _place(name), "strength": n} for name, n in stored or ())


def forms(learner: Learner) -> str:
    by_skill = learner.forms.items()
    return " ".join(f"{skill_title(key)}: {_named(Form(*row)._asdict())}." for key, row in by_skill)


def borders(learner: Learner) -> str:
    sentences = []
    for code, row in learner.borders.items():
        asked = AskedAbout(*row)
        details = asked._asdict() | {"mistakes": mistakes(asked.mistakes) or _("none")}
        sentences.append(f"{_place(code)}: {_named(details)}.")
    return " ".join(sentences)


def _place(answer: str) -> str:
    state = load_atlas().get(answer)
    return state.name if state else answer


def _named(values: Mapping[str, Any]) -> str:
    """Such as "card OH, top word Ohio"."""
    return ", ".join(f"{name.replace('_', ' ')} {_value(name, v)}" for name, v in values.items())


def _value(name: str, value: Any) -> str:
    if name.endswith("_at"):
        at = moment(value)
        return f"{timezone.localtime(at):%Y-%m-%d %H:%M}" if at else _("never")
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return f"{round(value, 2):g}" if isinstance(value, float) else str(value)


def glossary() -> list[tuple[str, str]]:
    return [
        (_("Times"), _("They are in the school’s time zone. An empty one means never.")),
        (_("ID"), _("A number that links rows of different sheets. It says nothing of the child.")),
        (
            _("Answers"),
            _("Every answer, in games, practice and quizzes. See the last two columns."),
        ),
        (_("Games"), _("The seats that the child held last. Game results has what they earned.")),
        (_("Hinted"), _("The answer was on the screen, so it does not count as right or wrong.")),
        (_("Choices"), _("How many answers were on offer. 0 means that the child typed theirs.")),
        (
            _("Estimates"),
            _("Worked out from the answers, to choose questions. They are not grades."),
        ),
        (_("Level"), _("How well the child had shown that they know a fact, from 0 to 1.")),
        (_("Fades day"), _("When the fact stops counting as known, unless it is practiced.")),
        (_("Due at"), _("When the fact is next worth asking.")),
        (_("Evidence, Misses"), _("Counts of answers, in which a possible guess counts for less.")),
        (_("Stability, Trace, Forms"), _("Working figures, for how soon a fact may be forgotten.")),
        (_("Confused with"), _("Wrong answers not yet put right. Strength 1 may be a guess.")),
    ]
