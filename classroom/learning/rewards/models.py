from django.db import models
from django.utils.translation import gettext_lazy as _

from classroom.people.rosters.models import Student


class Grade(models.IntegerChoices):
    """How fine a card is. The value is the number of days of recall that it takes."""

    BRONZE = 1, _("Bronze")
    SILVER = 2, _("Silver")
    GOLD = 3, _("Gold")
    DIAMOND = 5, _("Diamond")


class Card(models.Model):
    """A state in a child's collection. It is stored so that forgetting cannot take it away."""

    student = models.ForeignKey(Student, models.CASCADE, related_name="+", db_index=False)
    state = models.CharField(max_length=2)
    # School days with a right answer that left the capital known. It stops at the top grade.
    days = models.PositiveSmallIntegerField(default=1)
    earned_at = models.DateTimeField()
    # When the latest of those days was counted.
    recalled_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["student", "state"], name="one_card")]

    def __str__(self) -> str:
        return f"Card {self.pk}"

    @property
    def grade(self) -> Grade:
        return max(grade for grade in Grade if grade <= self.days)


class Profile(models.Model):
    """A child's stars and character. A child with no row has no stars and has not picked."""

    student = models.OneToOneField(Student, models.CASCADE, primary_key=True, related_name="+")
    stars = models.PositiveIntegerField(default=0)
    # A key of `geography.pictures.CHARACTERS`, or empty until the child picks.
    character = models.CharField(max_length=30, blank=True)

    def __str__(self) -> str:
        return f"Profile {self.pk}"
