from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.activities.quizzes.models import Quiz
from classroom.lessons.activity import Activity, register
from classroom.lessons.models import Step


@register
class LiveQuiz(Activity):
    kind = "quiz"
    settings_model = Quiz
    plan_route = "quizzes:new"
    add_label = gettext_lazy("a quiz")
    order = 90

    def title(self, step: Step) -> str:
        return _("Quiz: %(title)s") % {"title": step.quiz.name}
