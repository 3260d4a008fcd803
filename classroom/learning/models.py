from django.db import models
from django.utils import timezone

from classroom.rosters.models import Student


class Observation(models.Model):
    """One piece of evidence about one fact, from something the child really did.

    Store, change and delete these through `services`, which keeps the other tables in step.
    """

    class Source(models.TextChoices):
        CLAIM = "claim"
        MISSED_MATCH = "missed-match"
        SIDE = "side"
        PRACTICE = "practice"
        QUIZ = "quiz"

    student = models.ForeignKey(Student, models.CASCADE, related_name="observations")
    step = models.ForeignKey(
        "class_sessions.Step", models.CASCADE, null=True, blank=True, related_name="observations"
    )
    source = models.CharField(max_length=20, choices=Source)
    fact = models.CharField(max_length=40)
    # What the child gave: a city's name, or the code of the state that they took it for.
    # Empty when a typed answer is no real place. Never free text.
    answer = models.CharField(max_length=60, blank=True)
    correct = models.BooleanField()
    # How many answers were on offer, to allow for guessing. 0 where it was typed.
    choices = models.PositiveSmallIntegerField(default=0)
    # The answer was on the screen, so this shows reading and not recall.
    hinted = models.BooleanField(default=False)
    observed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["student", "observed_at", "id"], name="answers_of_a_child"),
        ]

    def __str__(self) -> str:
        return f"{self.fact}: {'right' if self.correct else 'wrong'}"

    @property
    def is_answer(self) -> bool:
        """Whether this counts in "right out of answers". `ANSWERS` is the same test."""
        return not self.hinted and self.source != self.Source.MISSED_MATCH


ANSWERS = models.Q(hinted=False) & ~models.Q(source=Observation.Source.MISSED_MATCH)


# The tables below are derived from the observations. Read them through `selectors`.


class Learner(models.Model):
    student = models.OneToOneField(Student, models.CASCADE, primary_key=True, related_name="+")
    # Rows made by another version of the model are rebuilt.
    version = models.PositiveSmallIntegerField()
    latest_at = models.DateTimeField(null=True)
    # A `recall.state.Form` for each skill.
    forms = models.JSONField(default=dict)
    # An `estimates.AskedAbout` for each state.
    borders = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Learner {self.pk}"


class Memory(models.Model):
    """One child and one true fact. Times are Unix seconds, which load faster than datetimes."""

    student = models.ForeignKey(Student, models.CASCADE, related_name="+", db_index=False)
    skill = models.CharField(max_length=20)
    fact = models.CharField(max_length=40)
    answers = models.PositiveIntegerField()
    right = models.PositiveIntegerField()
    seen_at = models.FloatField()
    was_known = models.BooleanField(default=False)
    # The fields of `recall.proof.Proof`.
    evidence = models.FloatField()
    misses = models.FloatField()
    level = models.FloatField()
    proved_day = models.PositiveIntegerField()
    stability = models.FloatField()
    fades_day = models.PositiveIntegerField()
    due_at = models.FloatField()
    answered_at = models.FloatField()
    right_at = models.FloatField()
    # A `recall.state.Trace`, as JSON text that is parsed only when needed.
    trace = models.TextField()
    # The `mistakes.Mistakes` since the last right answer. Null for none, and for a border.
    confused_with = models.JSONField(null=True)

    class Meta:
        verbose_name_plural = "memories"
        constraints = [models.UniqueConstraint(fields=["student", "fact"], name="one_memory")]
        indexes = [
            models.Index(fields=["student", "skill"], name="memories_of_a_skill"),
            models.Index(
                fields=["student", "skill"],
                condition=models.Q(confused_with__isnull=False),
                name="confused_memories",
            ),
        ]

    def __str__(self) -> str:
        return f"Memory {self.pk}"


class SkillDay(models.Model):
    """One child's day in one skill, in the school's time zone."""

    student = models.ForeignKey(Student, models.CASCADE, related_name="+", db_index=False)
    skill = models.CharField(max_length=20)
    day = models.DateField()
    answers = models.PositiveIntegerField(default=0)
    right = models.PositiveIntegerField(default=0)
    # The sum up to a day is the number of facts known on it. A fact is booked out ahead of time,
    # on the day when it will fade, so there are rows for days to come.
    known_change = models.IntegerField(default=0)
    # Facts that became known for the first time.
    learned = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["student", "skill", "day"], name="one_skill_day")
        ]

    def __str__(self) -> str:
        return f"{self.skill} on {self.day}"
