"""The options of the state-deck games."""

from collections.abc import Iterable

from games.engine.errors import SetupError
from games.engine.options import Option
from games.engine.setup import Options, Setup
from geography.atlas import Atlas, load_atlas
from geography.sets import connected_groups, filled_out

# The first version of State Capitals and of Build the Country to play on any set of states.
SETS_VERSION = 2
# Four capitals fill a Capital Call. With three states, any two different cards would match.
MIN_FOCUS_STATES = 4
MIN_FOCUS_STATES_BEFORE_SETS = 6

TARGET = Option("target", published=1776, lesson=1776, minimum=1, maximum=1776)
TODAYS_POPULATION = Option("todays_population", published=False, lesson=False)
HIDDEN_CAPITALS = Option("hidden_capitals", published=False, lesson=True)
CAPITAL_CALL = Option("capital_call", published=False, lesson=True)
FOCUS = Option("focus", published=(), lesson=())
HIDDEN_NEIGHBORS = Option("hidden_neighbors", published=False, lesson=True)
HIDDEN_NUMBERS = Option("hidden_numbers", published=False, lesson=False)
WORD_BANK = Option("word_bank", published=False, lesson=True)

DECK_OPTIONS = (TARGET, TODAYS_POPULATION, HIDDEN_CAPITALS)


def is_on(option: Option, options: Options) -> bool:
    return bool(options.get(option.key))


def target_of(options: Options) -> int:
    target = options.get(TARGET.key, TARGET.published)
    assert isinstance(target, int)
    return target


def states_in_play(options: Options, atlas: Atlas) -> tuple[str, ...]:
    """The Focus states, or all fifty."""
    focus = options.get(FOCUS.key)
    return focus if focus and isinstance(focus, tuple) else tuple(atlas)


def plays_a_set(setup: Setup) -> bool:
    """Whether the game has a Focus, and the rules that make a game of any set of states."""
    if setup.rules_version < SETS_VERSION:
        return False
    atlas = load_atlas(setup.facts_version)
    return len(states_in_play(setup.options, atlas)) < len(atlas)


def focus_on(states: Iterable[str]) -> tuple[str, ...]:
    """The Focus that plays these states: none for all fifty, and too few get their nearest added.

    Raises ValueError for an unknown state.
    """
    focus = filled_out(states, MIN_FOCUS_STATES)
    return () if len(focus) == len(load_atlas()) else tuple(sorted(focus))


def check_focus(options: Options, atlas: Atlas, rules_version: int) -> None:
    states = states_in_play(options, atlas)
    for code in states:
        if code not in atlas:
            raise SetupError("unknown-state", state=code)
    minimum = MIN_FOCUS_STATES if rules_version >= SETS_VERSION else MIN_FOCUS_STATES_BEFORE_SETS
    if len(states) < minimum:
        raise SetupError("focus-too-small", minimum=minimum)


def check_focus_is_connected(options: Options, atlas: Atlas, rules_version: int) -> None:
    """Older rules have no landmarks. The error names the states outside the largest group."""
    if rules_version >= SETS_VERSION:
        return
    groups = connected_groups(states_in_play(options, atlas), atlas)
    largest = max(groups, key=len)
    if apart := sorted(code for group in groups if group != largest for code in group):
        raise SetupError("focus-not-connected", states=" ".join(apart))
