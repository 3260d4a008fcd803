from django.db import models

from classroom.people.rosters.models import Student


class SeenGuide(models.Model):
    """The child has finished or skipped this game's guided hand."""

    student = models.ForeignKey(Student, models.CASCADE, related_name="seen_guides", db_index=False)
    game = models.CharField(max_length=40)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["student", "game"], name="one_seen_guide_per_game")
        ]

    def __str__(self) -> str:
        return f"Student {self.student_id} has seen the guide to {self.game}"
