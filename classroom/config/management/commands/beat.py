from typing import Any

from django.core.management import BaseCommand

from classroom.operations.backups.daily import start_daily_backups
from classroom.operations.backups.stores import current_store
from classroom.server.celery import app
from classroom.server.shared_startup import connect_to_shared_services


class Command(BaseCommand):
    help = "Run the workers' schedule and the daily backup. Needs DATABASE_URL and REDIS_URL."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        connect_to_shared_services()
        for entry in app.conf.beat_schedule.values():
            # Let queued tasks expire, so that a worker returning from an outage has no backlog.
            entry["options"] = {"expires": max(entry["schedule"], 10)}
            # The schedule is not stored, so it starts by running everything.
            app.send_task(entry["task"], **entry["options"])
        start_daily_backups(current_store())
        self.stdout.write("The schedule is running. Press Ctrl-C to stop it.")
        self.stdout.flush()
        scheduler = "classroom.server.schedule:SteadyScheduler"
        beat: Any = app.Beat(scheduler=scheduler, redirect_stdouts=False, quiet=True)
        beat.run()
