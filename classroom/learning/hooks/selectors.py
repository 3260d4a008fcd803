from django.utils.translation import get_language

from classroom.learning.hooks.cards import SKILLS_ON_A_CARD, StateCard, built_in_card, replaced_card
from classroom.learning.models import Observation
from classroom.people.rosters.models import SchoolClass, Student
from geography.atlas import load_atlas
from geography.facts import state_fact


def state_cards(school_class: SchoolClass) -> dict[str, StateCard]:
    """All fifty by postal code, in the active language. One query."""
    language = (get_language() or "en").partition("-")[0]
    cards = {code: built_in_card(code, language) for code in load_atlas()}
    return cards | {own.state: replaced_card(own, language) for own in school_class.hooks.all()}


def states_shown_to(student: Student) -> set[str]:
    """The states whose card this child has been shown."""
    showings = student.observations.filter(source=Observation.Source.SHOWN)
    # Practice shows single facts, which is not the whole card.
    facts = set(showings.values_list("fact", flat=True).distinct())
    return {
        code
        for code in load_atlas()
        if all(state_fact(skill, code) in facts for skill in SKILLS_ON_A_CARD)
    }
