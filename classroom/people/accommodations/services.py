from collections.abc import Mapping
from typing import Any

from django.db import transaction

from classroom.people.accommodations.signals import accommodations_changed
from classroom.people.rosters.channels import student_channel
from classroom.people.rosters.locks import lock_classes
from classroom.people.rosters.models import Student
from classroom.web.live import publish


@transaction.atomic
def change_settings(changes: Mapping[Student, Mapping[str, Any]]) -> None:
    """Write only the fields named. Each child's games and open pages follow at once."""
    lock_classes(enrollments__student__in=list(changes))
    for student, values in changes.items():
        row = Student.objects.filter(pk=student.pk)
        before = row.first()
        row.update(**values)
        if before:
            accommodations_changed.send(Student, before=before, values=values)
        for enrollment_id in student.enrollments.values_list("pk", flat=True):
            publish.restart(student_channel(enrollment_id))
