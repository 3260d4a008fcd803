from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from classroom.quizzes.models import Attempt, Quiz
from classroom.quizzes.selectors.scores import Score
from classroom.rosters.models import SchoolClass


@dataclass(frozen=True)
class QuizSummary:
    quiz: Quiz
    finished: int
    score: Score


def quizzes_of(school_class: SchoolClass) -> QuerySet[Quiz]:
    """Newest first."""
    return school_class.quizzes.select_related("step").order_by("-created_at", "-pk")


def summaries(quizzes: list[Quiz]) -> list[QuizSummary]:
    rows = (
        Attempt.objects.filter(quiz__in=quizzes)
        .values("quiz")
        .annotate(
            finished=Count("pk", filter=Q(finished_at__isnull=False), distinct=True),
            right=Count("answers", filter=Q(answers__correct=True)),
            answered=Count("answers"),
        )
    )
    totals = {row["quiz"]: (row["finished"], Score(row["right"], row["answered"])) for row in rows}
    return [QuizSummary(quiz, *totals.get(quiz.pk, (0, Score()))) for quiz in quizzes]
