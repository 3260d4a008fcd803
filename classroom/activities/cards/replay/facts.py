"""The facts that one child got right, got wrong and missed in one game."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from classroom.activities.cards.replay.selectors import Evidence
from classroom.activities.cards.tables.boards.deck import facts_on_a_map
from classroom.learning.models import state_asked_about
from classroom.learning.wording import confusion_of, neighbors_of, truth_of
from games.engine.events import Missed
from geography.atlas import load_atlas
from geography.facts import Skill, parse_fact, state_fact


@dataclass
class ReviewedFact:
    fact: str
    answer: str = ""
    """What the child answered, if it was wrong."""
    is_corrected: bool = False
    """The child's last answer about this fact was right."""

    @property
    def is_capital(self) -> bool:
        return parse_fact(self.fact)[0] is Skill.CAPITAL

    @property
    def states(self) -> tuple[str, ...]:
        return (*parse_fact(self.fact)[1], *self._compared_with)

    @property
    def truth(self) -> str:
        """A wrong border gets the real ones, and a wrong comparison the facts of both states."""
        skill = parse_fact(self.fact)[0]
        if skill is Skill.BORDER and self.answer:
            return neighbors_of(state_asked_about(self.fact, self.answer, ""))
        others = (state_fact(skill, code) for code in self._compared_with)
        return " ".join(map(truth_of, (self.fact, *others)))

    @property
    def shows(self) -> tuple[str, ...]:
        """The facts that its sentence and its map give away."""
        skill = parse_fact(self.fact)[0]
        return (*(state_fact(skill, code) for code in self.states), *facts_on_a_map(*self.states))

    @property
    def _compared_with(self) -> tuple[str, ...]:
        is_another = self.answer in load_atlas() and self.answer not in parse_fact(self.fact)[1]
        return (self.answer,) if is_another else ()

    @property
    def said(self) -> str:
        return confusion_of(self.fact, self.answer) if self.answer else ""

    @property
    def match(self) -> str:
        """The match that the child could have made."""
        skill, codes = parse_fact(self.fact)
        state, *others = (load_atlas()[code] for code in codes)
        if others:
            sentence = _("%(state)s and %(other)s could have gone side by side.")
            return sentence % {"state": state.name, "other": others[0].name}
        if skill is Skill.CAPITAL:
            sentence = _("You could have paired %(state)s with %(city)s.")
            return sentence % {"state": state.name, "city": state.capital}
        return _("You had a match with %(state)s.") % {"state": state.name}


@dataclass(frozen=True)
class Review:
    """Each list is in the order of play, without repeats. A fact may be in more than one."""

    right: list[ReviewedFact]
    wrong: list[ReviewedFact]
    missed: list[ReviewedFact]

    def __bool__(self) -> bool:
        return bool(self.right or self.wrong or self.missed)

    @property
    def capitals_shown(self) -> list[str]:
        listed = (*self.right, *self.wrong, *self.missed)
        return sorted({each.fact for each in listed if each.is_capital})

    @property
    def to_remember(self) -> ReviewedFact | None:
        """The one fact to point out: the latest mistake, or else the latest missed match."""
        return next((f for f in reversed((*self.missed, *self.wrong)) if not f.is_corrected), None)


def review_of(evidence: Iterable[Evidence]) -> Review:
    right: dict[str, ReviewedFact] = {}
    wrong: dict[tuple[str, str], ReviewedFact] = {}
    missed: dict[str, ReviewedFact] = {}
    ended_right = {}
    for event in evidence:
        if isinstance(event, Missed):
            missed.setdefault(event.fact, ReviewedFact(event.fact))
        elif event.correct:
            right.setdefault(event.fact, ReviewedFact(event.fact))
        else:
            mistake = ReviewedFact(event.fact, event.answer)
            wrong.setdefault((event.fact, mistake.said), mistake)
        ended_right[event.fact] = not isinstance(event, Missed) and event.correct
    for slip in (*wrong.values(), *missed.values()):
        slip.is_corrected = ended_right[slip.fact]
    return Review(list(right.values()), list(wrong.values()), list(missed.values()))
