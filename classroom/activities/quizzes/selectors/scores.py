"""The few ideas that every quiz report shares."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet, TextChoices
from django.utils.translation import gettext_lazy as _

from classroom.activities.quizzes.models import Attempt, Quiz
from classroom.learning.marks import Tally
from classroom.people.rosters.models import Enrollment


class Status(TextChoices):
    """The first two hold while the child may still answer, and become the next two after."""

    NOT_STARTED = "not-started", _("Not started")
    WORKING = "working", _("Working")
    ABSENT = "absent", _("Absent")
    UNFINISHED = "unfinished", _("Unfinished")
    FINISHED = "finished", _("Finished")
    JOINED_LATER = "joined-later", _("Joined later")

    def label_for(self, quiz: Quiz) -> str:
        """Nobody is absent from homework."""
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
    """For `score_of`. Their papers are left unread."""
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
        """The difference of the two percentages as they are shown. None where they are not."""
        before, after = self.before.percent, self.after.percent
        return None if before is None or after is None else after - before

    @property
    def more_right(self) -> int:
        return self.after.right - self.before.right
