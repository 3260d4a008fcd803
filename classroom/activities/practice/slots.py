"""Practice's parts of pages that belong to other apps."""

from collections.abc import Iterable

from django.urls import reverse

from classroom.activities.practice.lighting import class_map_of
from classroom.activities.practice.topics import Topic
from classroom.lessons.models import Session
from classroom.people.rosters.models import Enrollment
from classroom.web.ui import slots
from classroom.web.ui.slots import Panel
from geography.atlas import load_atlas

slots.fill_with_template("student-head", "activities/practice/assets.html", order=20)
slots.fill_with_template("student-ways", "activities/practice/way.html", order=20)
slots.fill_with_template("console-head", "activities/practice/console/assets.html")
slots.fill_with_template("wall-head", "activities/practice/console/assets.html")
slots.fill_with_template("first-step", "activities/practice/console/first_step.html", order=20)


@slots.fill("side-questions")
def side_questions(
    child: Enrollment | None, skills: Iterable[str] | None, states: Iterable[str] | None
) -> Panel:
    """Questions to answer while waiting for a turn. With no child, it is a teacher's try-out."""
    route, topic = "practice:try-side", Topic.of(skills or (), states or ())
    if child:
        # In a game with the whole deck, the questions keep to the class's set.
        own_states = topic.states if len(topic.states) < len(load_atlas()) else ()
        route, topic = (
            "practice:side",
            Topic.for_class(child.school_class, topic.skills, own_states),
        )
    url = f"{reverse(route)}?{topic.query}"
    return Panel("activities/practice/side.html", {"url": url})


@slots.fill("class-map")
def class_map(session: Session | None) -> Panel | None:
    """The states that the class has lit, for a dark page that fetches itself on a timer."""
    if session is None:
        return None
    return Panel("activities/practice/class_map.html", {"map": class_map_of(session)})
