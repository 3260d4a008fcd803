from typing import Any

from django import template

from classroom.activities.quizzes.models import Quiz
from classroom.activities.quizzes.selectors import quiz_results

register = template.Library()


@register.inclusion_tag("activities/quizzes/_progress.html")
def quiz_progress(quiz: Quiz) -> dict[str, Any]:
    """Names children, so it is for the teacher's pages and never the projector."""
    return {"quiz": quiz, "results": quiz_results(quiz)}
