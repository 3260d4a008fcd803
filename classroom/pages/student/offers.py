from django.urls import reverse
from django.utils.translation import gettext as _

from classroom.lessons import offers
from classroom.lessons.offers import Offer, Situation


@offers.register
def my_cards(situation: Situation) -> Offer | None:
    if situation.class_is_busy:
        return None
    return Offer(_("My cards"), reverse("student:cards"), "gem-stone", order=60)
