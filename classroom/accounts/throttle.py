"""Slows guessing at one account. A school shares one address, so addresses are never counted."""

import math
from datetime import timedelta

from django.db import models
from django.utils import timezone

FREE_TRIES = 5
WAITS = tuple(timedelta(seconds=seconds) for seconds in (30, 60, 120, 300))


class MustWaitError(Exception):
    def __init__(self, seconds: int) -> None:
        super().__init__(seconds)
        self.seconds = seconds


class Throttled(models.Model):
    tries = models.PositiveIntegerField(default=0, editable=False)
    next_try_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        abstract = True

    @property
    def is_out_of_free_tries(self) -> bool:
        return self.tries >= FREE_TRIES

    @property
    def seconds_to_wait(self) -> int:
        if self.next_try_at is None:
            return 0
        return max(0, math.ceil((self.next_try_at - timezone.now()).total_seconds()))


def take_try(account: Throttled) -> None:
    """Count a try before it is checked, so that simultaneous guesses cannot share one."""
    while True:
        account.refresh_from_db(fields=["tries", "next_try_at"])
        if seconds := account.seconds_to_wait:
            raise MustWaitError(seconds)
        tries, next_try_at = account.tries + 1, None
        if tries >= FREE_TRIES:
            next_try_at = timezone.now() + WAITS[min(tries - FREE_TRIES, len(WAITS) - 1)]
        if _row(account).filter(tries=account.tries).update(tries=tries, next_try_at=next_try_at):
            account.tries, account.next_try_at = tries, next_try_at
            return


def clear_tries(account: Throttled) -> None:
    _row(account).update(tries=0, next_try_at=None)
    account.tries, account.next_try_at = 0, None


def _row(account: Throttled) -> models.QuerySet[Throttled]:
    # Not type(): a request's user is a lazy stand-in for the teacher.
    return account.__class__._default_manager.filter(pk=account.pk)
