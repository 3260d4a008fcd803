"""What the games' options are called, and what each option does."""

from django.utils.translation import gettext_lazy as _

from classroom.activities.cards.games.registry import BOARDS

# An option that only one game has is worded on that game's board, in `option_words`.
_SHARED_OPTION_WORDS = {
    "target": (_("Winning score"), _("A lower score makes a shorter game.")),
    "todays_population": (_("Today’s Population"), _("Cards count people as of 2020, not 1975.")),
    "hidden_capitals": (_("Hidden Capitals"), _("Cards do not name their own capital.")),
    "focus": (_("States"), _("The deck is made from a set of states.")),
}
OPTION_WORDS = _SHARED_OPTION_WORDS | {
    key: words for board in BOARDS.values() for key, words in board.option_words.items()
}
