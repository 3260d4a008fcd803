from typing import Any

from celery.signals import worker_ready
from django.conf import settings
from django.core.management import BaseCommand

from classroom.server import static
from classroom.server.celery import app
from classroom.server.shared_startup import connect_to_shared_services

# Bots are CPU-bound Python, so more threads would not be faster. Start more workers instead.
THREADS = 2


class Command(BaseCommand):
    help = "Run one Celery worker, for bots and timers. Needs DATABASE_URL and REDIS_URL."
    # Celery runs Django's system checks when the worker starts.
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        connect_to_shared_services()
        # A worker renders boards after a bot's move, and they need the hashed names of static
        # files.
        static.collect_with_lock(settings.STATESIDE_DATA_DIR)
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
