"""The guided first hand of State Capitals."""

from django.utils.translation import gettext_lazy as _

from classroom.activities.cards.guides.arranging import cards, dealt
from classroom.activities.cards.guides.script import Guide, play, play_card, send, step, watch
from games.engine.play import Match
from games.rules.capitals import Call, Claim, Pairing, Play


def _start() -> Match:
    pile = cards("ME/Topeka OH/Austin")
    return dealt(
        "capitals",
        mine="FL/Boise GA/Sacramento TX/Denver NV/Salem MI/Richmond",
        theirs="CA/Lincoln NY/Helena KY/Dover IA/Juneau MO/Boston",
        draw="VT/Madison TN/Phoenix SC/Trenton UT/Raleigh LA/Pierre",
        laid=pile,
        pile=pile,
    )


GUIDE = Guide(
    "capitals",
    _start,
    (
        step(
            _("Find its state"),
            play_card(
                Claim("TX", Pairing.TOP_GUEST),
                _("The pile shows Austin, the capital of Texas, so pick your Texas card."),
                _("Now press the sentence that is true."),
                look=".pile__top .card__guest",
            ),
            watch(
                _("You took the pile, and its blue numbers add up to %(points)d points!"),
                Play("CA"),
                Call("Montpelier"),
            ),
        ),
        step(
            _("Find its capital"),
            play_card(
                Claim("GA", Pairing.MY_GUEST),
                _("%(bot)s played California, so pick the card with its capital, Sacramento."),
                _("Press the true sentence again."),
                look=".pile__top .card__state",
            ),
            watch(
                _("%(points)d more points, because a match works either way around!"),
                Play("NY"),
                Call("Salt Lake City"),
            ),
        ),
        step(
            _("No match"),
            play_card(
                Play("FL"),
                _("Nothing matches %(bot)s’s New York card, so pick any card, like Florida."),
                _("Neither is true, so press “No match”."),
                look=".pile__top",
            ),
        ),
        step(
            _("Capital Call"),
            play(
                Call("Albany"),
                send(Call("Albany"), _("Now you get a free guess: New York’s capital is Albany.")),
            ),
            watch(_("That’s %(points)d points, even with no match!")),
        ),
    ),
    moral=_("Match a state with its capital to take the pile. The highest score wins."),
)
