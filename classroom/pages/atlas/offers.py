from django.urls import reverse
from django.utils.translation import gettext as _

from classroom.lessons import offers
from classroom.lessons.offers import Offer, Situation


@offers.register
def atlas(situation: Situation) -> Offer | None:
    if situation.class_is_busy:
        return None
    return Offer(_("Atlas"), reverse("atlas:home"), "world-map", order=50)
