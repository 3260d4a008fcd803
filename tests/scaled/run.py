"""Run the tests on a throwaway PostgreSQL: python -m tests.scaled.run [pytest options]"""

import os
import signal
import subprocess
import sys

from tests.scaled.parts import PostgreSQL

PYTEST = (sys.executable, "-m", "pytest", "--ds=tests.scaled.settings")


def main():
    # So that being stopped stops it too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with PostgreSQL() as postgresql:
        address = {"TEST_DATABASE_URL": postgresql.url()}
        command = [*PYTEST, "-m", "scaled or either_database", *sys.argv[1:]]
        return subprocess.run(command, env=os.environ | address).returncode


if __name__ == "__main__":
    sys.exit(main())
