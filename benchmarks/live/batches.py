"""Setting up at a rate that keeps a server busy and not swamped."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


async def a_few_at_once(
    job: Callable[[T], Awaitable[None]], items: Iterable[T], at_once: int = 4
) -> None:
    waiting = iter(items)

    async def work() -> None:
        for item in waiting:
            await job(item)

    async with asyncio.TaskGroup() as group:
        for _ in range(at_once):
            group.create_task(work())
