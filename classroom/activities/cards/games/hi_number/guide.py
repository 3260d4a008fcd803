"""The guided first hand of Hi-Number."""

from django.utils.translation import gettext_lazy as _

from classroom.activities.cards.guides.arranging import dealt
from classroom.activities.cards.guides.script import Guide, play, play_card, send, step, watch
from games.engine.play import Match
from games.rules.hi_number import Pass, Play


def _start() -> Match:
    return dealt(
        "hi-number",
        mine="GA/Denver NY/Helena TX/Boise ME/Topeka liberty-bell",
        theirs="OH/Austin UT/Dover HI/Salem VA/Juneau DE/Lincoln",
        draw="KY/Boston SC/Trenton FL/Pierre TN/Phoenix VT/Madison MD/Raleigh NJ/Albany",
    )


GUIDE = Guide(
    "hi-number",
    _start,
    (
        step(
            _("Start low"),
            play_card(
                Play("GA"),
                _("Start with a low blue number: pick Georgia, number 4."),
                _("Press the button to play it."),
                look="#hand-GA .card__number",
            ),
            watch(_("Now %(bot)s has to beat 4 or pass."), Play("OH"), look="#to-beat"),
        ),
        step(
            _("Beat the number"),
            play_card(
                Play("TX"),
                _("%(bot)s played 17, so beat it with Texas, number 28."),
                _("Play it!"),
                look="#to-beat",
            ),
            watch(_("Will %(bot)s beat 28?"), Pass(), look="#to-beat"),
            watch(
                _("%(bot)s passed, so you take the cards and their blue numbers: %(points)d!"),
                look="#trick",
            ),
        ),
        step(
            _("Pass"),
            play_card(Play("NY"), _("The winner starts again, so pick New York."), _("Play it!")),
            watch(_("Now %(bot)s has to beat 11."), Play("UT"), look="#to-beat"),
            play(Pass(), send(Pass(), _("None of your states beats 45, so pass."), "#to-beat")),
            watch(_("%(bot)s played the last card and takes these."), Play("HI"), look="#trick"),
        ),
        step(
            _("Use a wild"),
            play_card(
                Play("liberty-bell"),
                _("No state beats %(bot)s’s 50, but a wild goes on anything, so pick it."),
                _("Play it!"),
                look="#to-beat",
            ),
            watch(
                _("%(bot)s had to pass, and 50 plus the wild’s 25 makes %(points)d!"), look="#trick"
            ),
        ),
    ),
    moral=_("Play the last card to take the pile. The highest score wins."),
)
