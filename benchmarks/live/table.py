"""A table as the load sees it. Both systems are driven and timed by this one class."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from random import Random
from time import perf_counter
from typing import Protocol

from benchmarks.live.choosing import Move, Offer, choose

SEATS = 4
PATIENCE_SECONDS = 10.0


class RefusedError(Exception):
    """The server said no, or the connection broke."""


class Screen(Protocol):
    # The number of moves that it shows, or None once the game is over.
    seen: int | None
    on_change: Callable[[], None]

    @property
    def has_turn(self) -> bool: ...

    def offers(self) -> Iterable[Offer]: ...

    async def send(self, move: Move) -> None: ...


class Table(ABC):
    def __init__(self, screens: Sequence[Screen], seed: str) -> None:
        self.screens = screens
        # On the first screen, over all games, whoever made them and however late they came.
        self.moves_shown = 0
        self._last_seen = self.seen
        self._dice = Random(seed)
        self._accounted_for = 0
        self._awaited: tuple[Callable[[], bool], asyncio.Future[float]] | None = None
        for screen in screens:
            screen.on_change = self._look

    @abstractmethod
    async def rematch(self) -> None: ...

    @property
    def seen(self) -> int | None:
        return self.screens[0].seen

    async def settle(self) -> None:
        """Wait until the screens agree, and either a child has the turn or the game is over."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            await self._when(self._is_settled)

    async def play_again(self) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            self._accounted_for = 0
            await self.rematch()
            await self._when(lambda: self.seen is not None and self._is_settled())

    async def move(self) -> tuple[str, float, float]:
        """The kind of move made, when it was sent, and when it reached the last screen."""
        mover = next(screen for screen in self.screens if screen.has_turn)
        move, before = choose(mover.offers(), self._dice), mover.seen
        arrival = self._when(lambda: all(screen.seen != before for screen in self.screens))
        self._accounted_for += 1
        sent = perf_counter()
        async with asyncio.timeout(PATIENCE_SECONDS):
            await mover.send(move)
            return move["kind"], sent, await arrival

    def take_servers_moves(self) -> int:
        """How many moves a bot or the turn timer has made since this was last asked."""
        before, self._accounted_for = self._accounted_for, self.seen or 0
        return max(0, self._accounted_for - before)

    def _is_settled(self) -> bool:
        if any(screen.seen != self.seen for screen in self.screens):
            return False
        return self.seen is None or any(screen.has_turn for screen in self.screens)

    def _when(self, condition: Callable[[], bool]) -> asyncio.Future[float]:
        moment = asyncio.get_running_loop().create_future()
        self._awaited = (condition, moment)
        self._look()
        return moment

    def _look(self) -> None:
        before, self._last_seen = self._last_seen, self.seen
        if before is not None:
            self.moves_shown += 1 if self.seen is None else max(0, self.seen - before)
        if self._awaited:
            condition, moment = self._awaited
            if not moment.done() and condition():
                moment.set_result(perf_counter())
