from django.db import models

from classroom.people.rosters.models import SchoolClass


class Retention(models.Model):
    """How long the school keeps a class that nobody uses, in one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    months = models.PositiveSmallIntegerField(default=15)
    # Something was erased, and the database file has not been rewritten since.
    needs_scrubbing = models.BooleanField(default=False)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_retention")]

    def __str__(self) -> str:
        return f"{self.months} months"


class Expiry(models.Model):
    """The warning that a class will be deleted. It counts only once a teacher has seen it."""

    school_class = models.OneToOneField(SchoolClass, models.CASCADE, related_name="expiry")
    # The time of deletion that the class's teachers were told.
    delete_at = models.DateTimeField(null=True, blank=True)
    is_shown = models.BooleanField(default=False)
    # If this is long ago, the server was off or this is a restored backup.
    checked_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "expiries"

    def __str__(self) -> str:
        return f"Expiry {self.pk}"


class Deletion(models.Model):
    """The class is closed to everyone, and its rows are being deleted a few at a time."""

    school_class = models.OneToOneField(SchoolClass, models.CASCADE, related_name="deletion")

    def __str__(self) -> str:
        return f"Deletion {self.pk}"
