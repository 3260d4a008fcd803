"""What the bots' levels and the games' options are called, and what each option does."""

from django.utils.translation import gettext_lazy as _

from classroom.activities.cards.games.registry import BOARDS
from games.bots.levels import Level

LEVEL_NAMES = {Level.ROOKIE: _("Rookie"), Level.REGULAR: _("Regular"), Level.EXPERT: _("Expert")}

# An option that only one game has is worded on that game's board, in `option_words`.
_SHARED_OPTION_WORDS = {
    "target": (_("Winning score"), _("A lower score makes a shorter game.")),
    "todays_population": (_("Today’s Population"), _("Red numbers use 2020 ranks, not 1975.")),
    "hidden_capitals": (_("Hidden Capitals"), _("Cards do not name their own capital.")),
    "focus": (_("Focus"), _("Play with only these states, at least 6. Tick none for all 50.")),
}
OPTION_WORDS = _SHARED_OPTION_WORDS | {
    key: words for board in BOARDS.values() for key, words in board.option_words.items()
}
