from django.utils.translation import gettext_lazy

from classroom.activities.cards.tables.boards.registry import BOARDS
from classroom.activities.cards.tables.models import GamePlan
from classroom.lessons.activity import Activity, register
from classroom.lessons.models import Step


@register
class CardGame(Activity):
    kind = "game"
    settings_model = GamePlan
    plan_route = "console:plan"
    add_label = gettext_lazy("a game")
    order = 50

    def title(self, step: Step) -> str:
        return str(BOARDS[step.game_plan.game].title)
