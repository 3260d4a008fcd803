import pytest
import redis
from django.core.cache.backends.redis import RedisCacheClient

from classroom.server import cache
from classroom.server.cache import SKIP_SECONDS, FailSafeRedisCache


@pytest.fixture
def tries(monkeypatch):
    """Put an error in it. Each try at Redis raises that and adds it again."""
    errors = []

    def fail(*args, **kwargs):
        errors.append(errors[0])
        raise errors[0]

    monkeypatch.setattr(RedisCacheClient, "get_client", fail)
    monkeypatch.setattr(FailSafeRedisCache, "skip_until", 0.0)
    monkeypatch.setattr(cache, "monotonic", lambda: 100)
    return errors


def assert_it_is_empty():
    away = FailSafeRedisCache("redis://127.0.0.1", {})
    away.set("key", True)
    assert (away.touch("key"), "key" in away, away.get_many(["key"])) == (False, False, {})


def test_a_redis_that_refuses_is_tried_every_time(tries):
    tries.append(redis.ConnectionError())
    assert_it_is_empty()
    assert len(tries[1:]) == 4


def test_a_redis_that_hangs_is_left_alone_for_a_while(tries, monkeypatch):
    tries.append(redis.TimeoutError())
    assert_it_is_empty()
    assert_it_is_empty()
    assert len(tries[1:]) == 1

    monkeypatch.setattr(cache, "monotonic", lambda: 100 + SKIP_SECONDS)
    assert_it_is_empty()
    assert len(tries[1:]) == 2
