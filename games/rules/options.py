"""The options of the state-deck games."""

from games.engine.errors import SetupError
from games.engine.options import Option
from games.engine.setup import Options
from geography.atlas import Atlas

MIN_FOCUS_STATES = 6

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


def check_focus(options: Options, atlas: Atlas) -> None:
    states = states_in_play(options, atlas)
    for code in states:
        if code not in atlas:
            raise SetupError("unknown-state", state=code)
    if len(states) < MIN_FOCUS_STATES:
        raise SetupError("focus-too-small", minimum=MIN_FOCUS_STATES)


def check_focus_is_connected(options: Options, atlas: Atlas) -> None:
    """Alaska and Hawaii aside. The error names the states outside the largest group."""
    mainland = [code for code in states_in_play(options, atlas) if atlas[code].neighbors]
    unvisited, largest = list(mainland), list[str]()
    while unvisited:
        group = [unvisited.pop(0)]
        for code in group:
            group += [other for other in atlas[code].neighbors if other in unvisited]
            unvisited = [other for other in unvisited if other not in group]
        largest = max(largest, group, key=len)
    if apart := [code for code in mainland if code not in largest]:
        raise SetupError("focus-not-connected", states=" ".join(apart))
