"""Points in long work at which a server may serve somebody else first, or give the work up."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

_Item = TypeVar("_Item")
_Handler = Callable[[float | None], None]


class _Own(threading.local):
    handler: _Handler | None = None


_own = _Own()


def pause(share: float | None = None) -> None:
    """Call this every few milliseconds, with the share that is done if that is known. It may wait, or raise.

    It does nothing on a thread that has no handler. Do not call it under a lock, as a `cached_property` is.
    """
    if _own.handler:
        _own.handler(share)


def paced(items: Iterable[_Item]) -> Iterator[_Item]:
    """The items, with a pause before each."""
    for item in items:
        pause()
        yield item


@contextmanager
def pauses_handled_by(handler: _Handler) -> Iterator[None]:
    """On this thread."""
    before, _own.handler = _own.handler, handler
    try:
        yield
    finally:
        _own.handler = before
