"""Run the tests on a throwaway PostgreSQL: python -m tests.scaled.run [pytest options]"""

import os
import signal
import subprocess
import sys

from tests.scaled.parts import PostgreSQL

PYTEST = (sys.executable, "-m", "pytest", "--ds=tests.scaled.settings")
# These read what pages say, which no database changes. Other tests make the same queries.
ABOUT_MARKUP = (
    "tests/access/test_content_security.py",
    "tests/access/test_text_stays_text.py",
    "tests/classroom/activities/cards/guides",
    "tests/classroom/activities/cards/printing",
    "tests/classroom/web/ui",
    "tests/languages",
)


def main():
    # So that being stopped stops it too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with PostgreSQL() as postgresql:
        address = {"TEST_DATABASE_URL": postgresql.url()}
        left_out = [f"--ignore={path}" for path in ABOUT_MARKUP]
        command = [*PYTEST, "-m", "scaled or either_database", *left_out, *sys.argv[1:]]
        return subprocess.run(command, env=os.environ | address).returncode


if __name__ == "__main__":
    sys.exit(main())
