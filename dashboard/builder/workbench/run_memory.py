"""What runs hold in all of a server's pages. A design always gives the same run, so one can be let go of."""

import time
from collections import defaultdict
from collections.abc import Iterator
from typing import TypeVar

import param

from dashboard.session.state import State
from learning.traces.tracefile import numbers_in
from model.runs.run import Run

MOST_BYTES = 300_000_000
_BYTES_OF_A_LOG_ROW = 300

_Holder = TypeVar("_Holder", bound=State)
_Place = tuple[State, str]


class RunMemory:
    """It follows Params that hold a `Run`, or one as bytes, and empties some when they hold too much between them."""

    def __init__(self) -> None:
        self._used_at: dict[_Place, float] = {}
        self._sizes: dict[_Place, int] = {}

    def hold(self, holder: State, *names: str) -> None:
        """Call this when these Params have been given a run."""
        now = time.monotonic()
        for name in names:
            if (holder, name) not in self._used_at:
                holder.session.at_close.callback(self._forget, holder, name)
            self._used_at[holder, name], self._sizes[holder, name] = now, _size(getattr(holder, name))
        if sum(self._sizes.values()) > MOST_BYTES:  # It counts too much, but is quick to add up.
            self._make_room(now)

    def use(self, holder: State, name: str) -> None:
        if (holder, name) in self._used_at:
            self._used_at[holder, name] = time.monotonic()

    def holders(self, kind: type[_Holder]) -> Iterator[_Holder]:
        return (holder for holder, _ in self._used_at if isinstance(holder, kind))

    def _make_room(self, now: float) -> None:
        sharing: defaultdict[int, list[_Place]] = defaultdict(list)
        for place in self._used_at:
            if value := getattr(*place):
                sharing[id(value.t if isinstance(value, Run) else value)].append(place)
        excess = sum(self._sizes[places[0]] for places in sharing.values()) - MOST_BYTES

        def dispensability(places: list[_Place]) -> float:
            """Size counts twice, so that a class's ordinary runs outlast a few heavy ones."""
            return self._sizes[places[0]] ** 2 * (now - max(self._used_at[place] for place in places))

        for places in sorted(sharing.values(), key=dispensability, reverse=True) if excess > 0 else ():
            if excess > 0 and all(self._used_at[place] < now for place in places):
                excess -= self._sizes[places[0]]
                for place in places:
                    _empty(*place)

    def _forget(self, holder: State, name: str) -> None:
        """At once: the rest of a closed page waits for a full collection."""
        del self._used_at[holder, name], self._sizes[holder, name]
        with param.discard_events(holder):
            _empty(holder, name)


def _empty(holder: State, name: str) -> None:
    setattr(holder, name, b"" if isinstance(getattr(holder, name), bytes) else None)


def _size(value: Run | bytes) -> int:
    if isinstance(value, bytes):
        return len(value)
    return 8 * numbers_in(value) + _BYTES_OF_A_LOG_ROW * (len(value.events) + len(value.episodes))
