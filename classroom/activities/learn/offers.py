"""Learn on the child's home page."""

from django.urls import reverse
from django.utils.translation import gettext as _

from classroom.lessons import offers
from classroom.lessons.offers import Need, Offer, Situation


@offers.register
def learn(situation: Situation) -> Offer | None:
    if situation.class_is_busy:
        return None
    return Offer(
        _("Learn"),
        reverse("learn:home"),
        "light-bulb",
        order=10,
        need=Need.NEW_STATES if situation.to_learn else None,
        reason=_("Meet the states and win their cards"),
    )
