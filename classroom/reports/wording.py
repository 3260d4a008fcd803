"""A stored answer in words."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.learning.models import Observation
from geography.atlas import load_atlas

Source = Observation.Source
_SOURCES = {
    Source.CLAIM: gettext_lazy("Game claim"),
    Source.MISSED_MATCH: gettext_lazy("Game"),
    Source.SIDE: gettext_lazy("Side question"),
    Source.PRACTICE: gettext_lazy("Practice"),
    Source.QUIZ: gettext_lazy("Quiz"),
}


def source_title(source: str) -> str:
    return str(_SOURCES[Source(source)])


def answer_given(answer: str) -> str:
    state = load_atlas().get(answer)
    return state.name if state else answer


def verdict(source: str, correct: bool, hinted: bool) -> str:
    if source == Source.MISSED_MATCH:
        return _("Match not seen (not counted)")
    if hinted:
        return (
            _("Right, with a hint (not counted)")
            if correct
            else _("Wrong, with a hint (not counted)")
        )
    return _("Right") if correct else _("Wrong")
