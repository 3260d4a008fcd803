from collections.abc import Callable
from time import monotonic
from typing import Any, TypeVar

from django.core.cache.backends.redis import RedisCache
from redis import RedisError, TimeoutError

T = TypeVar("T")

REST_SECONDS = 5


class ForgetfulRedisCache(RedisCache):
    """Empty while Redis is away. Who is online is not worth failing a child's move for."""

    # On the class, since Django makes an instance for each thread.
    resting_until = 0.0

    def set(self, *args: Any, **kwargs: Any) -> None:
        _attempt(super().set, args, kwargs, otherwise=None)

    def touch(self, *args: Any, **kwargs: Any) -> bool:
        return _attempt(super().touch, args, kwargs, otherwise=False)

    def has_key(self, *args: Any, **kwargs: Any) -> bool:
        return _attempt(super().has_key, args, kwargs, otherwise=False)

    def get_many(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        return _attempt(super().get_many, args, kwargs, otherwise={})


def _attempt(call: Callable[..., T], args: Any, kwargs: Any, otherwise: T) -> T:
    if monotonic() < ForgetfulRedisCache.resting_until:
        return otherwise
    try:
        return call(*args, **kwargs)
    except RedisError as error:
        # A Redis that hangs would otherwise hold up every request, and so use up the threads.
        if isinstance(error, TimeoutError):
            ForgetfulRedisCache.resting_until = monotonic() + REST_SECONDS
        return otherwise
