from typing import Any

from django import template

from classroom.quizzes.models import Quiz
from classroom.quizzes.selectors import quiz_results

register = template.Library()


@register.inclusion_tag("quizzes/_progress.html")
def quiz_progress(quiz: Quiz) -> dict[str, Any]:
    """Names children, so it is for the teacher's pages and never the projector."""
    return {"quiz": quiz, "results": quiz_results(quiz)}
