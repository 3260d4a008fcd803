"""In a process of its own, because the other tests' database has no file."""

import subprocess

from tests.support.server import STATESIDE, clean_environment

SCRIPT = """
import time_machine
from django.conf import settings
from django.core.management import call_command
from django.utils import timezone

from classroom.operations.privacy.models import Retention
from classroom.operations.privacy.services.children import erase_child
from classroom.operations.privacy.services.classes import delete_class
from classroom.operations.privacy.tasks import expire
from classroom.people.rosters.names import Name
from classroom.people.rosters.services import enroll
from classroom.lessons.services import finish_step
from classroom.people.signin.services import SIGN_IN_LIFETIME, sign_in
from tests.factories.people import SchoolClassFactory
from tests.factories.quizzes import running_step


def on_disk(text):
    files = settings.STATESIDE_DATA_DIR.glob("stateside.sqlite3*")
    return any(text.encode() in path.read_bytes() for path in files)


def is_put_off():
    return Retention.objects.get().needs_scrubbing


call_command("migrate", verbosity=0)
rooms = SchoolClassFactory.create_batch(3)
rosters = [
    enroll(room, [Name(f"Kid{r}x{n}y", "Lastname" * 4) for n in range(60)])
    for r, room in enumerate(rooms)
]
print(on_disk("Kid0x7y"))
erase_child(rosters[0][7].student)
print(on_disk("Kid0x7y"), on_disk("Kid0x8y"))

step = running_step(rooms[0])
sign_in(rosters[0][0])
delete_class(rooms[1])
print(is_put_off())
finish_step(step)
expire()
print(on_disk("Kid1x"), on_disk("Kid2x"), is_put_off())

# This lesson is never ended.
running_step(rooms[2])
sign_in(rosters[2][0])
erase_child(rosters[2][7].student)
print(is_put_off())
with time_machine.travel(timezone.now() + SIGN_IN_LIFETIME):
    expire()
print(on_disk("Kid2x7y"), is_put_off())
"""


def test_erased_names_leave_the_database_file_and_its_journal(tmp_path, pytestconfig):
    done = subprocess.run(
        [*STATESIDE, "shell", "--verbosity=0", "--command", SCRIPT],
        env=clean_environment(STATESIDE_DATA_DIR=tmp_path),
        cwd=pytestconfig.rootpath,
        capture_output=True,
        text=True,
        check=False,
    )
    expected = ["True", "False True", "True", "False True False", "True", "False False"]
    assert done.stdout.splitlines() == expected, done.stderr
