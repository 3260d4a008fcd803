from django.db import models

from classroom.people.rosters.models import SchoolClass

MAX_SENTENCE_LENGTH = 140
MAX_SOUND_LENGTH = 30


class ClassHook(models.Model):
    """A teacher's hook for one state, which their class sees in place of the built-in one."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="hooks")
    state = models.CharField(max_length=2)
    sentence = models.CharField(max_length=MAX_SENTENCE_LENGTH)
    spanish_sentence = models.CharField(max_length=MAX_SENTENCE_LENGTH, blank=True)
    # The words of the sentence that sound like each name. A hook that is a rhyme may have none.
    state_sound = models.CharField(max_length=MAX_SOUND_LENGTH, blank=True)
    capital_sound = models.CharField(max_length=MAX_SOUND_LENGTH, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["school_class", "state"], name="one_hook_per_state")
        ]

    def __str__(self) -> str:
        return f"Hook for {self.state} in class {self.school_class_id}"
