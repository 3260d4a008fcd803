from django.db import models

from classroom.people.rosters.models import Enrollment, SchoolClass


class ClassWord(models.Model):
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="words")
    letters = models.CharField(max_length=24)
    allowed = models.BooleanField(default=False)
    # Kept only until the teacher decides.
    suggested_by = models.ForeignKey(
        Enrollment, models.SET_NULL, null=True, blank=True, related_name="suggestions"
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["school_class", "letters"], name="word_listed_once")
        ]

    def __str__(self) -> str:
        return self.letters
