"""Printing that never waits. Windows' console takes nothing while text in it is selected, nor does a full pipe."""

import io
import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Full, Queue
from typing import TextIO, cast

_MOST_WRITES = 10_000
"""Kept while the terminal takes nothing. Later ones are dropped."""
_LAST_WORDS_SECONDS = 1
_Writes = Queue[tuple[TextIO, str] | None]


class _Queued(io.TextIOBase):
    def __init__(self, stream: TextIO, writes: _Writes) -> None:
        self._stream, self._writes = stream, writes

    def write(self, text: str) -> int:
        with suppress(Full):
            self._writes.put_nowait((self._stream, text))
        return len(text)


@contextmanager
def printing_in_background() -> Iterator[None]:
    """Standard output, standard error and the logs that go to them are written in order, by a thread of their own."""
    writes = _Writes(_MOST_WRITES)
    writer = threading.Thread(target=_write_all, args=[writes], name="terminal", daemon=True)
    writer.start()
    real = sys.stdout, sys.stderr
    queued = cast(TextIO, _Queued(sys.stdout, writes)), cast(TextIO, _Queued(sys.stderr, writes))
    _switch(real, queued)
    try:
        yield
    finally:
        _switch(queued, real)
        with suppress(Full):
            writes.put_nowait(None)
        writer.join(_LAST_WORDS_SECONDS)


def _switch(old: tuple[TextIO, TextIO], new: tuple[TextIO, TextIO]) -> None:
    sys.stdout, sys.stderr = new
    for logger in (logging.root, *logging.root.manager.loggerDict.values()):
        for handler in getattr(logger, "handlers", ()):
            if isinstance(handler, logging.StreamHandler) and handler.stream in old:
                handler.stream = new[old.index(handler.stream)]


def _write_all(writes: _Writes) -> None:
    while write := writes.get():
        stream, text = write
        with suppress(OSError, ValueError):  # The terminal has gone, or cannot show this.
            print(text, end="", file=stream, flush=True)
