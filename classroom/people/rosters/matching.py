"""Matches the rows of an imported list to the children of a class."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from classroom.people.rosters.models import Enrollment
from classroom.people.rosters.names import Listed, Name, fold, public

_SHORTEST_LASTING_ID = 3


class Likeness(Enum):
    SAME = auto()
    NAMESAKE = auto()
    """In the class, but nothing tells which of several with this name is which."""
    ALIKE = auto()
    """Perhaps the same child. Only the teacher can say."""


class Match(NamedTuple):
    enrollment: Enrollment
    likeness: Likeness

    @property
    def takes_an_id(self) -> bool:
        """A child who has left the class may be another teacher's by now."""
        child = self.enrollment
        return self.likeness is Likeness.SAME and not (child.removed_at or child.student.school_id)


def as_listed(enrollment: Enrollment) -> Listed:
    return Listed(enrollment.student.full_name, enrollment.student.school_id)


def ids_differ(one: str, other: str) -> bool:
    return bool(one and other) and _plain_id(one) != _plain_id(other)


def have_one_name(one: Name, other: Name) -> bool:
    return _letters(str(one)) == _letters(str(other))


def match(
    listed: Sequence[Listed],
    enrollments: Iterable[Enrollment],
    legal_names: Sequence[Name | None] = (),
) -> list[Match | None]:
    """A match or None for each row. No child is matched twice, and the surest rules go first.

    A row that gives a preferred name also matches by its legal one.
    """
    spellings = [
        {place: _Marks.of(child) for place, child in enumerate(listed)},
        {
            place: _Marks.of(listed[place]._replace(name=name))
            for place, name in enumerate(legal_names)
            if name
        },
    ]
    by_presence = sorted(enrollments, key=lambda child: (child.removed_at is not None, child.pk))
    children = {child: _Marks.of(as_listed(child)) for child in by_presence}
    found: dict[int, Match] = {}
    for rule, spelling in product(_RULES, spellings):
        rows = {place: marks for place, marks in spelling.items() if place not in found}
        groups = defaultdict(list)
        for place, marks in rows.items():
            groups[rule.key(marks)].append(place)
        fitting = {
            child: [place for place in groups[rule.key(own)] if rule.fits(rows[place], own)]
            for child, own in children.items()
        }
        for child, places in fitting.items():
            free = [place for place in places if place in rows]
            if not free:
                continue
            rivals = [c for c in fitting if free[0] in fitting[c] and c.removed_at is None]
            is_unclear = len(places) > 1 or any(rival != child for rival in rivals)
            is_namesake = is_unclear and rule.likeness is Likeness.SAME
            found[free[0]] = Match(child, Likeness.NAMESAKE if is_namesake else rule.likeness)
            del rows[free[0]], children[child]
    return [found.get(place) for place in range(len(listed))]


class _Marks(NamedTuple):
    name: Name
    letters: str
    first_words: list[str]
    last: str
    school_id: str

    @classmethod
    def of(cls, child: Listed) -> "_Marks":
        name = public(child.name)
        first_words = [_letters(word) for word in name.first.split()]
        school_id = _plain_id(child.school_id)
        letters = _letters(str(name)) or str(name)
        return cls(name, letters, first_words or [""], _letters(name.last), school_id)


def _plain_id(school_id: str) -> str:
    """Spreadsheets drop an id's leading zeros."""
    return re.sub(r"^0+(?=.)", "", school_id.casefold())


def _letters(text: str) -> str:
    return re.sub(r"[\s.,'’`\u02bb\u02bc-]", "", fold(text))


def _has_id(row: _Marks, child: _Marks) -> bool:
    return bool(row.school_id)


def _ids_agree(row: _Marks, child: _Marks) -> bool:
    return not row.school_id or not child.school_id


def _has_id_and_most_of_the_name(row: _Marks, child: _Marks) -> bool:
    """An id is not enough: another system, or a list that counts its rows, may have reused it."""
    is_long = len(row.school_id) >= _SHORTEST_LASTING_ID
    is_last_name_alike = row.last.startswith(child.last) or child.last.startswith(row.last)
    return (
        _has_id(row, child)
        and row.first_words[0] == child.first_words[0]
        and (is_long or is_last_name_alike)
    )


def _is_short_for(row: _Marks, child: _Marks) -> bool:
    """One has a middle name, a second last name or more than an initial."""
    short, long = sorted((row.last, child.last), key=len)
    shared = min(len(row.first_words), len(child.first_words))
    return (
        _ids_agree(row, child)
        and row.first_words[:shared] == child.first_words[:shared]
        and long.startswith(short)
    )


class _Rule(NamedTuple):
    key: Callable[[_Marks], Hashable]
    fits: Callable[[_Marks, _Marks], bool]
    likeness: Likeness


_RULES = (
    _Rule(lambda marks: (marks.school_id, marks.letters), _has_id, Likeness.SAME),
    _Rule(lambda marks: marks.school_id, _has_id_and_most_of_the_name, Likeness.SAME),
    _Rule(lambda marks: marks.name, _ids_agree, Likeness.SAME),
    _Rule(lambda marks: marks.letters, _ids_agree, Likeness.SAME),
    _Rule(lambda marks: marks.letters, lambda row, child: True, Likeness.ALIKE),
    _Rule(lambda marks: marks.school_id, _has_id, Likeness.ALIKE),
    _Rule(lambda marks: marks.first_words[0], _is_short_for, Likeness.ALIKE),
)
