from django.db import models
from django.utils import timezone

from classroom.rosters.models import Student


class Observation(models.Model):
    """One piece of evidence about one fact, from something the child really did."""

    class Source(models.TextChoices):
        CLAIM = "claim"
        MISSED_MATCH = "missed-match"

    student = models.ForeignKey(Student, models.CASCADE, related_name="observations")
    step = models.ForeignKey(
        "class_sessions.Step", models.CASCADE, null=True, blank=True, related_name="observations"
    )
    source = models.CharField(max_length=20, choices=Source)
    fact = models.CharField(max_length=40)
    answer = models.CharField(max_length=60, blank=True)
    correct = models.BooleanField()
    # How many answers were on offer, to allow for guessing. 0 where none was chosen.
    choices = models.PositiveSmallIntegerField(default=0)
    # The answer was on the screen, so this shows reading and not recall.
    hinted = models.BooleanField(default=False)
    observed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.fact}: {'right' if self.correct else 'wrong'}"
