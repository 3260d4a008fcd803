import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from unittest import mock

from classroom.web.live.waker import Waker, defer_wakeups


def test_several_streams_wake_the_loop_once_and_later_ones_wake_it_again():
    loop, events = mock.Mock(), [asyncio.Event() for _ in range(4)]
    waker = Waker(loop)
    for event in events[:3]:
        waker.set(event)
    loop.call_soon_threadsafe.assert_called_once()

    loop.call_soon_threadsafe.call_args.args[0]()
    assert [event.is_set() for event in events] == [True, True, True, False]
    waker.set(events[3])
    assert loop.call_soon_threadsafe.call_count == 2


def test_a_thread_that_defers_wakeups_leaves_the_loop_asleep():
    loop, event = mock.Mock(), asyncio.Event()
    waker = Waker(loop)
    with ThreadPoolExecutor(1, initializer=defer_wakeups) as thread:
        thread.submit(waker.set, event).result()
    assert not loop.call_soon_threadsafe.called
    waker.flush()
    assert event.is_set()


def test_no_stream_is_left_asleep_when_many_threads_wake_them():
    events = [asyncio.Event() for _ in range(2000)]

    async def all_woken():
        async with asyncio.timeout(30):
            for event in events:
                await event.wait()

    with closing(asyncio.new_event_loop()) as loop, ThreadPoolExecutor(5) as threads:
        waiting = threads.submit(loop.run_until_complete, all_woken())
        list(threads.map(Waker(loop).set, events))
        waiting.result()
    assert all(event.is_set() for event in events)
