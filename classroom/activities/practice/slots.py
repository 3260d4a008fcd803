"""Practice's parts of pages that belong to other apps."""

from collections.abc import Iterable

from django.urls import reverse

from classroom.activities.practice.lighting import class_map_of
from classroom.activities.practice.topics import Topic
from classroom.lessons.models import Session
from classroom.people.rosters.models import Enrollment
from classroom.web.ui import slots
from classroom.web.ui.slots import Panel

slots.fill_with_template("student-head", "activities/practice/assets.html", order=20)
slots.fill_with_template("student-ways", "activities/practice/way.html", order=20)
slots.fill_with_template("my-map-button", "activities/practice/my_map_button.html")
slots.fill_with_template("console-head", "activities/practice/console/assets.html")
slots.fill_with_template("wall-head", "activities/practice/console/assets.html")
slots.fill_with_template("first-step", "activities/practice/console/first_step.html", order=20)


@slots.fill("side-questions")
def side_questions(
    child: Enrollment | None, skills: Iterable[str] | None, states: Iterable[str] | None
) -> Panel:
    """Questions to answer while waiting for a turn. With no child, it is a teacher's try-out."""
    route = "practice:side" if child else "practice:try-side"
    url = f"{reverse(route)}?{Topic.of(skills or (), states or ()).query}"
    return Panel("activities/practice/side.html", {"url": url})


@slots.fill("class-map")
def class_map(session: Session | None) -> Panel | None:
    """The states that the class has lit, for a dark page that fetches itself on a timer."""
    if session is None:
        return None
    return Panel("activities/practice/class_map.html", {"map": class_map_of(session)})
