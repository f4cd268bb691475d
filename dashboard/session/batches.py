"""A long row of runs, done a few at a time, so that results can be shown as they come."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from typing import TypeVar

from dashboard.session.jobs import Jobs, progress_listener

_BATCH_SECONDS = 0.1
_LARGEST_BATCH = 100
_MOST_DRAWN_A_SECOND = 15_000
"""A browser draws all of a map again for each batch, so a large one is shown less often."""
_Item = TypeVar("_Item")


async def in_batches(
    jobs: Jobs, count: int, work: Callable[[range], list[_Item]], show: Callable[[list[_Item]], None]
) -> None:
    """Do `work` for the numbers up to `count`, on every free core, and show what it gives in order."""
    progress_listener.set(None)  # What is shown is the progress.
    under_way: deque[tuple[asyncio.Task[list[_Item]], float]] = deque()
    unshown: list[_Item] = []
    first, size, shown_at = 0, 1, time.monotonic()
    try:
        while first < count or under_way:
            while first < count and len(under_way) < jobs.scheduler.count:
                numbers = range(first, min(first + size, count))
                under_way.append((asyncio.create_task(jobs.do(work, numbers)), time.monotonic()))
                first = numbers.stop
            task, began = under_way.popleft()
            unshown += await task
            now = time.monotonic()
            size = min(2 * size, _LARGEST_BATCH) if now - began < _BATCH_SECONDS else max(size // 2, 1)
            jobs.check_wanted()
            if now - shown_at >= max(_BATCH_SECONDS, count / _MOST_DRAWN_A_SECOND):
                show(unshown)
                unshown, shown_at = [], now
        if unshown:
            show(unshown)
    finally:
        for task, _ in under_way:
            if not task.cancel():
                task.exception()  # or asyncio logs it
