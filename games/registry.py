"""Every game that can be played, by its key."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from games.bots import americana as americana_bot
from games.bots import capitals as capitals_bot
from games.bots import hi_number as hi_number_bot
from games.bots import made_in_usa as made_in_usa_bot
from games.bots import match_em as match_em_bot
from games.bots import neighbors as neighbors_bot
from games.bots.recall import Recall
from games.engine.dice import Dice
from games.engine.errors import SetupError
from games.engine.moves import Move
from games.engine.options import Option, Preset
from games.engine.protocol import Rules
from games.engine.setup import Aids, Options, Setup
from games.rules.americana import Americana
from games.rules.capitals import Capitals
from games.rules.hi_number import HiNumber
from games.rules.made_in_usa.game import MadeInUsa
from games.rules.made_in_usa.options import USA_OPTIONS
from games.rules.match_em import MatchEm
from games.rules.neighbors import Neighbors
from games.rules.options import (
    CAPITAL_CALL,
    DECK_OPTIONS,
    FOCUS,
    HIDDEN_NEIGHBORS,
    HIDDEN_NUMBERS,
    WORD_BANK,
    check_focus,
    check_focus_is_connected,
)
from geography.atlas import FACTS_VERSION, Atlas, load_atlas
from geography.lexicon import WORDS_VERSION

Strategy = Callable[[Any, Dice, Recall], Move]
"""Picks a move from the game's own kind of view."""


@dataclass(frozen=True, slots=True)
class Game:
    key: str
    versions: Mapping[int, Rules[Any, Any]]
    """Every released version of the rules, so that stored games still replay."""
    strategy: Strategy
    options: tuple[Option, ...]
    checks: tuple[Callable[[Options, Atlas, int], None], ...] = ()
    """Each raises `SetupError` for well-formed options that a version of the rules cannot play."""
    min_seats: int = 2
    max_seats: int = 6

    @property
    def rules_version(self) -> int:
        return max(self.versions)

    @property
    def plays_sets(self) -> bool:
        """Whether it can be played on a set of states, given as its Focus."""
        return FOCUS in self.options

    def rules(self, version: int | None = None) -> Rules[Any, Any]:
        version = self.rules_version if version is None else version
        if version not in self.versions:
            raise SetupError("unknown-version", part="rules", version=version)
        return self.versions[version]

    def preset(self, preset: Preset) -> Options:
        return {option.key: option.under(preset) for option in self.options}

    def check_options(self, options: Mapping[str, object], version: int | None = None) -> Options:
        """The options as a setup stores them, with Published values for any left out."""
        known = {option.key: option for option in self.options}
        cleaned = dict(self.preset(Preset.PUBLISHED))
        for key, value in options.items():
            if key not in known:
                raise SetupError("unknown-option", option=key)
            cleaned[key] = known[key].clean(value)
        for check in self.checks:
            check(cleaned, load_atlas(), version or self.rules_version)
        return cleaned

    def new_setup(
        self,
        seats: int,
        seed: str,
        options: Mapping[str, object],
        aids: Iterable[Aids] = (),
        added_words: Iterable[str] = (),
    ) -> Setup:
        """A setup at the current versions. `aids` is empty or has one entry for each seat."""
        setup = Setup(
            game=self.key,
            seats=seats,
            seed=seed,
            options=self.check_options(options),
            rules_version=self.rules_version,
            facts_version=FACTS_VERSION,
            words_version=WORDS_VERSION,
            aids=tuple(aids),
            added_words=tuple(added_words),
        )
        self.check_setup(setup)
        return setup

    def check_setup(self, setup: Setup) -> None:
        """Raises `SetupError` unless this release can play the setup just as it stands."""
        self.rules(setup.rules_version)
        for part, version, newest in (
            ("facts", setup.facts_version, FACTS_VERSION),
            ("words", setup.words_version, WORDS_VERSION),
        ):
            if not 1 <= version <= newest:
                raise SetupError("unknown-version", part=part, version=version)
        if not self.min_seats <= setup.seats <= self.max_seats:
            raise SetupError("seat-count", minimum=self.min_seats, maximum=self.max_seats)
        if len(setup.aids) not in (0, setup.seats):
            raise SetupError("aids-count", seats=setup.seats)
        if not setup.seed.isprintable():
            raise SetupError("malformed-setup", field="seed")
        cleaned = self.check_options(setup.options, setup.rules_version)
        if any(value != cleaned[key] for key, value in setup.options.items()):
            raise SetupError("malformed-setup", field="options")


_GAMES = (
    Game(
        "capitals",
        # Here and in the next game, the versions differ only where `plays_a_set` is asked.
        versions={1: Capitals(), 2: Capitals()},
        strategy=capitals_bot.choose,
        options=(*DECK_OPTIONS, CAPITAL_CALL, FOCUS),
        checks=(check_focus,),
    ),
    Game(
        "neighbors",
        versions={1: Neighbors(), 2: Neighbors()},
        strategy=neighbors_bot.choose,
        options=(*DECK_OPTIONS, HIDDEN_NEIGHBORS, FOCUS),
        checks=(check_focus, check_focus_is_connected),
    ),
    Game("match-em", versions={1: MatchEm()}, strategy=match_em_bot.choose, options=DECK_OPTIONS),
    Game(
        "hi-number",
        versions={1: HiNumber()},
        strategy=hi_number_bot.choose,
        options=(*DECK_OPTIONS, HIDDEN_NUMBERS),
    ),
    Game(
        "americana",
        versions={1: Americana()},
        strategy=americana_bot.choose,
        options=(*DECK_OPTIONS, WORD_BANK),
    ),
    Game(
        "made-in-the-usa",
        # The two differ only in `rounds.cut_short`, which reads the version from the setup.
        versions={1: MadeInUsa(), 2: MadeInUsa()},
        strategy=made_in_usa_bot.choose,
        options=USA_OPTIONS,
        max_seats=10,
    ),
)

GAMES: Mapping[str, Game] = MappingProxyType({game.key: game for game in _GAMES})
