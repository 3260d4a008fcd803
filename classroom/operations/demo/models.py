from django.conf import settings
from django.db import models
from django.db.models.functions import Coalesce
from django.utils import timezone

from classroom.people.rosters.models import SchoolClass


class Demo(models.Model):
    """A teacher's demo class. Until it is complete, the class has no teachers and is hidden."""

    # Null until the school has a teacher.
    teacher = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    school_class = models.OneToOneField(SchoolClass, models.CASCADE, related_name="+")
    is_whole = models.BooleanField(default=False)
    # When the process that is making it last wrote to it. Null once it is being removed.
    worked_at = models.DateTimeField(null=True, blank=True, default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Coalesce("teacher", 0, output_field=models.BigIntegerField()),
                name="one_demo_without_a_teacher",
            )
        ]

    def __str__(self) -> str:
        return f"Demo {self.pk}"
