"""What the bots' levels and the games' options are called, and what each option does."""

from django.utils.translation import gettext_lazy as _

from games.bots.levels import Level

LEVEL_NAMES = {Level.ROOKIE: _("Rookie"), Level.REGULAR: _("Regular"), Level.EXPERT: _("Expert")}

OPTION_WORDS = {
    "target": (_("Winning score"), _("A lower score makes a shorter game.")),
    "todays_population": (_("Today’s Population"), _("Red numbers use 2020 ranks, not 1975.")),
    "hidden_capitals": (_("Hidden Capitals"), _("Cards do not name their own capital.")),
    "capital_call": (_("Capital Call"), _("After a plain play, name a capital for 10 points.")),
    "hidden_neighbors": (_("Hidden Neighbors"), _("Cards do not show their neighbors.")),
    "hidden_numbers": (_("Hidden Numbers"), _("Cards in hand do not show their blue numbers.")),
    "word_bank": (_("Word Bank"), _("Each open word shows words that it could become.")),
    "limit": (_("Score limit"), _("The game ends once a total is over this. The lowest wins.")),
    "short_blockades": (_("Short Blockades"), _("A Blockade lasts only one turn.")),
    "easy_out": (_("Easy Out"), _("Don’t Tread on Me never stops a player going out.")),
    "late_game_over": (_("Late Game Over"), _("The Game Over card cannot come before round 3.")),
    "focus": (_("Focus"), _("Play with only these states, at least 6. Tick none for all 50.")),
}
