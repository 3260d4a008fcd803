import math
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def table_count(head_count: int, table_size: int) -> int:
    return math.ceil(head_count / table_size)


def deal_into_tables(children: Sequence[T], table_size: int) -> list[list[T]]:
    """As few tables as will hold everyone, with head counts that differ by at most one."""
    count = table_count(len(children), table_size)
    return [list(children[first::count]) for first in range(count)]
