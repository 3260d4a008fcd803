"""The options of Made in the USA."""

from games.engine.options import Option
from games.engine.setup import Options

LIMIT = Option("limit", published=500, lesson=500, minimum=1, maximum=500)
SHORT_BLOCKADES = Option("short_blockades", published=False, lesson=True)
EASY_OUT = Option("easy_out", published=False, lesson=True)
LATE_GAME_OVER = Option("late_game_over", published=False, lesson=True)

USA_OPTIONS = (LIMIT, SHORT_BLOCKADES, EASY_OUT, LATE_GAME_OVER)


def limit_of(options: Options) -> int:
    limit = options.get(LIMIT.key, LIMIT.published)
    assert isinstance(limit, int)
    return limit
