from django.conf import settings
from django.db import models
from django.utils import timezone

from classroom.people.rosters.models import SchoolClass

MAX_NAME_LENGTH = 40
# Fifty postal codes, with spaces between them.
MAX_STATES_LENGTH = 149


class OwnSet(models.Model):
    """A set that a teacher made. Only they can change it, and it is deleted with their account."""

    teacher = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    states = models.CharField(max_length=MAX_STATES_LENGTH)

    def __str__(self) -> str:
        return self.name


class StudiedSet(models.Model):
    """A set that a class studies from `starts_at` until its next one starts.

    It holds a copy of the name and states, so the class keeps them if the teacher's set is deleted.
    """

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="+")
    starts_at = models.DateTimeField(default=timezone.now)
    # A key of `geography.sets.built_in_sets`. Such a set is named in each reader's language.
    built_in = models.CharField(max_length=30, blank=True)
    own_set = models.ForeignKey(OwnSet, models.SET_NULL, null=True, blank=True, related_name="+")
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    states = models.CharField(max_length=MAX_STATES_LENGTH)

    def __str__(self) -> str:
        return self.built_in or self.name
