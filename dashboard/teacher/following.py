"""Keeping a teacher's page in step with the school."""

import asyncio
from collections.abc import Awaitable, Callable

from dashboard.session.session import Session
from dashboard.storage.school import School, Topic

GATHER_SECONDS = 0.25


def follow_gathered(session: Session, refresh: Callable[[], Awaitable[object]], *topics: Topic) -> None:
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
            session.start(catch_up())

    session.at_close.callback(session.shared(School).follow(changed, *topics))
    changed()
