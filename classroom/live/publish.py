"""Tell open pages what changed. Inside a transaction, nothing goes out until it commits."""

from collections.abc import Callable, Mapping

from django.db import OperationalError, transaction

from classroom.live.hub import Update
from classroom.live.relay import Relay, carrier


def refresh(channel: str) -> None:
    """Listening pages fetch their live region again."""
    transaction.on_commit(lambda: carrier().publish(channel, Update(refresh=True)))


def restart(channel: str) -> None:
    """Listening streams end. Their pages fetch themselves again and are authorized anew."""
    transaction.on_commit(lambda: carrier().publish(channel, Update(restart=True)))


def cover(channel: str, covered: bool) -> None:
    """Listening pages go behind their cover, or come out."""
    transaction.on_commit(lambda: carrier().publish(channel, Update(covered=covered)))


def fragments(channel: str, version: int, render: Callable[[], Mapping[str, str]]) -> None:
    """Listening pages get those fragments that differ from the ones they have."""

    def send() -> None:
        try:
            if carrier().is_watched(channel):
                carrier().publish(channel, Update(render(), version))
        except OperationalError:
            if isinstance(relay := carrier(), Relay):
                relay.note_missed_update()
            raise

    transaction.on_commit(send, robust=True)
