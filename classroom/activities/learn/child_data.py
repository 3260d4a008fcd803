"""What Learn holds on a child, which is their latest round."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.activities.learn.models import CurrentRound
from classroom.activities.learn.rounds.state import Turn
from classroom.learning.questions.wording import kind_title
from classroom.people.holdings import BY_STUDENT, Holding, Holdings
from classroom.people.rosters.models import Student
from geography.atlas import load_atlas


def _in_words(turn: Turn) -> str:
    names = {"state": load_atlas()[turn.code].name, "question": kind_title(turn.kind)}
    if turn.is_card:
        return _("%(state)s: card shown.") % names
    if turn.correct:
        return _("%(state)s: %(question)s, right.") % names
    return _("%(state)s: %(question)s, wrong.") % names


def _merge_rounds(kept: Student, duplicate: Student) -> None:
    """The kept child's round wins. The other's answers are observations, which merge anyway."""
    if not CurrentRound.objects.filter(student=kept).exists():
        CurrentRound.objects.filter(student=duplicate).update(student=kept)


class LearnHoldings(Holdings):
    tables = (
        Holding(
            "learn",
            gettext_lazy("Latest round of Learn"),
            CurrentRound,
            BY_STUDENT,
            shown={
                "states": lambda row: " ".join(row.states),
                "stored_round": lambda row: " ".join(map(_in_words, row.round.done)),
            },
            merge_students=_merge_rounds,
        ),
    )
    pages_closed_when_archived = ("learn:plan", "learn:present", "hooks:edit")
