from django.db import models

from classroom.lessons.models import Step
from classroom.people.rosters.models import Enrollment


class Poll(models.Model):
    step = models.OneToOneField(Step, models.CASCADE, related_name="poll")
    question = models.CharField(max_length=100)

    def __str__(self):
        return self.question


class Vote(models.Model):
    poll = models.ForeignKey(Poll, models.CASCADE, related_name="votes")
    enrollment = models.ForeignKey(Enrollment, models.CASCADE, related_name="votes")
    state = models.CharField(max_length=20)

    def __str__(self):
        return self.state
