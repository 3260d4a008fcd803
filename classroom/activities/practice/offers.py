"""Practice's button on the child's home."""

from django.urls import reverse
from django.utils.translation import gettext as _

from classroom.lessons import offers
from classroom.lessons.offers import Need, Offer, Situation


@offers.register
def practice(situation: Situation) -> Offer:
    url = reverse("practice:home") + "?free"
    if situation.to_review and not situation.class_is_busy:
        reason = _("Make your cards shine")
        return Offer(_("Review"), url, "pencil", order=20, need=Need.REVIEW, reason=reason)
    label = _("Practice while you wait") if situation.class_is_busy else _("Practice")
    return Offer(label, url, "pencil", order=20, need=Need.PASS_THE_TIME)
