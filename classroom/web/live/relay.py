"""Carries updates between processes through Redis.

Redis does not store published messages. Whenever one may have been lost, every stream restarts and
its page catches up from the database. A process notices when its own connection breaks. To detect
losses elsewhere, each process publishes a pulse every second. The pulse reports a failed publish,
and it stops if the process dies.
"""

import json
import logging
import secrets
import threading
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import fields

from redis import Redis, RedisError

from classroom.web.live.hub import Hub, Subscription, Update
from classroom.web.live.subscriber import PULSE_CHANNEL, PULSE_SECONDS, RedisSubscriber

WAIT_SECONDS = 2

logger = logging.getLogger(__name__)


class Relay:
    """Has the methods of `Hub`, but reaches the streams of every process."""

    def __init__(self, url: str, local: Hub) -> None:
        self._redis = Redis.from_url(
            url, socket_connect_timeout=WAIT_SECONDS, socket_timeout=WAIT_SECONDS
        )
        # Unlike keys, channels are shared by all of a server's numbered databases.
        self._prefix = f"stateside:{self._redis.get_connection_kwargs().get('db', 0)}:"
        self._local = local
        self._subscriber = RedisSubscriber(url, self._prefix, local)
        self._name = secrets.token_hex(8)
        self._missed = threading.Event()
        self._has_pulse = True

    @property
    def is_listening(self) -> bool:
        return self._subscriber.is_connected

    @property
    def is_down(self) -> bool:
        """Whether Redis is down, judging by the latest pulse."""
        return not self._has_pulse

    def start_listening(self) -> None:
        self._subscriber.start()

    def start_pulse(self) -> None:
        """Raises `RedisError` unless the first one goes out."""
        self._pulse()
        threading.Thread(target=self._keep_pulsing, name="pulse", daemon=True).start()

    def subscribe(self, subscription: Subscription, channels: Iterable[str]) -> None:
        self._local.subscribe(subscription, channels)
        self._subscriber.follow(subscription)

    def unsubscribe(self, subscription: Subscription) -> None:
        self._local.unsubscribe(subscription)

    def watched(self, channels: Iterable[str]) -> list[str]:
        if self._missed.is_set():
            return []
        names = list(channels)
        try:
            counts = self._redis.pubsub_numsub(*(self._prefix + name for name in names))
        except RedisError:
            self.note_missed_update()
            return []
        return [name for name, (_, listeners) in zip(names, counts, strict=True) if listeners]

    def publish(self, channel: str, update: Update) -> None:
        self.publish_all({channel: update})

    def publish_all(self, updates: Mapping[str, Update]) -> None:
        # Every stream will restart anyway, so do not make a move wait for a Redis that is down.
        if self._missed.is_set():
            return
        together = self._redis.pipeline(transaction=False)
        for channel, update in updates.items():
            news = {field.name: getattr(update, field.name) for field in fields(update)}
            together.publish(self._prefix + channel, json.dumps(news))
        try:
            together.execute()
        except RedisError:
            logger.warning("Redis cannot be reached. Pages will catch up when it is back.")
            self.note_missed_update()

    def note_missed_update(self) -> None:
        self._missed.set()

    def _pulse(self) -> None:
        # Cleared first, so that the restart comes after every update that was left out.
        if missed := self._missed.is_set():
            self._missed.clear()
        try:
            pulse = json.dumps({"name": self._name, "missed": missed})
            self._redis.publish(self._prefix + PULSE_CHANNEL, pulse)
        except RedisError:
            self._has_pulse = False
            self.note_missed_update()
            raise
        self._has_pulse = True

    def _keep_pulsing(self) -> None:
        while True:
            time.sleep(PULSE_SECONDS)
            with suppress(RedisError):
                self._pulse()
