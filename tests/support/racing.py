import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection


def race(attempt, arguments):
    """Call `attempt` with each argument at the same moment, each on its own connection."""
    start = threading.Barrier(len(arguments))

    def run(argument):
        try:
            start.wait()
            return attempt(argument)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(arguments)) as pool:
        return list(pool.map(run, arguments))
