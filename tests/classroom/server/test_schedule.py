from datetime import timedelta
from unittest import mock

import time_machine
from django.utils import timezone

from classroom.server.celery import app
from classroom.server.schedule import SteadyScheduler


def test_the_sweep_goes_on_after_the_clock_is_set_back(settings):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        scheduler = SteadyScheduler(app)
        with mock.patch.object(scheduler, "apply_entry") as send:
            for seconds in (0, -600, settings.STATESIDE_SWEEP_SECONDS + 1):
                clock.shift(timedelta(seconds=seconds))
                for _ in scheduler.schedule:
                    scheduler.tick()
    assert "sweep" in {call.args[0].name for call in send.call_args_list}
