"""Keeping a teacher's page in step with the school, and as it was after a lost connection."""

import asyncio
from collections.abc import Awaitable, Callable

from dashboard.classroom.school import School, Topic
from dashboard.visit.state import State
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


def keep_for_page(state: State, subject: str, *names: str) -> None:
    """Like `State.remember`, but only for this page's next session: a reload starts afresh."""
    locker, page = state.visit.locker, state.visit.browser.page
    kept_for, values = locker.note(subject, ["", {}])
    if kept_for == page:
        state.param.update(values)
    state.param.watch(
        lambda *_: locker.set_note(subject, [page, {it: getattr(state, it) for it in names}]), list(names)
    )
