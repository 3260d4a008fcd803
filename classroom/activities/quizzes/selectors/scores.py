"""A child's status, score and gain on a quiz, as every quiz report counts them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet, TextChoices
from django.utils.translation import gettext_lazy as _

from classroom.activities.quizzes.models import Attempt, Quiz
from classroom.learning.marks import Tally
from classroom.people.rosters.models import Enrollment


class Status(TextChoices):
    """When a quiz closes, `NOT_STARTED` becomes `ABSENT` and `WORKING` becomes `UNFINISHED`."""

    NOT_STARTED = "not-started", _("Not started")
    WORKING = "working", _("Working")
    ABSENT = "absent", _("Absent")
    UNFINISHED = "unfinished", _("Unfinished")
    FINISHED = "finished", _("Finished")
    JOINED_LATER = "joined-later", _("Joined later")

    def label_for(self, quiz: Quiz) -> str:
        """For homework, "Absent" reads "Not done"."""
        return str(_("Not done") if self is Status.ABSENT and not quiz.step_id else self.label)


def status_of(quiz: Quiz, child: Enrollment, attempt: Attempt | None) -> Status:
    if attempt and attempt.finished_at:
        return Status.FINISHED
    may_answer = not quiz.given_at or quiz.is_open() or (attempt and attempt.is_making_up())
    if attempt and attempt.started_at:
        return Status.WORKING if may_answer else Status.UNFINISHED
    if may_answer:
        return Status.NOT_STARTED
    return Status.JOINED_LATER if child.joined_after(quiz.closes_at) else Status.ABSENT


class Score(Tally):
    """Out of the questions answered: one that was never answered is not wrong."""

    @classmethod
    def of(cls, marks: Iterable[bool]) -> "Score":
        marks = list(marks)
        return cls(sum(marks), len(marks))

    @property
    def answered(self) -> int:
        return self.total


def with_scores(attempts: QuerySet[Attempt]) -> QuerySet[Attempt]:
    """Annotate the counts that `score_of` reads, and skip loading the large `paper` field."""
    right = Count("answers", filter=Q(answers__correct=True))
    return attempts.defer("paper").annotate(right=right, answered=Count("answers"))


def score_of(attempt: Attempt | None) -> Score:
    return Score(getattr(attempt, "right", 0), getattr(attempt, "answered", 0))


@dataclass(frozen=True)
class Gain:
    """Counts only questions that the same child answered both times."""

    before: Score
    after: Score

    @classmethod
    def of(cls, pairs: Iterable[tuple[bool, bool]]) -> "Gain | None":
        pairs = list(pairs)
        if not pairs:
            return None
        return cls(Score.of(pair[0] for pair in pairs), Score.of(pair[1] for pair in pairs))

    @property
    def points(self) -> int | None:
        """The difference between the two rounded percentages, or None with too few answers."""
        before, after = self.before.percent, self.after.percent
        return None if before is None or after is None else after - before

    @property
    def more_right(self) -> int:
        return self.after.right - self.before.right
