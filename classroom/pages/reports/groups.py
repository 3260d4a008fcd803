"""Small groups: children who are weak on the same states."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from geography.atlas import State

LARGEST_GROUP, STATES_TO_TEACH = 5, 5
FEWEST_SHARED = 2

Child = TypeVar("Child")


@dataclass(frozen=True)
class Group(Generic[Child]):
    children: list[Child]
    states: list[State]


def small_groups(weak: Mapping[Child, Sequence[State]]) -> list[Group[Child]]:
    """`weak` has each child's weak states. Every child gets a group, even if they are alone.

    Every state that a group is to be taught is weak for every child in it.
    """
    waiting = {child: list(states) for child, states in weak.items()}
    groups = []
    while waiting:
        # Start from the child who has most in common with the rest.
        sharing = Counter(state.code for states in waiting.values() for state in states)
        first = max(waiting, key=lambda child: sum(sharing[s.code] - 1 for s in waiting[child]))
        children, shared = [first], waiting.pop(first)
        while waiting and len(children) < LARGEST_GROUP:
            overlaps = {child: _common(shared, states) for child, states in waiting.items()}
            closest = max(overlaps, key=lambda child: len(overlaps[child]))
            if len(overlaps[closest]) < min(FEWEST_SHARED, len(weak[first]) or 1):
                break
            children.append(closest)
            shared = overlaps[closest]
            del waiting[closest]
        groups.append(Group([c for c in weak if c in children], shared[:STATES_TO_TEACH]))
    return sorted(groups, key=lambda group: -len(group.children))


def _common(states: Sequence[State], others: Sequence[State]) -> list[State]:
    codes = {state.code for state in others}
    return [state for state in states if state.code in codes]
