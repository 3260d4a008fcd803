from classroom.activities.learn.models import LearnPlan
from classroom.lessons.models import Step


def may_learn(running_step: Step | None) -> bool:
    """Learn shows the answers, so it is closed during any other step, such as a live quiz."""
    return running_step is None or running_step.kind == LearnPlan.STEP_KIND
