from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.activities.cards.seating.grouping import (
    cut_into_tables,
    deal_into_tables,
    follow_chart,
)

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)
sizes = st.integers(2, 6)


@st.composite
def classes(draw, most=36, most_pairs=25):
    """The children present, in some order, and pairs, of which some name an absent child."""
    roster = range(draw(st.integers(2, most)))
    line = draw(st.permutations(roster))[draw(st.integers(0, 2)) :]
    pairs = draw(st.sets(st.sampled_from(list(combinations(roster, 2))), max_size=most_pairs))
    return line, sorted(pairs)


@st.composite
def charts(draw):
    numbers = draw(st.lists(st.integers(0, 9), min_size=36, max_size=36))
    tables = ([child for child, at in enumerate(numbers) if at == table] for table in range(1, 10))
    return [table for table in tables if table]


def together(groups, pairs):
    return [pair for pair in pairs for group in groups if set(pair) <= set(group)]


def check(groups, present, size, pairs):
    assert sorted(child for group in groups for child in group) == sorted(present)
    assert all(1 <= len(group) <= size for group in groups)
    assert not together(groups, pairs)


def every_seating(children):
    if not children:
        yield []
        return
    for groups in every_seating(children[1:]):
        yield [[children[0]], *groups]
        for index, group in enumerate(groups):
            yield [*groups[:index], [children[0], *group], *groups[index + 1 :]]


def cost(groups):
    counts = [len(group) for group in groups] or [0]
    return len(groups), max(counts) - min(counts) > 1


def as_sets(groups):
    return [set(group) for group in groups]


@seeded
@given(classes(), sizes)
def test_everyone_gets_one_seat_and_no_pair_shares_a_table(school_class, size):
    line, pairs = school_class
    check(cut_into_tables(line, size, pairs), line, size, pairs)


@seeded
@given(classes(most=7), sizes)
def test_no_seating_has_fewer_or_more_even_tables(school_class, size):
    line, pairs = school_class
    allowed = [
        groups
        for groups in every_seating(line)
        if all(len(group) <= size for group in groups) and not together(groups, pairs)
    ]
    best = min(map(cost, allowed))
    assert cost(cut_into_tables(line, size, pairs)) == best
    assert len(follow_chart([], line, size, pairs)) == best[0]


@seeded
@given(st.integers(0, 36), sizes)
def test_without_pairs_the_line_is_cut_in_order_into_balanced_tables(head_count, size):
    line = list(range(head_count))
    groups = cut_into_tables(line, size, [])
    assert [child for group in groups for child in group] == line
    assert list(map(len, groups)) == list(map(len, deal_into_tables(line, size)))


@pytest.mark.parametrize("seed", range(20))
def test_twenty_pairs_in_a_full_class_cost_no_table(seed):
    pairs = Random(seed).sample(list(combinations(range(28), 2)), 20)
    assert list(map(len, cut_into_tables(range(28), 4, pairs))) == [4] * 7


def test_a_pair_alone_gets_a_table_each():
    assert cut_into_tables([1, 2], 4, [(1, 2)]) == [[1], [2]]
    assert follow_chart([[1, 2]], [1, 2], 4, [(1, 2)]) == [[1], [2]]


def test_parting_a_pair_moves_children_only_to_the_next_table():
    groups = cut_into_tables(range(12), 4, [(0, 1)])
    assert as_sets(groups) == [{0, 2, 3, 4}, {1, 5, 6, 7}, {8, 9, 10, 11}]


@pytest.mark.parametrize("share", [0.3, 0.6, 1])
def test_a_tangle_of_pairs_is_still_kept_apart(share):
    luck, line = Random(1), range(36)
    pairs = [pair for pair in combinations(line, 2) if luck.random() < share]
    check(cut_into_tables(line, 6, pairs), line, 6, pairs)
    check(follow_chart(deal_into_tables(line, 6), line, 6, pairs), line, 6, pairs)


@seeded
@given(charts(), classes(), sizes)
def test_any_chart_seats_everyone_once_and_parts_every_pair(chart, school_class, size):
    present, pairs = school_class
    check(follow_chart(chart, present, size, pairs), present, size, pairs)


@seeded
@given(charts(), classes())
def test_a_chart_that_fits_is_followed_exactly(chart, school_class):
    pairs = [pair for pair in school_class[1] if not together(chart, [pair])]
    present = [child for table in chart for child in table]
    assert as_sets(follow_chart(chart, present, 36, pairs)) == as_sets(chart)


CHART = [[1, 2, 3, 4], [5, 6, 7, 8]]


@pytest.mark.parametrize(
    ("present", "size", "pairs", "expected"),
    [
        pytest.param([1, 2, 5, 6, 7], 4, [], [{1, 2}, {5, 6, 7}], id="absent"),
        pytest.param([1, 2, 5, 6, 7, 9], 4, [], [{1, 2, 9}, {5, 6, 7}], id="unlisted"),
        pytest.param([1, 2, 5, 6, 7, 9], 4, [(1, 9)], [{1, 2}, {5, 6, 7, 9}], id="unlisted pair"),
        pytest.param([1, 5, 6, 7], 4, [], [{1, 5, 6, 7}], id="left alone"),
        pytest.param([1, 2, 3, 4, 5, 6], 3, [], [{1, 3}, {5, 6}, {2, 4}], id="smaller tables"),
        pytest.param(range(1, 9), 6, [], as_sets(CHART), id="larger tables"),
        pytest.param(range(1, 8), 4, [(1, 2)], [{1, 3, 4}, {2, 5, 6, 7}], id="pair, free seat"),
        pytest.param(range(1, 9), 4, [(1, 2)], [{1, 3, 4, 8}, {2, 5, 6, 7}], id="pair, swap"),
        pytest.param([], 4, [], [], id="nobody"),
    ],
)
def test_a_chart_copes_with_the_day(present, size, pairs, expected):
    assert as_sets(follow_chart(CHART, present, size, pairs)) == expected


def test_a_child_seated_alone_on_purpose_stays_alone():
    assert as_sets(follow_chart([[1], [2, 3]], [1, 2, 3], 4, [])) == [{1}, {2, 3}]
