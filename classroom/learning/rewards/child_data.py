"""What rewards hold on a child: their collection cards, stars and character."""

from django.utils.translation import gettext_lazy

from classroom.learning.rewards.models import Card, Profile
from classroom.learning.rewards.services import merge_cards, merge_profiles
from classroom.people.holdings import BY_STUDENT, Holding, Holdings, register
from geography.atlas import load_atlas
from geography.pictures import CHARACTERS


def _character(profile: Profile) -> str:
    return CHARACTERS[profile.character].name() if profile.character else ""


@register
class RewardHoldings(Holdings):
    tables = (
        Holding(
            "collection",
            gettext_lazy("Card collection"),
            Card,
            BY_STUDENT,
            shown={"state": lambda card: load_atlas()[card.state].name},
            summary={gettext_lazy("Grade of card"): lambda card: str(card.grade.label)},
            merge_students=merge_cards,
        ),
        Holding(
            "stars",
            gettext_lazy("Stars and character"),
            Profile,
            BY_STUDENT,
            shown={"character": _character},
            merge_students=merge_profiles,
        ),
    )
