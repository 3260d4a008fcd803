from collections.abc import Mapping
from typing import Any

from django.db import transaction

from classroom.live import publish
from classroom.rosters.channels import student_channel
from classroom.rosters.locks import lock_classes
from classroom.rosters.models import Student


@transaction.atomic
def change_settings(changes: Mapping[Student, Mapping[str, Any]]) -> None:
    """Write only the fields named, and tell each child's open pages, in any of their classes."""
    lock_classes(enrollments__student__in=list(changes))
    for student, values in changes.items():
        Student.objects.filter(pk=student.pk).update(**values)
        for enrollment_id in student.enrollments.values_list("pk", flat=True):
            publish.restart(student_channel(enrollment_id))
