"""Names and draws the cards of Made in the USA. Each is rendered once in each language."""

from functools import cache, lru_cache

from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from classroom.web.ui.cards import render_compact
from games.rules.made_in_usa.cards import ACE, JACK, KING, QUEEN, Card, Kind, Suit, Wind

SUIT_NAMES = {
    Suit.STARS: _("Stars"),
    Suit.EAGLES: _("Eagles"),
    Suit.SHIELDS: _("Shields"),
    Suit.BELLS: _("Bells"),
}
RANK_NAMES = {ACE: _("ace"), JACK: _("jack"), QUEEN: _("queen"), KING: _("king")}
RANK_LETTERS = {
    ACE: pgettext_lazy("ace", "A"),
    JACK: pgettext_lazy("jack", "J"),
    QUEEN: pgettext_lazy("queen", "Q"),
    KING: pgettext_lazy("king", "K"),
}
KIND_WORDS = {
    Kind.WILD: (_("Wild"), _("Lay it in any open space. The real card can take its place.")),
    Kind.BLOCKADE: (_("Blockade"), _("Start your turn with it to stop a player laying cards.")),
    Kind.LIFT: (_("Lift Blockade"), _("Start your turn with it to end a Blockade on you.")),
    Kind.DONT_TREAD: (_("Don’t Tread on Me"), _("Cancels a Blockade as it is aimed at you.")),
}
WIND_WORDS = {
    Wind.FAIR_SKIES: (_("Fair Skies"), _("Nothing happens.")),
    Wind.HEADWIND: (_("Headwind"), _("Draw 1 card.")),
    Wind.BLIZZARD: (_("Blizzard"), _("Draw 2 cards.")),
    Wind.TAILWIND: (_("Tailwind"), _("Put any one of your cards under the draw pile.")),
    Wind.GUST: (_("Gust"), _("The next player draws 1 card.")),
    Wind.PRAIRIE_WIND: (_("Prairie Wind"), _("Everyone else draws 1 card.")),
    Wind.TRADE_WINDS: (_("Trade Winds"), _("Everyone passes one random card left.")),
    Wind.WHIRLWIND: (_("Whirlwind"), _("Turn order reverses for this round.")),
    Wind.SEA_BREEZE: (_("Sea Breeze"), _("All blockades end.")),
    Wind.SECOND_WIND: (_("Second Wind"), _("Take another turn.")),
    Wind.GAME_OVER: (_("Game Over"), _("Score all hands. The game ends.")),
}
# The state deck's pictures, less the flag and the bell, which mean other things in this game.
WILD_PICTURES = {
    "wild-1": "statue-of-liberty",
    "wild-2": "capitol",
    "wild-3": "constitution",
    "wild-4": "moon-landing",
}
ICONS = (*Suit, "flag", "wind", "barrier")


def rank_name(rank: int) -> str:
    return str(RANK_NAMES.get(rank, rank))


def rank_letter(rank: int) -> str:
    return str(RANK_LETTERS.get(rank, rank))


def suited_name(suit: Suit, rank: int) -> str:
    return _("%(rank)s of %(suit)s") % {"rank": rank_name(rank), "suit": SUIT_NAMES[suit]}


def card_name(card: Card) -> str:
    return suited_name(card.suit, card.rank) if card.suit else str(KIND_WORDS[card.kind][0])


def render_usa_card(card: Card | Wind, language: str | None = None) -> SafeString:
    """`language` is the active one. A caller that knows it saves looking it up."""
    return _render(card, language or get_language())


@cache
def render_usa_icon(name: str) -> SafeString:
    """A suit or a sign, 1em square. It is decoration: name the thing beside it."""
    if name not in ICONS:
        raise ValueError(f"The icons are {', '.join(ICONS)}, not {name!r}.")
    return format_html(
        '<svg class="usa-icon usa-card--{}" aria-hidden="true"><use href="{}#{}"/></svg>',
        name,
        static("made_in_usa/art.svg"),
        name,
    )


@lru_cache(maxsize=512)
def _render(card: Card | Wind, language: str | None) -> SafeString:
    context: dict[str, object]
    if isinstance(card, Wind):
        name, says = WIND_WORDS[card]
        context = {"style": "wind", "picture": card.value, "name": name, "says": says}
    elif card.suit:
        context = {"card": card, "name": card_name(card), "letter": rank_letter(card.rank)}
    else:
        name, says = KIND_WORDS[card.kind]
        context = {"style": card.kind.value, "picture": card.kind.value, "card": card}
        context |= {"name": name, "says": says, "wild": WILD_PICTURES.get(card.id)}
    return render_compact("activities/cards/games/made_in_usa/card.html", context)
