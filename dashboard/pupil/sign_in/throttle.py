"""Slowing down guesses without locking anyone out."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from weakref import WeakValueDictionary

FREE_MISSES = 3
STEP_SECONDS = 0.5
LONGEST_WAIT = 3.0
MOST_WAITING = 10
"""Tries from one address whose waits run side by side."""
MEMORY_SECONDS = 120.0
_REMEMBERED = 1000


class Throttle:
    """How long a try must wait before it is looked at.

    Right tries wait too, or a guesser would take silence for "no". A whole class can share one address, so the
    wait is capped and tries are taken in order. Each page may have one under way, and there is a limit on pages.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._misses: deque[tuple[float, str]] = deque(maxlen=_REMEMBERED)
        self._queues: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def turn(self, address: str) -> None:
        async with self._queues.setdefault(address, asyncio.Semaphore(MOST_WAITING)):
            await asyncio.sleep(self.wait_for(address))

    def wait_for(self, address: str) -> float:
        since = self._clock() - MEMORY_SECONDS
        recent = [source for when, source in self._misses if when > since]
        if len(recent) == _REMEMBERED:  # so many that they may come from changing addresses
            return LONGEST_WAIT
        return min(max(recent.count(address) - FREE_MISSES + 1, 0) * STEP_SECONDS, LONGEST_WAIT)

    def missed(self, address: str) -> None:
        self._misses.append((self._clock(), address))
