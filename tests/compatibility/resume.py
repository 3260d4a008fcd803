"""Play out the data folder's unfinished game, then print the folder's contents.

The clock is put back to when the game was left, as if the server had been upgraded mid-lesson.
"""

import json
import os

import django
import time_machine
from django.core.management import call_command

from tests.compatibility.contents import contents


def resume():
    from classroom.activities.cards.tables.models import Table
    from tests.factories.lessons import Lesson
    from tests.support.clients import child_client

    call_command("migrate", verbosity=0)
    table = Table.objects.get(finished_at=None)
    with time_machine.travel(table.started_at, tick=False):
        children = list(table.school_class.enrollments.all())
        clients = {child.pk: child_client(child) for child in children}
        Lesson(table.school_class, table.step, children, clients).play_out()


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "classroom.config.settings"
    django.setup()
    resume()
    print(json.dumps(contents()))
