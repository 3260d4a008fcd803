"""`stateside teacher`: the way back in when no administrator can sign in."""

import sys
from getpass import getpass
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from classroom.people.accounts import selectors, services
from classroom.people.accounts.forms import NewPasswordForm
from classroom.people.accounts.models import Teacher


class Command(BaseCommand):
    help = "List the teachers, reset a password or appoint an administrator."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        actions.add_parser("list", help="Print each teacher's username, name and role.")
        for action, job in (
            ("reset-password", "Ask for a new password, or read one line of standard input."),
            ("make-administrator", "Let this teacher manage the others and the school's settings."),
        ):
            actions.add_parser(action, help=job).add_argument("username")

    def handle(self, *args: Any, action: str, username: str = "", **options: Any) -> str:
        try:
            if action == "list":
                return _listing()
            teacher = _teacher(username)
            if action == "make-administrator":
                services.set_administrator(teacher, True)
                return f"{teacher.username} is an administrator."
            services.set_password(teacher, _new_password(teacher))
        except DatabaseError as error:
            raise CommandError(
                f"Cannot use the database in {settings.STATESIDE_DATA_DIR}: {error}. "
                "Is that the folder that `stateside serve` names when it starts?"
            ) from None
        return f"{teacher.username} has a new password and is signed out everywhere."


def _listing() -> str:
    lines = [
        f"{each.username}\t{each.name}\t{'administrator' if each.is_administrator else 'teacher'}"
        for each in selectors.all_teachers()
    ]
    if not lines:
        raise CommandError("There is no teacher yet. Open the link that `stateside serve` prints.")
    return "\n".join(lines)


def _teacher(username: str) -> Teacher:
    try:
        return Teacher.objects.get_by_natural_key(username)
    except Teacher.DoesNotExist:
        raise CommandError(
            f"No teacher has the username {username!r}. `stateside teacher list` shows them."
        ) from None


def _new_password(teacher: Teacher) -> str:
    try:
        if sys.stdin.isatty():
            password, again = getpass("New password: "), getpass("Password again: ")
        else:
            password = again = sys.stdin.readline().rstrip("\r\n")
    except EOFError:
        password = again = ""
    if not password:
        raise CommandError("No password was given, so nothing changed.")
    form = NewPasswordForm(teacher, {"new_password1": password, "new_password2": again})
    if not form.is_valid():
        problems = (str(problem) for field in form.errors.values() for problem in field)
        raise CommandError(f"{' '.join(problems)} Nothing changed.")
    return password
