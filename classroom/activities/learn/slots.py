"""Learn's parts of pages that belong to other apps."""

from classroom.web.ui import slots

slots.fill_with_template("student-ways", "activities/learn/way.html", order=10)
slots.fill_with_template("first-step", "activities/learn/console/first_step.html", order=10)
slots.fill_with_template("class-options", "activities/learn/console/cards.html", order=10)
slots.fill_with_template("console-head", "activities/learn/console/console_assets.html")
slots.fill_with_template("wall-head", "activities/learn/console/wall_assets.html")
slots.fill_with_template("wall-overlay", "activities/learn/console/slide.html")
