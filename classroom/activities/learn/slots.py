"""Learn's parts of pages that belong to other apps."""

from classroom.activities.learn.selectors import state_on_the_wall
from classroom.learning.hooks.selectors import state_cards
from classroom.people.rosters.models import SchoolClass
from classroom.web.ui import slots
from classroom.web.ui.slots import Panel

slots.fill_with_template("student-ways", "activities/learn/way.html", order=10)
slots.fill_with_template("first-step", "activities/learn/console/first_step.html", order=10)
slots.fill_with_template("class-options", "activities/learn/console/cards.html", order=10)
slots.fill_with_template("console-head", "activities/learn/console/console_assets.html")
slots.fill_with_template("wall-head", "activities/learn/console/wall_assets.html")


@slots.fill("wall-overlay")
def presented_card(school_class: SchoolClass) -> Panel | None:
    code = state_on_the_wall(school_class)
    if code is None:
        return None
    return Panel("activities/learn/console/slide.html", {"card": state_cards(school_class)[code]})
