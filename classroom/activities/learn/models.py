from django.db import models
from django.utils import timezone

from classroom.activities.learn.rounds.state import Round
from classroom.people.rosters.models import Student


class LearnPlan(models.Model):
    """What a Learn step teaches."""

    step = models.OneToOneField("class_sessions.Step", models.CASCADE, related_name="learn_plan")
    # Postal codes. Empty means whatever the class is studying when the step starts.
    states = models.JSONField(default=list)
    # The state whose card the teacher is presenting on the projector, if any.
    presenting = models.CharField(max_length=2, blank=True)

    def __str__(self) -> str:
        return f"Learn plan {self.pk}"


class CurrentRound(models.Model):
    """A child's latest round. Earlier ones leave only their observations."""

    student = models.OneToOneField(Student, models.CASCADE, related_name="+")
    # The set that it was planned for, as postal codes.
    states = models.JSONField(default=list)
    stored_round = models.JSONField(default=dict)
    started_at = models.DateTimeField(default=timezone.now)
    # While the card after a miss is up: the real place that the child took for the answer.
    mistake = models.CharField(max_length=60, blank=True)

    def __str__(self) -> str:
        return f"Round {self.pk}"

    @property
    def round(self) -> Round:
        return Round.from_dict(self.stored_round)
