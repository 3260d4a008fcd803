"""What importing a list would do to a class. Each row ends up in exactly one of four groups."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from classroom.people.accounts.models import Teacher
from classroom.people.rosters import selectors
from classroom.people.rosters.matching import Likeness, Match, have_one_name, ids_differ, match
from classroom.people.rosters.models import Enrollment, SchoolClass
from classroom.people.rosters.names import Listed, Name
from classroom.people.rosters.reading.entries import Entry
from classroom.people.rosters.reading.lists import ClassList
from classroom.people.rosters.services import MAX_STUDENTS


class Known(NamedTuple):
    row: int
    child: Listed
    enrollment: Enrollment
    is_sure: bool
    has_another_name: bool
    """It may have matched by its legal name, which the form does not carry."""

    @property
    def gets_id(self) -> bool:
        return self.is_sure and bool(self.child.school_id) and not self.enrollment.student.school_id


class Namesake(NamedTuple):
    """A child of the class with no id, whose name is in the list with several."""

    enrollment: Enrollment
    rows: list[Listed]
    likeliest: Listed | None


class Returning(NamedTuple):
    """A row that may be a child whom the teacher has, or had, somewhere else."""

    row: int
    child: Listed
    places: list[Enrollment]
    """Where each child whom it may be was last."""
    removed_here: Enrollment | None
    is_sure: bool


@dataclass
class Preview:
    room: int
    new: list[Entry] = field(default_factory=list)
    known: list[Known] = field(default_factory=list)
    returning: list[Returning] = field(default_factory=list)
    skipped: list[Entry] = field(default_factory=list)
    namesakes: list[Namesake] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def fits(self) -> bool:
        return len(self.new) + sum(not row.removed_here for row in self.returning) <= self.room

    @property
    def unsettled(self) -> list[Enrollment]:
        return [namesake.enrollment for namesake in self.namesakes]

    @property
    def has_questions(self) -> bool:
        return bool(self.skipped or self.returning or self.namesakes or self.notes)


def preview(school_class: SchoolClass, found: ClassList, teacher: Teacher | None = None) -> Preview:
    everyone = list(selectors.ever_enrolled(school_class))
    present = [child for child in everyone if child.removed_at is None]
    result = Preview(MAX_STUDENTS - len(present), skipped=found.skipped)
    rows = _accepted(found)
    strangers = []
    for (entry, child), matched in zip(rows, _match(rows, everyone), strict=True):
        if matched and matched.likeness is not Likeness.ALIKE and matched.enrollment in present:
            is_sure = matched.likeness is Likeness.SAME
            result.known.append(
                Known(entry.row, child, matched.enrollment, is_sure, bool(entry.legal_name))
            )
        else:
            strangers.append((entry, child, matched))
    last_places = selectors.last_places(teacher, school_class) if teacher else []
    places = [place for place in last_places if place not in present]
    elsewhere = _match([(entry, child) for entry, child, _matched in strangers], places)
    for (entry, child, here), there in zip(strangers, elsewhere, strict=True):
        if returning := _returning(entry.row, child, here, there, places):
            result.returning.append(returning)
        elif here:
            result.skipped.append(entry._replace(reason=_resemblance(here.enrollment)))
        else:
            result.new.append(entry)
    result.skipped.sort(key=lambda entry: entry.row)
    result.namesakes = _namesakes(result, present)
    result.notes = _taken_ids(result.new, present)
    return result


def may_know_any(teacher: Teacher, found: ClassList) -> bool:
    """Whether a list for a class that is yet to be made may name a child of the teacher's."""
    return any(_match(_accepted(found), list(selectors.last_places(teacher))))


def _accepted(found: ClassList) -> list[tuple[Entry, Listed]]:
    return [(entry, entry.child) for entry in found.entries if entry.child and not entry.reason]


def _match(
    rows: Sequence[tuple[Entry, Listed]], children: Sequence[Enrollment]
) -> list[Match | None]:
    legal: list[Name | None] = [entry.legal_name for entry, _child in rows]
    return match([child for _entry, child in rows], children, legal)


def _returning(
    row: int, child: Listed, here: Match | None, there: Match | None, places: Sequence[Enrollment]
) -> Returning | None:
    removed = here.enrollment if here and here.enrollment.removed_at else None
    if not removed and not there:
        return None
    students = {each.enrollment.student_id for each in (here, there) if each}
    options = [
        place
        for place in places
        if place.student_id in students or have_one_name(child.name, place.student.full_name)
    ]
    is_sure = False
    if there and there.likeness is Likeness.SAME and not here:
        place = there.enrollment
        # Taking a child from a class that still meets is never the default.
        is_free = place.removed_at or place.school_class.archived_at
        is_sure = bool(is_free and child.school_id and place.student.school_id)
        options.sort(key=lambda option: option != place)
    return Returning(row, child, options, removed, is_sure)


def _namesakes(result: Preview, present: Sequence[Enrollment]) -> list[Namesake]:
    unsure = [known for known in result.known if not known.is_sure]
    open_rows = [known.child for known in unsure] + [e.child for e in result.new if e.child]
    found = []
    for child in present:
        own = next((known for known in result.known if known.enrollment == child), None)
        if child.student.school_id or (own and own.is_sure):
            continue
        name = child.student.full_name
        rows = [row for row in open_rows if row.school_id and have_one_name(row.name, name)]
        if rows:
            found.append(Namesake(child, rows, own.child if own else None))
    return found


def _taken_ids(new: Sequence[Entry], present: Sequence[Enrollment]) -> list[str]:
    text = _("Row %(number)d has the id that %(name)s has in this class. Check the ids.")
    holders = [child.student for child in present if child.student.school_id]
    return [
        text % {"number": entry.row, "name": student.full_name}
        for entry in new
        if entry.child and entry.child.school_id
        for student in holders
        if not ids_differ(entry.child.school_id, student.school_id)
    ]


def _resemblance(child: Enrollment) -> str:
    student = child.student
    if student.school_id:
        text = _("This may be %(name)s (id %(id)s), whom the class already has.")
    else:
        text = _("This may be %(name)s, whom the class already has.")
    return text % {"name": student.full_name, "id": student.school_id}
