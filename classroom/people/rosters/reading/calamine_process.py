"""A program that turns an XLS or ODS file on standard input into JSON on standard output.

When Calamine opens a file, it allocates memory for every cell up to the farthest one. A tiny file
can ask for gigabytes, and a failed allocation aborts the process. So it runs outside the server.
"""

import io
import json
import os
import sys
import threading
import time

import psutil

MAX_MEMORY_BYTES = 150 * 1024 * 1024
MAX_CPU_SECONDS = 1.5
MAX_OUTPUT_LENGTH = 20 * 1024 * 1024
# The exit status for a file past one of these.
TOO_LARGE = 12


def main() -> None:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    content = io.BytesIO(sys.stdin.buffer.read())
    threading.Thread(target=_stop_past_the_limits, daemon=True).start()
    book = CalamineWorkbook.from_filelike(content)
    sheets = {
        sheet.name: [
            [_text(value) for value in row]
            for row in book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
        ]
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible
    }
    output = json.dumps(sheets)
    if len(output) > MAX_OUTPUT_LENGTH:
        sys.exit(TOO_LARGE)
    sys.stdout.write(output)


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _stop_past_the_limits() -> None:
    """Windows and macOS have no working `setrlimit` for memory."""
    process, start = psutil.Process(), time.process_time()
    while (
        process.memory_info().rss < MAX_MEMORY_BYTES
        and time.process_time() - start < MAX_CPU_SECONDS
    ):
        time.sleep(0.005)
    os._exit(TOO_LARGE)


if __name__ == "__main__":
    main()
