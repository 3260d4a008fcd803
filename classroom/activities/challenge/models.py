from django.db import models
from django.utils.translation import gettext_lazy as _

from classroom.learning.sets.models import MAX_STATES_LENGTH
from classroom.lessons.models import Step
from classroom.people.rosters.models import Student

# After this many misses the place is shown. A turn's result is its misses, up to this number.
MISSES_TO_SHOW = 2


class Goal(models.TextChoices):
    STATES = "states", _("Find the states")
    CAPITALS = "capitals", _("Find the capitals")


class ChallengePlan(models.Model):
    """The settings of a step. Here and below, states are postal codes with spaces between them."""

    STEP_KIND = "challenge"

    step = models.OneToOneField(Step, models.CASCADE, related_name="challenge_plan")
    states = models.CharField(max_length=MAX_STATES_LENGTH)
    # Planned on the class's own set, so `states` changes with that until the step starts.
    follows_class = models.BooleanField(default=False)
    # Empty lets each child choose.
    goal = models.CharField(max_length=10, choices=Goal, blank=True)
    allows_clock = models.BooleanField(default=True)

    def __str__(self) -> str:
        return f"Challenge plan {self.pk}"


class Run(models.Model):
    """A child's latest go at a map, kept so that a reload loses nothing. The next replaces it."""

    student = models.OneToOneField(Student, models.CASCADE, primary_key=True, related_name="+")
    step = models.ForeignKey(Step, models.CASCADE, null=True, blank=True, related_name="+")
    goal = models.CharField(max_length=10, choices=Goal)
    # The blank states of the map, in order of name.
    states = models.CharField(max_length=MAX_STATES_LENGTH)
    # Those to find, in the order asked: all of them, or only the ones missed last time.
    targets = models.CharField(max_length=MAX_STATES_LENGTH)
    # The misses on each target found so far.
    results = models.JSONField(default=list)
    # The wrong states tapped for the current target, and whether its place has been shown.
    missed = models.CharField(max_length=MAX_STATES_LENGTH, blank=True)
    is_shown = models.BooleanField(default=False)
    # Rises with every change, and goes on rising in the next run. A tap must carry it to count.
    number = models.PositiveIntegerField(default=0)
    # Null with the clock off.
    milliseconds = models.PositiveIntegerField(null=True, blank=True)
    started_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Run {self.pk}"

    @property
    def found(self) -> dict[str, int]:
        """The misses on each state found so far, in order."""
        return dict(zip(self.targets.split(), self.results, strict=False))

    @property
    def target(self) -> str:
        """The state to find now, or "" at the end."""
        return next(iter(self.targets.split()[len(self.results) :]), "")

    @property
    def to_work_on(self) -> list[str]:
        return [code for code, misses in self.found.items() if misses]

    @property
    def score(self) -> int:
        """States found at the first try."""
        return sum(not misses for misses in self.results)

    @property
    def length(self) -> int:
        return len(self.targets.split())

    @property
    def is_whole_set(self) -> bool:
        """Only such a run can be a best."""
        return self.length == len(self.states.split())

    @property
    def seconds(self) -> int | None:
        return None if self.milliseconds is None else self.milliseconds // 1000


class Best(models.Model):
    """A result that beat all of the child's earlier ones on the same states and goal.

    The beaten ones stay, so that undoing a wrong sign-in or a session brings the last one back.
    """

    student = models.ForeignKey(Student, models.CASCADE, related_name="+")
    # A best outlives its class, which the child may have left.
    step = models.ForeignKey(Step, models.SET_NULL, null=True, blank=True, related_name="+")
    goal = models.CharField(max_length=10, choices=Goal)
    states = models.CharField(max_length=MAX_STATES_LENGTH)
    score = models.PositiveSmallIntegerField()
    seconds = models.PositiveIntegerField(null=True, blank=True)
    set_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Best {self.pk}"

    @property
    def is_perfect(self) -> bool:
        return self.score == len(self.states.split())

    @property
    def rank(self) -> tuple[int, bool, int]:
        """Higher is better. Time only breaks a tie, so that rushing never pays."""
        return self.score, self.seconds is not None, -(self.seconds or 0)
