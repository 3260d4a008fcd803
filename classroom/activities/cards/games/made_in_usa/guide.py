"""The guided first hand of Made in the USA."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from classroom.activities.cards.guides.arranging import arranged
from classroom.activities.cards.guides.script import Beat, Cue, Guide, pick, play, send, step, watch
from games.engine.play import Match
from games.rules.made_in_usa.cards import CARDS, DECK, Cards, Suit, Wind
from games.rules.made_in_usa.grid import STARS_COLUMN, Grid, Placed, Space
from games.rules.made_in_usa.moves import Draw, Lay, Stop
from games.rules.made_in_usa.state import Phase

SHIELDS, STARS, BELLS, EAGLES = range(STARS_COLUMN - 1, STARS_COLUMN + 3)


def _cards(ids: str) -> Cards:
    return tuple(CARDS[card_id] for card_id in ids.split())


def _start() -> Match:
    laid = _cards("stars-7 stars-8")
    mine = _cards("stars-9 bells-9 eagles-10")
    theirs = _cards("shields-9 shields-2 bells-4 bells-12")
    drawn = _cards("eagles-11 eagles-9 eagles-1")
    return arranged(
        "made-in-the-usa",
        hands=(mine, theirs),
        draw=(*drawn, *(card for card in DECK if card not in laid + mine + theirs + drawn)),
        grid=Grid(tuple(Placed(card, Space(STARS, card.rank, Suit.STARS)) for card in laid)),
        winds=(Wind.HEADWIND, Wind.FAIR_SKIES),
        phase=Phase.BEGIN,
    )


def _lay(
    card_id: str, column: int, to_pick: StrPromise, to_lay: StrPromise, look: str = ""
) -> Beat:
    row = CARDS[card_id].rank
    space = Cue(to_lay, f"#space{column}_{row}", look=look)
    return play(Lay(card_id, column, row), pick(card_id, to_pick), space)


GUIDE = Guide(
    "made-in-the-usa",
    _start,
    (
        step(
            _("Cards must touch"),
            _lay(
                "stars-9",
                STARS,
                _("Get rid of your cards, starting with the 9 of Stars."),
                _("Each card must touch another, so lay it next to the 8."),
            ),
            watch(_("That was free, because it’s on Old Glory’s gold line."), look=".has-glory"),
        ),
        step(
            _("Old Glory’s line"),
            _lay(
                "bells-9",
                BELLS,
                _("A 9 can also touch another 9, so pick the 9 of Bells."),
                _("Off the gold line it costs a Wind card, but lay it anyway."),
                look="#for-bells-9 .usa-cost",
            ),
            play(Stop(), send(Stop(), _("Your last card touches nothing, so end your turn."))),
            watch(_("Your Wind card is Headwind, so you draw one card."), look=".weather__card"),
            watch(
                _("Old Glory follows your last card, so now the 9s are free."),
                Lay("shields-9", SHIELDS, 9),
                Stop(),
                look=".has-glory",
            ),
        ),
        step(
            _("Nothing fits"),
            play(Draw(), send(Draw(), _("%(bot)s laid a 9, but nothing of yours fits, so draw."))),
            _lay("eagles-9", EAGLES, _("Lucky you, it fits, so pick it!"), _("Lay it by the 9s.")),
            watch(_("Drawing ends your turn, so now %(bot)s goes."), Draw(), Stop()),
        ),
        step(
            _("Go out"),
            _lay(
                "eagles-10",
                EAGLES,
                _("%(bot)s had to draw, and now your 10 fits, so pick it."),
                _("Lay it next to the 9 of Eagles."),
            ),
            _lay("eagles-11", EAGLES, _("Pick your very last card."), _("Lay it to go out!")),
            watch(
                _("You score 0 and %(bot)s’s cards cost %(points)d, and the lowest score wins!"),
                look=".recap__rows",
            ),
        ),
    ),
    moral=_("Empty your hand first. Cards you are left with cost points. The lowest total wins."),
)
