"""The settings that a game has unless someone changes them."""

from classroom.activities.cards.tables.models import GamePlan
from games.bots.levels import Level
from games.engine.options import Preset
from games.registry import GAMES

TABLE_SIZE = 4
TURN_SECONDS = 30
CLOCK_MINUTES = {Preset.LESSON: 15, Preset.PUBLISHED: None}
BOT_LEVEL = Level.ROOKIE


def lesson_plan(game: str, **options: object) -> GamePlan:
    """An unsaved plan for the game under the Lesson preset."""
    return GamePlan(
        game=game,
        preset=Preset.LESSON,
        options=GAMES[game].check_options({**GAMES[game].preset(Preset.LESSON), **options}),
        table_size=TABLE_SIZE,
        clock_minutes=CLOCK_MINUTES[Preset.LESSON],
        turn_seconds=TURN_SECONDS,
        bot_level=BOT_LEVEL,
    )
