from django.db import models
from django.utils import timezone

from classroom.people.rosters.models import Enrollment, SchoolClass


class Session(models.Model):
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="sessions")
    opened_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["school_class"],
                condition=models.Q(ended_at=None),
                name="one_open_session_per_class",
            )
        ]

    def __str__(self) -> str:
        return f"Session {self.pk}"


class Step(models.Model):
    """One part of a session. `kind` names its activity, whose own model holds its settings."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="steps")
    position = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=20)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["session", "position"], name="one_step_per_position")
        ]

    def __str__(self) -> str:
        return f"Step {self.position} of session {self.session_id}"

    @property
    def is_running(self) -> bool:
        return self.started_at is not None and self.finished_at is None


class Attendance(models.Model):
    """The child opened their page while the session was open."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="attendances")
    enrollment = models.ForeignKey(Enrollment, models.CASCADE, related_name="attendances")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["session", "enrollment"], name="attends_once")
        ]

    def __str__(self) -> str:
        return f"Enrollment {self.enrollment_id} at session {self.session_id}"
