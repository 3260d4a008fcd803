from argparse import ArgumentTypeError
from pathlib import Path
from statistics import mode
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from classroom.people.rosters.exporting import as_csv
from classroom.people.rosters.reading.errors import ReadError
from classroom.people.rosters.reading.headings import Columns, Field
from classroom.people.rosters.reading.layouts import CHOOSABLE
from classroom.people.rosters.reading.limits import MAX_FILE_BYTES
from classroom.people.rosters.reading.lists import ClassList, read_list
from classroom.people.rosters.reading.sources import file_tables


class Command(BaseCommand):
    help = "Try a class list with the importer's reader. Nothing is stored."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        check = parser.add_subparsers(required=True, dest="action").add_parser(
            "check", help="print a file's students as CSV, and its skipped rows on standard error"
        )
        check.add_argument("file", type=Path, help="a CSV, TSV, XLSX, XLS, ODS or text file")
        check.add_argument("--sheet", default="", help="the title of the workbook's sheet to read")
        check.add_argument("--section", default="", help="keep only this section's students")
        check.add_argument(
            "--columns",
            type=_columns,
            help=f"what each column holds, from the left, such as last,first,,id. "
            f"Choose from {', '.join(CHOOSABLE)}",
        )

    def handle(
        self, *args: Any, file: Path, sheet: str, section: str, columns: Columns | None, **rest: Any
    ) -> None:
        try:
            tables = file_tables(_read(file))
            found = read_list(tables, sheet=sheet, columns=columns, section=section)
        except ReadError as error:
            raise CommandError(error.message) from None
        _refuse_if_ambiguous(found, sheet, section)
        for entry in found.skipped:
            name = f" ({entry.child.name})" if entry.child else ""
            self.stderr.write(f"Skipped row {entry.row}{name}: {entry.reason}")
        for note in found.notes:
            self.stderr.write(note)
        if not found.children:
            raise CommandError(f"No row of this file gives a student. {_chief_cause(found)}")
        self.stdout.write(as_csv(found.children, line_end="\n"))


def _read(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            return stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None


def _columns(text: str) -> Columns:
    names = [name.strip() for name in text.split(",")]
    if not set(names) <= {"", *CHOOSABLE}:
        raise ArgumentTypeError(f"choose from {', '.join(CHOOSABLE)}")
    return {Field(name): place for place, name in enumerate(names) if name}


def _chief_cause(found: ClassList) -> str:
    start = found.layout.header.row.number if found.layout.header else 0
    reasons = [str(entry.reason) for entry in found.skipped if entry.row > start]
    if reasons:
        return f"The commonest reason: {mode(reasons)}"
    return "There are only headings." if start else "It holds no names."


def _refuse_if_ambiguous(found: ClassList, sheet: str, section: str) -> None:
    sheets, sections = ", ".join(found.sheets), ", ".join(found.sections)
    if sheet and sheet != found.table.title:
        raise CommandError(f"There is no sheet called {sheet}. Sheets: {sheets or 'none'}.")
    if not sheet and len(found.likely_sheets) > 1:
        likely = ", ".join(found.likely_sheets)
        raise CommandError(f"Several sheets may hold names: {likely}. Choose one with --sheet.")
    if section and section not in found.sections:
        raise CommandError(f"There is no section {section}. Sections: {sections or 'none'}.")
    if found.layout.question:
        raise CommandError(
            f"{found.layout.question} Head the columns First name and Last name, "
            "or say what they hold, as in --columns last,first."
        )
