"""Rate limits on guessing secrets, passwords and codes.

A wrong try makes its own browser wait. A guesser can delete cookies, so the tries at one target are
also limited for each IP address and in total. One browser cannot reach those two limits, and they
never apply to a browser that has given the right answer before.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import models, transaction
from django.db.models import Count, Max, Q, QuerySet
from django.utils import timezone

from classroom.people.accounts.browsers import Browser, keyed_hash
from classroom.people.accounts.models import School, WrongTry

COUNTED_FOR = timedelta(hours=1)
FREE_TRIES = 5
# Several servers' clocks never quite agree.
CLOCK_SLACK = timedelta(minutes=1)


@dataclass(frozen=True)
class Limit:
    """After so many wrong tries, each one brings a wait. The last wait repeats."""

    free_tries: int
    waits: Sequence[int]

    def wait_ends(self, tries: QuerySet[WrongTry]) -> datetime | None:
        found = tries.aggregate(count=Count("pk"), latest=Max("made_at"))
        return self._wait_after(found["count"], found["latest"])

    def is_exceeded_by(self, tries: Sequence[WrongTry]) -> bool:
        latest = max((each.made_at for each in tries), default=None)
        return bool(latest and seconds_until(self._wait_after(len(tries), latest)))

    def _wait_after(self, count: int, latest: datetime) -> datetime | None:
        if count < self.free_tries:
            return None
        seconds = self.waits[min(count - self.free_tries, len(self.waits) - 1)]
        return latest + timedelta(seconds=seconds)


@dataclass(frozen=True)
class Limits:
    browser: Limit
    address: Limit
    everyone: Limit


_GROWING_WAITS = (30, 60, 120, 300, 600)
# One browser gets at most 14 tries in an hour, one address 20, and everyone together 30.
ACCOUNT_LIMITS = Limits(Limit(FREE_TRIES, _GROWING_WAITS), Limit(15, [600]), Limit(25, [600]))
# All class codes count as one target, so these limits allow for a whole school's typos. There are
# millions of possible codes.
CODE_LIMITS = Limits(Limit(10, _GROWING_WAITS), Limit(300, [30]), Limit(3000, [30]))


@dataclass(frozen=True)
class Target:
    """What is guessed at. A browser's tries add up over the targets of one group."""

    group: str
    name: str
    limits: Limits

    @property
    def hash(self) -> str:
        return keyed_hash(self.name)


class MustWaitError(Exception):
    def __init__(self, seconds: int) -> None:
        super().__init__(seconds)
        self.seconds = seconds


class Throttled(models.Model):
    """A summary for teachers of the tries at a child's secret. The limits use `WrongTry`."""

    # Wrong tries since the last correct one.
    tries = models.PositiveIntegerField(default=0, editable=False)
    # Until then, a browser that is new to the child may have to wait.
    next_try_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        abstract = True

    @property
    def is_out_of_free_tries(self) -> bool:
        return self.tries >= FREE_TRIES

    @property
    def is_held_up(self) -> bool:
        return seconds_until(self.next_try_at) > 0


def account_name(account: models.Model) -> str:
    return f"{account._meta.label} {account.pk}"


def recent_tries() -> QuerySet[WrongTry]:
    return WrongTry.objects.filter(_is_recent())


def seconds_to_wait(browser: Browser, target: Target, is_familiar: bool) -> int:
    own = recent_tries().filter(group=target.group, browser=keyed_hash(browser.name))
    shared = None if is_familiar else shared_wait_ends(browser, target)
    return max(seconds_until(target.limits.browser.wait_ends(own)), seconds_until(shared))


def shared_wait_ends(browser: Browser, target: Target) -> datetime | None:
    """When the wait ends for browsers at this address that have never given the right answer."""
    tries = recent_tries().filter(target=target.hash)
    from_here = tries.filter(address=keyed_hash(browser.address))
    ends = (target.limits.address.wait_ends(from_here), target.limits.everyone.wait_ends(tries))
    return max(filter(None, ends), default=None)


def seconds_until(moment: datetime | None) -> int:
    return max(0, math.ceil((moment - timezone.now()).total_seconds())) if moment else 0


def refuse_if_waiting(browser: Browser, target: Target, is_familiar: bool = False) -> None:
    if seconds := seconds_to_wait(browser, target, is_familiar):
        raise MustWaitError(seconds)


@transaction.atomic
def take_try(browser: Browser, target: Target, is_familiar: bool = False) -> None:
    """Count a try before it is checked, so that simultaneous guesses cannot share one."""
    School.objects.select_for_update().get_or_create(pk=1)
    refuse_if_waiting(browser, target, is_familiar)
    forget_old_tries()
    WrongTry.objects.create(
        group=target.group,
        target=target.hash,
        browser=keyed_hash(browser.name),
        address=keyed_hash(browser.address),
    )


def forgive(browser: Browser, target: Target) -> None:
    """Clear only this browser's tries at this target, so signing in earns no guesses at others."""
    WrongTry.objects.filter(target=target.hash, browser=keyed_hash(browser.name)).delete()


def forget_old_tries() -> None:
    WrongTry.objects.exclude(_is_recent()).delete()


def forget_tries_at(name: str) -> None:
    WrongTry.objects.filter(target=keyed_hash(name)).delete()


def clear_tries(account: Throttled) -> None:
    """The child has a new secret, so no earlier guess counts."""
    forget_tries_at(account_name(account))
    account.tries, account.next_try_at = 0, None
    account.save(update_fields=["tries", "next_try_at"])


def _is_recent() -> Q:
    # A try from the future, after the clock was set back, would make its wait that much longer.
    now = timezone.now()
    return Q(made_at__gt=now - COUNTED_FOR, made_at__lte=now + CLOCK_SLACK)
