import csv
from typing import Any

from django.core.management.base import BaseCommand

from geography.lexicon import load_lexicon


class Command(BaseCommand):
    help = "Print the Americana word list as CSV."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        writer = csv.writer(self.stdout, lineterminator="\n")
        writer.writerow(["word", "familiar", "gloss", "name", "category"])
        for word in load_lexicon():
            writer.writerow(
                [word.letters, int(word.familiar), word.gloss, word.name, word.category]
            )
