import csv
from typing import Any

from django.core.management.base import BaseCommand

from geography.sets import built_in_sets


class Command(BaseCommand):
    help = "Print the built-in sets of states as CSV."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        writer = csv.writer(self.stdout, lineterminator="\n")
        writer.writerow(("key", "name", "states"))
        for each in built_in_sets().values():
            writer.writerow((each.key, each.name, " ".join(each.states)))
