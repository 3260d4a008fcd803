from django.db import models
from django.utils import timezone

from classroom.rosters.models import Enrollment


class SignIn(models.Model):
    """One child on one browser."""

    enrollment = models.ForeignKey(Enrollment, models.CASCADE, related_name="sign_ins")
    token_hash = models.CharField(max_length=64, unique=True)
    version = models.PositiveIntegerField()
    signed_in_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Sign-in {self.pk}"
