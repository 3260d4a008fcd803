"""Tell open pages what changed. Inside a transaction, nothing goes out until it commits."""

from collections.abc import Callable, Mapping

from django.db import OperationalError, transaction

from classroom.live.carrier import carrier, shared_relay
from classroom.live.hub import Update


def refresh(channel: str) -> None:
    """Listening pages fetch their live region again."""
    transaction.on_commit(lambda: carrier().publish(channel, Update(refresh=True)))


def restart(channel: str) -> None:
    """Listening streams end. Their pages fetch themselves again and are authorized anew."""
    transaction.on_commit(lambda: carrier().publish(channel, Update(restart=True)))


def cover(channel: str, covered: bool) -> None:
    """Listening pages go behind their cover, or come out."""
    transaction.on_commit(lambda: carrier().publish(channel, Update(covered=covered)))


def fragments(version: int, renderers: Mapping[str, Callable[[], Mapping[str, str]]]) -> None:
    """Pages on each channel get those of its fragments that differ from the ones they have."""

    def send() -> None:
        to = carrier()
        try:
            drawn = {channel: renderers[channel]() for channel in to.watched(renderers)}
        except OperationalError:
            if relay := shared_relay():
                relay.note_missed_update()
            raise
        for channel, html in drawn.items():
            to.publish(channel, Update(html, version))

    transaction.on_commit(send, robust=True)
