from typing import Any

from django import template

from classroom.quizzes.models import Quiz
from classroom.quizzes.selectors import quiz_results
from classroom.quizzes.wording import title_for_reader

register = template.Library()
register.filter(title_for_reader)


@register.inclusion_tag("quizzes/_progress.html")
def quiz_progress(quiz: Quiz) -> dict[str, Any]:
    """Names children, so it is for the teacher's pages and never the projector."""
    return {"quiz": quiz, "results": quiz_results(quiz)}
