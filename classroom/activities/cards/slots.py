"""The card games' parts of pages that belong to other apps."""

from classroom.activities.cards.words.selectors import suggested_words
from classroom.lessons.activity import Console
from classroom.people.rosters.models import SchoolClass
from classroom.web.ui import slots
from classroom.web.ui.slots import Panel

slots.fill_with_template("student-head", "activities/cards/student/assets.html", order=10)
slots.fill_with_template("student-footer", "activities/cards/student/footer.html")
slots.fill_with_template("student-ways", "activities/cards/student/way.html", order=50)
slots.fill_with_template("teacher-head", "activities/cards/console/assets.html")
slots.fill_with_template("wall-head", "activities/cards/console/wall_assets.html")
slots.fill_with_template("first-step", "activities/cards/planning/first_step.html", order=10)
slots.fill_with_template("one-more-step", "activities/cards/planning/one_more_step.html")
slots.fill_with_template("class-tabs-last", "activities/cards/console/tabs.html")
slots.fill_with_template("teacher-menu", "activities/cards/printing/menu_link.html")
slots.fill_with_template("class-options", "activities/cards/console/free_play.html")


@slots.fill("console-requests")
def word_suggestions(school_class: SchoolClass, console: Console) -> Panel | None:
    if "suggested_words" not in console.has:
        return None
    words = suggested_words(school_class)
    return Panel("activities/cards/console/suggestions.html", {"suggestions": words})
