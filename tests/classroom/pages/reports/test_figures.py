import random

import pytest

from classroom.learning.marks import Tally
from classroom.pages.reports.groups import LARGEST_GROUP, small_groups
from geography.atlas import load_atlas

ATLAS = load_atlas()


@pytest.mark.parametrize(
    ("right", "total", "shown"),
    [
        (0, 0, "\N{EN DASH}"),
        (2, 3, "2 of 3"),
        (0, 5, "0% (0 of 5)"),
        (5, 8, "63% (5 of 8)"),
        (1, 999, "1% (1 of 999)"),
        (998, 999, "99% (998 of 999)"),
        (5, 5, "100% (5 of 5)"),
    ],
)
@pytest.mark.fault(14)
def test_a_percentage_comes_with_its_count_and_needs_evidence(right, total, shown):
    assert str(Tally(right, total)) == shown


def test_children_are_grouped_by_the_states_they_share():
    weak = {"a": "OH IN IL", "b": "NV UT", "c": "IL OH ME", "d": "UT NV OH", "e": "FL", "f": ""}
    groups = small_groups(
        {child: [ATLAS[c] for c in codes.split()] for child, codes in weak.items()}
    )
    assert {("".join(g.children), frozenset(s.code for s in g.states)) for g in groups} == {
        ("ac", frozenset({"OH", "IL"})),
        ("bd", frozenset({"NV", "UT"})),
        ("e", frozenset({"FL"})),
        ("f", frozenset()),
    }


@pytest.mark.parametrize("seed", range(10))
def test_every_child_is_in_one_small_group_and_needs_all_it_teaches(seed):
    dice, states = random.Random(seed), list(ATLAS.values())[:12]
    weak = {child: dice.sample(states, dice.randint(1, 8)) for child in range(20)}
    groups = small_groups(weak)
    assert sorted(child for group in groups for child in group.children) == list(weak)
    for group in groups:
        assert len(group.children) <= LARGEST_GROUP
        assert group.states
        assert all(set(group.states) <= set(weak[child]) for child in group.children)
