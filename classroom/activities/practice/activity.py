from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.activities.practice.models import WarmUp
from classroom.learning.wording import skill_title
from classroom.lessons.activity import Activity, register
from classroom.lessons.models import Step
from geography.facts import Skill


@register
class Practice(Activity):
    kind = "practice"
    settings_model = WarmUp
    plan_route = "console:warm-up"
    add_label = gettext_lazy("a warm-up")
    order = 20

    def title(self, step: Step) -> str:
        if not step.warm_up.skill:
            return _("Warm-up")
        return _("Warm-up: %(skill)s") % {"skill": skill_title(Skill(step.warm_up.skill))}
