from contextlib import suppress
from typing import Any

from django.core.cache.backends.redis import RedisCache
from redis import RedisError


class ForgetfulRedisCache(RedisCache):
    """Empty while Redis is away. Who is online is not worth failing a child's move for."""

    def set(self, *args: Any, **kwargs: Any) -> None:
        with suppress(RedisError):
            super().set(*args, **kwargs)

    def touch(self, *args: Any, **kwargs: Any) -> bool:
        with suppress(RedisError):
            return super().touch(*args, **kwargs)
        return False

    def has_key(self, *args: Any, **kwargs: Any) -> bool:
        with suppress(RedisError):
            return super().has_key(*args, **kwargs)
        return False

    def get_many(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        with suppress(RedisError):
            return super().get_many(*args, **kwargs)
        return {}
