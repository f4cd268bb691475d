"""Reading a long, blocking job from the event loop."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

_BATCH_SECONDS = 0.1
_Item = TypeVar("_Item")

# Not asyncio's own pool: a class's worth of maps would fill that, and Run would queue behind them.
_readers = ThreadPoolExecutor(2, thread_name_prefix="what-if")


async def in_batches(items: Iterator[_Item]) -> AsyncIterator[list[_Item]]:
    """What a blocking iterator gives, a tenth of a second's worth at a time. Visitors' jobs take turns."""

    def read() -> list[_Item]:
        batch, until = [], time.monotonic() + _BATCH_SECONDS
        for item in items:
            batch.append(item)
            if time.monotonic() > until:
                break
        return batch

    while batch := await asyncio.get_running_loop().run_in_executor(_readers, read):
        yield batch
