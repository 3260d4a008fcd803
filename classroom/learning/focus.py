"""Turning a few weak states into a set that a game can be played with."""

from collections import deque
from collections.abc import Iterable

from games.rules.options import MIN_FOCUS_STATES
from geography.atlas import load_atlas

# Alaska and Hawaii have no neighbors, so a set with only those grows from this state.
NEAREST_MAINLAND = "WA"


def focus_around(codes: Iterable[str], *, connected: bool) -> list[str]:
    """These states, with as few of their neighbors as Focus needs."""
    atlas = load_atlas()
    chosen = list(dict.fromkeys(codes))
    mainland = [code for code in chosen if atlas[code].neighbors]
    if connected:
        joined = mainland[:1]
        for code in mainland:
            joined += _path_to(joined, code)
        chosen += [code for code in joined if code not in chosen]
    if not mainland and len(chosen) < MIN_FOCUS_STATES:
        chosen.append(NEAREST_MAINLAND)
    for code in chosen:
        room = max(0, MIN_FOCUS_STATES - len(chosen))
        chosen += [other for other in atlas[code].neighbors if other not in chosen][:room]
    return sorted(chosen)


def _path_to(group: list[str], start: str) -> list[str]:
    """The fewest states that link `start` to the group, `start` among them."""
    paths, seen = deque([[start]]), {start}
    while (path := paths.popleft())[-1] not in group:
        onward = [code for code in load_atlas()[path[-1]].neighbors if code not in seen]
        seen.update(onward)
        paths.extend([*path, code] for code in onward)
    return path[:-1]
