"""What reading a class list costs as it grows, and how soon one past the limits is refused.

    python -m benchmarks.rosters

Times are CPU time, the least of five runs. Exits with 1 if ten times the rows cost more than
fifteen times the time.
"""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress

import django

SIZES = (50, 500, 5000)
RUNS = 5
WORST_RATIO = 15


def rows(count: int) -> list[list[str]]:
    headings = ["Student", "ID", "SIS User ID", "Section", *(f"Quiz {n}" for n in range(10))]
    children = ([f"Peña, José{n % 10}", str(n), f"{n:06}", "A", *["9"] * 10] for n in range(count))
    return [headings, *children]


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "classroom.config.settings"
    django.setup()
    from classroom.people.rosters.reading.errors import ReadError
    from classroom.people.rosters.reading.limits import MAX_FILE_BYTES
    from tests.classroom.people.rosters.lists import as_text, read, workbook

    def milliseconds(content: bytes) -> float:
        times = []
        for _ in range(RUNS):
            start = time.process_time()
            with suppress(ReadError):
                read(content)
            times.append(time.process_time() - start)
        return 1000 * min(times)

    forms: dict[str, Callable[[list[list[str]]], bytes]] = {
        "CSV": lambda table: as_text(table).encode(),
        "XLSX": workbook,
        "Bare names": lambda table: "\n".join(row[0] for row in table[1:]).encode(),
    }
    ratios = []
    for name, write in forms.items():
        files = [write(rows(size)) for size in SIZES]
        if tuple(len(read(file).children) for file in files) != SIZES:
            sys.exit(f"{name} was misread.")
        small, middle, large = map(milliseconds, files)
        ratios += [middle / small, large / middle]
        refusal = milliseconds(write(rows(4 * SIZES[-1])))
        print(
            f"{name}: {small:.0f}, {middle:.0f} and {large:.0f} ms for {SIZES} rows "
            f"(x{ratios[-2]:.1f}, x{ratios[-1]:.1f}); {refusal:.0f} ms to refuse 20,000"
        )
    print(f"{milliseconds(bytes(MAX_FILE_BYTES + 1)):.2f} ms to refuse a file over 5 MB")
    sys.exit(0 if max(ratios) <= WORST_RATIO else 1)


if __name__ == "__main__":
    main()
