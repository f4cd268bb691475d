import gc
from weakref import WeakSet, WeakValueDictionary, ref

import panel
import pytest
from panel.io.document import _cleanup_doc

from dashboard.hosting import memory
from dashboard.shell import page as pages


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
    del panel.state._stylesheets[document]


async def test_closed_pages_are_freed_once_they_are_a_fifth_of_all(world, by_hand):
    opened = [await world.page() for _ in range(10)]
    gone = []
    for freed in (False, True):
        await opened[-1].settled()
        gone.append(ref(opened[-1].page))
        end_session(opened.pop().page.document)
        await world.visits.pop().settled()
        memory.collect_closed_pages()
        assert [page() is None for page in gone] == [freed] * len(gone)
    assert pages.page_counts() == (8, 0)
