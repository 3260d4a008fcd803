"""What importing a list would do to a class."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from classroom.rosters import selectors
from classroom.rosters.matching import Likeness, Match, match
from classroom.rosters.models import Enrollment, SchoolClass
from classroom.rosters.names import Listed
from classroom.rosters.reading.entries import Entry
from classroom.rosters.reading.lists import ClassList
from classroom.rosters.services import MAX_STUDENTS


class Known(NamedTuple):
    child: Listed
    enrollment: Enrollment


@dataclass
class Preview:
    room: int
    new: list[Entry] = field(default_factory=list)
    known: list[Known] = field(default_factory=list)
    skipped: list[Entry] = field(default_factory=list)

    @property
    def fits(self) -> bool:
        return len(self.new) <= self.room


def preview(school_class: SchoolClass, found: ClassList) -> Preview:
    everyone = list(selectors.ever_enrolled(school_class))
    result = Preview(MAX_STUDENTS - sum(child.removed_at is None for child in everyone))
    matches = iter(match(found.children, everyone))
    for entry in found.entries:
        if entry.reason or not entry.child:
            result.skipped.append(entry)
        elif (matched := next(matches)) is None:
            result.new.append(entry)
        elif matched.likeness is Likeness.ALIKE:
            result.skipped.append(entry._replace(reason=_resemblance(matched)))
        else:
            # An id that may be a namesake's is not passed on.
            child = entry.child if matched.likeness is Likeness.SAME else Listed(entry.child.name)
            result.known.append(Known(child, matched.enrollment))
    return result


def _resemblance(matched: Match) -> str:
    student = matched.enrollment.student
    # A child who has left may be another teacher's by now.
    if matched.enrollment.removed_at:
        text = _("This may be %(name)s, who was removed earlier.")
    elif student.school_id:
        text = _("This may be %(name)s (id %(id)s), whom the class already has.")
    else:
        text = _("This may be %(name)s, whom the class already has.")
    return text % {"name": student.full_name, "id": student.school_id}
