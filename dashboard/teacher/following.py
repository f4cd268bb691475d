"""Keeping a teacher's page in step with the school."""

import asyncio
from collections.abc import Awaitable, Callable

from dashboard.classroom.school import School, Topic
from dashboard.visit.visit import Visit

GATHER_SECONDS = 0.25


def follow_gathered(visit: Visit, refresh: Callable[[], Awaitable[object]], *topics: Topic) -> None:
    """Refresh now and after each change. A class acts all at once, so later changes are gathered for a moment."""
    running = stale = False

    async def catch_up() -> None:
        nonlocal running, stale
        try:
            while stale:
                stale = False
                await refresh()
                await asyncio.sleep(GATHER_SECONDS)
        finally:
            running = False

    def changed() -> None:
        nonlocal running, stale
        stale = True
        if not running:
            running = True
            visit.start(catch_up())

    visit.at_close.callback(visit.shared(School).follow(changed, *topics))
    changed()
