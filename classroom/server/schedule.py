from typing import Any

from celery.beat import Scheduler


class SteadyScheduler(Scheduler):
    """Keeps running tasks after the clock is set back. Celery's would wait for it to catch up."""

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        now = self.app.now()
        ahead = [each for each in self.schedule.values() if (each.last_run_at or now) > now]
        if ahead:
            for entry in ahead:
                entry.last_run_at = now
            self.populate_heap()
        return super().tick(*args, **kwargs)
