"""In a process of its own, because the other tests' database has no file."""

import subprocess

from tests.support.server import STATESIDE, clean_environment

SCRIPT = """
from django.conf import settings
from django.core.management import call_command

from classroom.privacy.services.children import erase_child
from classroom.privacy.services.classes import delete_class
from classroom.privacy.tasks import expire
from classroom.rosters.names import Name
from classroom.rosters.services import enroll
from classroom.sessions.services import finish_step
from tests.factories.people import SchoolClassFactory
from tests.factories.quizzes import running_step


def on_disk(text):
    files = settings.STATESIDE_DATA_DIR.glob("stateside.sqlite3*")
    return any(text.encode() in path.read_bytes() for path in files)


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
delete_class(rooms[1])
finish_step(step)
expire()
print(on_disk("Kid1x"), on_disk("Kid2x"))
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
    assert done.stdout.splitlines() == ["True", "False True", "False True"], done.stderr
