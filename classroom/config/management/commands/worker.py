from typing import Any

from celery.signals import setup_logging, worker_ready
from django.conf import settings
from django.core.management import BaseCommand

from classroom.server import static
from classroom.server.celery import app
from classroom.server.shared_startup import join_the_others

# Bots think in Python, so more threads would not be faster. Start more workers instead.
THREADS = 2


class Command(BaseCommand):
    help = "Run one Celery worker, for bots and timers. Needs DATABASE_URL and REDIS_URL."
    # The worker runs them as it starts.
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        join_the_others()
        # A worker draws the boards after a bot's move, and they name static files.
        static.collect_in_turn(settings.STATESIDE_DATA_DIR)
        # With a receiver here, Celery keeps the log that leaves out children's names.
        setup_logging.connect(lambda **details: None, weak=False)
        worker_ready.connect(self._say_ready, weak=False)
        worker: Any = app.Worker(
            pool_cls="threads",
            concurrency=THREADS,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
            redirect_stdouts=False,
            quiet=True,
        )
        worker.start()
        raise SystemExit(worker.exitcode)

    def _say_ready(self, **details: Any) -> None:
        self.stdout.write("The worker is running. Press Ctrl-C to stop it.")
        self.stdout.flush()
