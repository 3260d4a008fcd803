"""The CPU time and memory of a server's processes."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from time import perf_counter

import psutil

SAMPLE_SECONDS = 1.0


@dataclass(frozen=True)
class Usage:
    cpu_seconds: float
    peak_mb: float


class Meter:
    """These processes and all their descendants."""

    def __init__(self, pids: Iterable[int], *, share_memory: bool = False) -> None:
        self.pids = list(pids)
        self._share_memory = share_memory
        self.find_processes()

    def find_processes(self) -> None:
        roots = [psutil.Process(pid) for pid in self.pids]
        self._processes = [p for root in roots for p in (root, *root.children(recursive=True))]

    def cpu_seconds(self) -> float:
        """User and system time, with that of children that have ended."""
        total = 0.0
        for process in self._processes:
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:4])
        return total

    def memory_mb(self) -> float:
        total = 0
        for process in self._processes:
            with suppress(psutil.NoSuchProcess):
                total += self._bytes_of(process)
        return total / 1e6

    def _bytes_of(self, process: psutil.Process) -> int:
        if not self._share_memory:
            return process.memory_info().rss
        # Resident sizes would count PostgreSQL's shared buffers once for each connection.
        memory = process.memory_full_info()
        return getattr(memory, "pss", memory.uss)

    async def watch(self, opens: float, closes: float) -> Usage:
        await asyncio.sleep(opens - perf_counter())
        self.find_processes()
        before, peak = self.cpu_seconds(), 0.0
        while (left := closes - perf_counter()) > 0:
            peak = max(peak, await asyncio.to_thread(self.memory_mb))
            await asyncio.sleep(min(left, SAMPLE_SECONDS, closes - perf_counter()))
        self.find_processes()
        return Usage(self.cpu_seconds() - before, max(peak, self.memory_mb()))
