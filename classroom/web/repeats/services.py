"""Receipts are in the database, so they hold across processes and restarts."""

import time
from datetime import timedelta

from django.core.cache import cache
from django.db import transaction
from django.db.models import Q
from django.http import HttpResponse, HttpResponseBase
from django.utils import timezone

from classroom.web.repeats.models import Receipt

RECEIPT_LIFETIME = timedelta(days=14)
# A receipt with no response after this long was left behind by a server that was killed.
ABANDONED_AFTER = timedelta(minutes=2)
# A reply may hold a secret, such as an invitation's link, so it never goes into the database.
REPLY_SECONDS = 10 * 60
# Short, because a request that waits holds one of the few threads that serve pages.
WAIT_SECONDS = 3.0
POLL_SECONDS = 0.05


def claim(fingerprint: str) -> Receipt | None:
    """None if this request is the first, and must end with `complete` or `release`.

    Otherwise the first one's receipt, after a short wait for its reply.
    """
    deadline = time.monotonic() + WAIT_SECONDS
    unanswered = Receipt.objects.filter(pk=fingerprint, status=None)
    while receipt := _existing_or_insert(fingerprint):
        if receipt.status:
            return receipt
        while unanswered.exists():
            if time.monotonic() >= deadline:
                return receipt
            time.sleep(POLL_SECONDS)
    return None


@transaction.atomic
def _existing_or_insert(fingerprint: str) -> Receipt | None:
    now = timezone.now()
    abandoned = Q(pk=fingerprint, status=None, received_at__lt=now - ABANDONED_AFTER)
    Receipt.objects.filter(abandoned | Q(received_at__lt=now - RECEIPT_LIFETIME)).delete()
    receipt, is_new = Receipt.objects.get_or_create({"received_at": now}, pk=fingerprint)
    return None if is_new else receipt


def complete(fingerprint: str, page: str, response: HttpResponseBase) -> None:
    if isinstance(response, HttpResponse):
        cache.set(_reply_key(fingerprint), (page, response), REPLY_SECONDS)
    location = response.get("Location") or response.get("HX-Redirect") or ""
    Receipt.objects.filter(pk=fingerprint).update(status=response.status_code, location=location)


def release(fingerprint: str) -> None:
    """The form did nothing, so it may be sent again."""
    Receipt.objects.filter(pk=fingerprint).delete()


def first_reply(fingerprint: str) -> tuple[str, HttpResponse | None]:
    """The page that sent the form, and the reply that it got, while the cache still has them."""
    key = _reply_key(fingerprint)
    found: tuple[str, HttpResponse | None] = cache.get_many([key]).get(key, ("", None))
    return found


def _reply_key(fingerprint: str) -> str:
    return f"first-reply:{fingerprint}"
