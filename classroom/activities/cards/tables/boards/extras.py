"""The children's characters and the class's own hooks, which a board shows beside the game.

They are read when a page opens and then kept, so that drawing a move needs no query.
"""

import threading
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from classroom.activities.cards.tables.models import Seat, Table
from classroom.learning.hooks.cards import StateCard, built_in_card, replaced_card
from classroom.learning.hooks.models import ClassHook
from classroom.learning.rewards.selectors import characters_of
from classroom.learning.rewards.stars import STARTERS
from geography.pictures import ROBOT, Character

MAX_TABLES_CACHED = 512


@dataclass(frozen=True, slots=True)
class Extras:
    characters: Mapping[int, Character]
    """By the student's id."""
    own_hooks: Mapping[str, ClassHook]

    def character_at(self, seat: Seat) -> Character:
        if seat.shows_bot:
            return ROBOT
        # A teacher who tries a game out has no character of their own.
        student_id = seat.enrollment.student_id if seat.enrollment else 0
        return self.characters.get(student_id, STARTERS[0])

    def hook_card(self, code: str, language: str) -> StateCard:
        own = self.own_hooks.get(code)
        return replaced_card(own, language) if own else built_in_card(code, language)


_lock = threading.Lock()
_cache: OrderedDict[tuple[object, ...], Extras] = OrderedDict()


def extras_at(table: Table, seats: Sequence[Seat], *, fresh: bool = False) -> Extras:
    """With `fresh`, read them again, since a child may have picked another character."""
    students = tuple(s.enrollment.student_id for s in seats if s.enrollment and s.enrollment.pk)
    if table._state.adding:
        # A guide's table is never saved, and belongs to no class.
        return Extras(characters_of(students) if students else {}, {})
    # A restored database can reuse a table's id, so the key includes the table's start time.
    key = (table.pk, table.started_at, students)
    if fresh or (extras := _cache.get(key)) is None:
        hooks = ClassHook.objects.filter(school_class=table.school_class_id)
        extras = Extras(characters_of(students), {hook.state: hook for hook in hooks})
        with _lock:
            _cache[key] = extras
            if len(_cache) > MAX_TABLES_CACHED:
                _cache.popitem(last=False)
    return extras
