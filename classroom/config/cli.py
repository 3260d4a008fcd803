"""The `stateside` command, which is also `python manage.py`."""

import io
import os
import sys
from importlib.metadata import version

import django
from django.core.management import execute_from_command_line

from classroom.config import datafolder, environment, scaling, schema
from classroom.config.errors import StartupError

SCHEMA_COMMANDS = {"demo", "makemigrations", "migrate", "showmigrations"}
# These write to the database too, but have no reason to make one.
DATA_COMMANDS = {"changepassword", "createsuperuser", "model rebuild", "teacher"}
INTERRUPTED = 130


def main() -> None:
    # Not setdefault: a shell may have this set for another Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "classroom.config.settings"
    _write_any_name()
    try:
        _run(*sys.argv[1:3])
        sys.stdout.flush()
    except StartupError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would flush again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _write_any_name() -> None:
    """Windows would give a file or a pipe its local code page, which cannot hold every name."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _run(command: str = "help", action: str = "") -> None:
    if command in {"--version", "version"}:
        print(version("stateside"))
        return
    if command in SCHEMA_COMMANDS and not any(scaling.urls()):
        datafolder.prepare(environment.data_dir())
    if {command, f"{command} {action}"} & (SCHEMA_COMMANDS | DATA_COMMANDS):
        django.setup()
        schema.refuse_newer_database()
    execute_from_command_line()
