from django.urls import reverse
from django.utils.translation import gettext as _

from classroom.lessons import offers
from classroom.lessons.offers import Need, Offer, Situation


@offers.register
def map_challenge(situation: Situation) -> Offer | None:
    if situation.class_is_busy:
        return None
    url, reason = reverse("challenge:home"), _("Can you find them all?")
    return Offer(_("Map challenge"), url, "bullseye", order=30, need=Need.FUN, reason=reason)
