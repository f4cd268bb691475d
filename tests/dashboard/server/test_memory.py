import asyncio
import gc
from weakref import WeakSet, WeakValueDictionary

import pytest
from panel.io.document import _cleanup_doc

from dashboard.server import memory
from dashboard.ui import page as pages


@pytest.fixture
def by_hand(monkeypatch):
    """No collection but those asked for, and no page but this test's."""
    monkeypatch.setattr(pages, "_pages", WeakValueDictionary())
    monkeypatch.setattr(pages, "_closed_pages", WeakSet())
    gc.disable()
    yield
    gc.enable()


def end_session(document):
    """What Panel does with one that is on a server."""
    _cleanup_doc(document, destroy=False)


async def test_closed_pages_are_freed_once_they_are_a_fifth_of_all(world, by_hand):
    opened = [await world.page() for _ in range(10)]

    async def close_one():
        await opened[-1].settled()
        end_session(opened.pop().page.document)
        await world.sessions.pop().settled()

    await close_one()
    await asyncio.sleep(0.3)
    memory.collect_closed_pages()
    assert pages.page_counts() == (9, 1)

    await close_one()
    memory.collect_closed_pages()
    assert pages.page_counts() == (8, 0)


async def test_a_timer_that_an_action_set_does_not_keep_its_closed_page(world, by_hand):
    timers, opened = [], await world.page()
    await asyncio.create_task(
        opened.page._answer(2, lambda: timers.append(asyncio.get_running_loop().call_later(600, print)))
    )
    timers[0].cancel()
    await opened.settled()
    end_session(opened.page.document)
    await world.sessions.pop().settled()
    del opened
    memory.collect_closed_pages()
    assert pages.page_counts() == (0, 0)
