from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse

from classroom.operations.demo.services import DemoRemovedError, add_demo, remove_demo
from classroom.people.accounts.models import Teacher


class Command(BaseCommand):
    help = "Add a class of simulated children with six weeks of history, or remove it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--teacher",
            metavar="USERNAME",
            help="Whose demo class. Default: the first teacher, even if not yet created.",
        )
        parser.add_argument(
            "--remove", action="store_true", help="Delete the class and everything in it."
        )

    def handle(self, *args: Any, teacher: str | None, remove: bool, **options: Any) -> str:
        try:
            _migrate()
            owner = _teacher(teacher)
            if remove:
                return "Removed the demo class." if remove_demo(owner) else "No demo class found."
            school_class = add_demo(owner)
        except DemoRemovedError:
            raise CommandError("The demo class was removed while it was being made.") from None
        except DatabaseError as error:
            name = connection.settings_dict["NAME"]
            raise CommandError(f"Cannot use the database {name}: {error}.") from error
        if owner is None:
            return (
                "The demo class is ready, and goes to the first teacher. "
                "Open the link that `stateside serve` prints to create that account."
            )
        path = reverse("reports:class", args=[school_class.pk])
        return f"The demo class is ready for {owner.username}, under Classes or at {path}"


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)


def _teacher(username: str | None) -> Teacher | None:
    if username is None:
        return Teacher.objects.order_by("pk").first()
    try:
        return Teacher.objects.get_by_natural_key(username)
    except Teacher.DoesNotExist:
        raise CommandError(f"No teacher has the username {username!r}.") from None
