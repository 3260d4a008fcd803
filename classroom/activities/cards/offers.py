"""Free play, as offered on the child's home."""

from django.urls import reverse
from django.utils.translation import gettext as _

from classroom.lessons import offers
from classroom.lessons.offers import Need, Offer, Situation


@offers.register
def free_play(situation: Situation) -> Offer | None:
    if situation.class_is_busy or not situation.child.school_class.allows_free_play:
        return None
    return Offer(_("Play a game"), reverse("cards:games"), "joker", order=40, need=Need.FUN)
