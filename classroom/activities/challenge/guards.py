from django.http import HttpRequest

from classroom.activities.challenge.models import ChallengePlan
from classroom.lessons.following import Visit
from classroom.people.rosters.models import Enrollment


def step_has_ended(request: HttpRequest, child: Enrollment, visit: Visit) -> bool:
    """Whether the page was opened in a challenge step that the teacher has since ended."""
    opened_in = request.GET.get("during", visit.during)
    if opened_in == visit.during:
        return False
    plans = ChallengePlan.objects.filter(step__session__school_class=child.school_class_id)
    return opened_in in map(str, plans.values_list("step_id", flat=True))
