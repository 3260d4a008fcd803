"""Erasing a child, and taking one out of whatever is under way."""

from django.db import transaction

from classroom.lessons.activity import activities
from classroom.operations.privacy import erasures
from classroom.operations.privacy.selectors.holdings import all_holdings
from classroom.operations.privacy.services.scrubbing import scrub_after_commit
from classroom.people.rosters import services as rosters
from classroom.people.rosters.locks import lock_classes
from classroom.people.rosters.models import Student


@transaction.atomic
def erase_child(student: Student) -> None:
    """Delete the child and all that is held on them, in every class."""
    lock_classes(enrollments__student=student)
    erasures.note_child(student)
    for enrollment in student.enrollments.order_by("school_class"):
        rosters.remove_student(enrollment)
    release_from_activities(student)
    for holdings in all_holdings():
        holdings.before_erasing(student)
    student.delete()
    scrub_after_commit()


def release_from_activities(student: Student) -> None:
    """Tell the activities about each class that the child has left, so that none waits for them."""
    for enrollment in student.enrollments.exclude(removed_at=None).order_by("school_class"):
        for activity in activities():
            activity.child_removed(enrollment)
