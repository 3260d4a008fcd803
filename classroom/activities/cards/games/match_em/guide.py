"""The guided first hand of Match-Em."""

from django.utils.translation import gettext_lazy as _

from classroom.activities.cards.guides.arranging import cards, dealt
from classroom.activities.cards.guides.script import Guide, play_card, step, watch
from games.engine.play import Match
from games.rules.match_em import Pair, Play, Word


def _start() -> Match:
    pile = cards("ME/Topeka OH/Austin")
    return dealt(
        "match-em",
        mine="FL/Jackson GA/Boston OR/Denver NV/Salem WY/Richmond",
        theirs="CA/Boise KY/Helena IA/Frankfort MO/Dover PA/Juneau",
        draw="VT/Lansing TN/Phoenix SC/Trenton UT/Madison LA/Pierre",
        laid=pile,
        pile=pile,
    )


GUIDE = Guide(
    "match-em",
    _start,
    (
        step(
            _("Match a letter"),
            play_card(
                Pair("OR", Word.STATE, Word.STATE),
                _("Ohio starts with O, so pick your card that starts with O too."),
                _("Press the two names that start with the same letter."),
                look=".pile__top .card__state",
            ),
            watch(
                _("You matched a state, so the pile’s black numbers score: %(points)d points!"),
                Play("CA"),
                look=".tally",
            ),
        ),
        step(
            _("Cities count too"),
            play_card(
                Pair("GA", Word.GUEST, Word.GUEST),
                _("%(bot)s’s card shows Boise, so pick your card that shows Boston."),
                _("Press the two names that start with B."),
                look=".pile__top .card__guest",
            ),
            watch(
                _("You matched a city, so the purple numbers score: %(points)d points!"),
                Play("KY"),
                look=".tally",
            ),
        ),
        step(
            _("No match"),
            play_card(
                Play("FL"),
                _("You have no K or H to match %(bot)s’s card, so pick any card, like Florida."),
                _("Just play it on the pile."),
                look=".pile__top",
            ),
            watch(
                _("The pile grows until somebody makes a match."),
                Pair("IA", Word.GUEST, Word.STATE),
                look=".pile",
            ),
            watch(_("%(bot)s matched Frankfort with Florida and took the pile."), look=".tally"),
        ),
    ),
    moral=_("Match a first letter to take the pile. A wild matches any. The highest score wins."),
)
