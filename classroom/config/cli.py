"""The `stateside` command, which is also `python manage.py`."""

import os
import sys

from django.core.management import execute_from_command_line

from classroom.config import datafolder, environment
from classroom.config.errors import StartupError

SCHEMA_COMMANDS = {"makemigrations", "migrate", "showmigrations"}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "classroom.config.settings"
    try:
        if SCHEMA_COMMANDS.intersection(sys.argv[1:2]):
            datafolder.prepare(environment.data_dir())
        execute_from_command_line()
    except StartupError as error:
        sys.exit(str(error))
