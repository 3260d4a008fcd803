"""What a new quiz takes from the class's set: its title, its wrong options, and the exit quiz."""

import secrets
from collections.abc import Sequence

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.activities.quizzes.composing import compose
from classroom.activities.quizzes.models import MAX_TITLE_LENGTH, Quiz
from classroom.activities.quizzes.services import create_quiz
from classroom.learning.sets.selectors import built_in_set, name_of, study_of
from classroom.learning.wording import skill_title
from classroom.people.rosters.models import SchoolClass
from geography.atlas import load_atlas
from geography.questions import Kind, Mode
from geography.sets import REGION_KEYS

# Enough for every state of the largest region.
EXIT_QUIZ_LENGTH = 12


def plan_exit_quiz(school_class: SchoolClass) -> Quiz:
    """The capitals of the class's set, by multiple choice."""
    states, kinds = study_of(school_class).states, [Kind.CAPITAL]
    seed = secrets.token_hex(8)
    questions = compose(states, kinds, [Mode.CHOICE], EXIT_QUIZ_LENGTH, seed, states)
    return create_quiz(school_class, title_of(kinds, states, school_class), questions, among=states)


def states_for_options(states: Sequence[str], school_class: SchoolClass) -> Sequence[str]:
    """A quiz on part of the class's set draws its wrong options from the whole set."""
    study = study_of(school_class)
    return study.states if set(states) <= set(study.states) and study.is_chosen else states


def title_of(kinds: Sequence[Kind], states: Sequence[str], school_class: SchoolClass | None) -> str:
    skills = list(dict.fromkeys(skill_title(kind.skill) for kind in kinds))
    topic = " & ".join(skills) if len(skills) <= 2 else _("Mixed quiz")
    return Truncator(f"{topic}: {_sum_up(states, school_class)}").chars(MAX_TITLE_LENGTH)


def _sum_up(states: Sequence[str], school_class: SchoolClass | None) -> str:
    """Describe the states without naming any: children see the title, and it could be an answer."""
    if len(states) < len(load_atlas()):
        if name := name_of(states, school_class):
            return name
        regions = [r for r in map(built_in_set, REGION_KEYS) if set(r.states) <= set(states)]
        if sum(len(region.states) for region in regions) == len(states):
            return ", ".join(region.name for region in regions)
    return ngettext("%d state", "%d states", len(states)) % len(states)
