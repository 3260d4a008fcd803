"""What each kind of step is called, and how it starts, stops and is copied."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from django.utils.translation import gettext as _

from classroom.activities.cards.seating.selectors import arrange
from classroom.activities.cards.tables.boards.registry import BOARDS
from classroom.activities.cards.tables.models import GamePlan
from classroom.activities.cards.tables.services.moves import send_notice
from classroom.activities.cards.tables.services.opening import start_game
from classroom.activities.practice.models import WarmUp
from classroom.activities.quizzes.services import copy_to_step
from classroom.learning.wording import skill_title
from classroom.lessons.models import Step
from classroom.lessons.services import finish_step, start_step
from classroom.people.rosters.models import Enrollment
from games.engine.moves import Halt
from geography.facts import Skill


class Activity(ABC):
    @abstractmethod
    def title(self, step: Step) -> str: ...

    @abstractmethod
    def copy(self, step: Step, to: Step) -> None: ...

    def start(self, step: Step, present: Sequence[Enrollment]) -> None:
        start_step(step)

    def stop(self, step: Step) -> None:
        finish_step(step)


class Game(Activity):
    def title(self, step: Step) -> str:
        return str(BOARDS[step.game_plan.game].title)

    def copy(self, step: Step, to: Step) -> None:
        plan = GamePlan.objects.get(step=step)
        plan.pk, plan.step, plan.stopped, plan.bell_at = None, to, False, None
        plan.save()

    def start(self, step: Step, present: Sequence[Enrollment]) -> None:
        start_game(step, arrange(step, present))

    def stop(self, step: Step) -> None:
        GamePlan.objects.filter(step=step).update(stopped=True)
        send_notice(step.tables.all(), Halt())
        finish_step(step)


class Quiz(Activity):
    def title(self, step: Step) -> str:
        return _("Quiz: %(title)s") % {"title": step.quiz.name}

    def copy(self, step: Step, to: Step) -> None:
        copy_to_step(step.quiz, to)


class Practice(Activity):
    def title(self, step: Step) -> str:
        if not step.warm_up.skill:
            return _("Warm-up")
        return _("Warm-up: %(skill)s") % {"skill": skill_title(Skill(step.warm_up.skill))}

    def copy(self, step: Step, to: Step) -> None:
        WarmUp.objects.create(step=to, skill=step.warm_up.skill, states=step.warm_up.states)


ACTIVITIES: dict[str, Activity] = {
    Step.Kind.GAME: Game(),
    Step.Kind.QUIZ: Quiz(),
    Step.Kind.PRACTICE: Practice(),
}
