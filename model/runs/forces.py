"""The forces of a run. They are the solver's own impulses, divided by the time over which it applied them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

_Series = NDArray[np.float64]
COUNTERWEIGHT: Final = ".left"
"""After a pulley's id, it names the left bucket. The id alone names the right one."""
_NOTHING: Final = 1e-6
"""A share of a thing's largest force that is only rounding."""
_INSTANT: Final = 1e-10


class Kind(IntEnum):
    """A force's kind is one of these names, in lower case. The last two are only in the engine's log."""

    WEIGHT = 0
    NORMAL = 1
    FRICTION = 2
    TENSION = 3
    SPRING = 4
    DRAG = 5
    UPTHRUST = 6
    PUSH = 7
    PIN = 8
    MOTOR = 9
    """A moment with no force."""
    KNOCK = 10
    TOTAL = 11
    """A body's change of momentum in a substep."""


class Force(NamedTuple):
    """All that one thing exerts on another in one way, at the samples' times. y is down."""

    kind: str
    by: str | None
    """A part or a boundary. None is the Earth, the air, or the thing's own pivot, cord, spring or catch."""
    x: _Series
    y: _Series
    moment: _Series
    """Clockwise, about a hinged thing's pivot or a free one's centre."""
    at_x: _Series
    at_y: _Series
    """Where it acts, from that pivot or centre, or from a plate's or a bucket's centre."""


class Knock(NamedTuple):
    """An impulse that took no time. It is no part of any force."""

    t: float
    by: str
    x: float
    y: float
    at_x: float
    at_y: float


class Loaded(NamedTuple):
    """What the log does not say of a body."""

    number: int
    weight: float
    held_by: Kind | None
    """The kind of force with which its pivot, cord or guide holds it, if it is not free."""
    waits: bool
    centre: tuple[float, float]
    """Of mass, from its pivot, at the start."""


@dataclass(frozen=True, eq=False)
class Forces(Mapping[str, tuple[Force, ...]]):
    """By the id of each thing that moves, the forces that ever act on it. They are worked out as they are asked for.

    A sample's force is the mean over the steps on either side of it.
    """

    t: _Series
    step: float
    log: NDArray[Any]
    """Of `ImpulseRecord`, in order of time. What sleeps or coasts adds nothing, since its forces stay as they were."""
    bodies: Mapping[str, Loaded]
    ids: tuple[str, ...]
    """By a body's number."""

    def __iter__(self) -> Iterator[str]:
        return iter(self.bodies)

    def __len__(self) -> int:
        return len(self.bodies)

    def __contains__(self, name: object) -> bool:
        return name in self.bodies

    def __getitem__(self, name: str) -> tuple[Force, ...]:
        if name not in self._known:
            self._known[name] = self._work_out(self.bodies[name])
        return self._known[name]

    def by_kind(self, name: str) -> dict[str, tuple[_Series, _Series]]:
        """x and y of each kind that ever acts on a thing, and of the `resultant`."""
        kinds: dict[str, list[Force]] = {}
        for force in self[name]:
            kinds.setdefault(force.kind, []).append(force)
        kinds["resultant"], none = list(self[name]), np.zeros_like(self.t)
        return {kind: (sum((it.x for it in its), none), sum((it.y for it in its), none)) for kind, its in kinds.items()}

    def knocks(self, name: str) -> list[Knock]:
        """In order of time, with one for each thing that it meets at an instant."""
        rows = self._rows(self.bodies[name])
        merged: dict[tuple[float, int], Knock] = {}
        for t, by, x, y, *at in rows[rows["kind"] == Kind.KNOCK][["t", "by", "x", "y", "at_x", "at_y"]].tolist():
            earlier = merged.get((t, by))
            merged[t, by] = (
                earlier._replace(x=earlier.x + x, y=earlier.y + y) if earlier else Knock(t, self.ids[by], x, y, *at)
            )
        return list(merged.values())

    @cached_property
    def _known(self) -> dict[str, tuple[Force, ...]]:
        return {}

    @cached_property
    def _order(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        order = np.argsort(self.log["body"].astype(np.int16), kind="stable")
        return order, self.log["body"][order].searchsorted(np.arange(len(self.ids) + 1))

    def _rows(self, body: Loaded) -> NDArray[Any]:
        order, starts = self._order
        return self.log[order[starts[body.number] : starts[body.number + 1]]]

    def _work_out(self, body: Loaded) -> tuple[Force, ...]:
        rows = self._rows(body)
        totals = rows[rows["kind"] == Kind.TOTAL]
        substeps = _Substeps(totals, self.t, self.step)
        rows = rows[(rows["kind"] != Kind.TOTAL) & (rows["span"] > 0) & np.isin(rows["t"], totals["t"])]
        sources = np.stack((rows["kind"], rows["by"]), axis=1)
        weight = np.zeros((5, len(totals)))
        weight[1] = body.weight * totals["span"]
        weight[2], weight[3], weight[4] = weight[1] * totals["at_x"], totals["at_x"], totals["at_y"]
        impulses = {(Kind.WEIGHT, -1): weight} | {
            (Kind(kind), by): substeps.summed(rows[(sources == (kind, by)).all(axis=1)])
            for kind, by in np.unique(sources, axis=0).tolist()
        }
        if body.held_by is not None:  # A pivot is no row of the solver. It gives whatever the rest do not.
            held = np.zeros_like(weight)
            held[:3] = np.array([totals[it] for it in ("x", "y", "moment")]) - sum(impulses.values(), held)[:3]
            held[3:] = weight[3:] * (body.held_by != Kind.PIN)
            impulses[body.held_by, -1] = held
        series = {source: substeps.sampled(it) for source, it in impulses.items() if source[0] != Kind.KNOCK}
        if body.waits:
            for kind, force in ((Kind.WEIGHT, body.weight), (Kind.PIN, -body.weight)):
                columns = series.setdefault((kind, -1), np.zeros((5, len(self.t))))
                columns.T[substeps.before_any] = (0, force, force * body.centre[0], *body.centre)
        least = _NOTHING * max(np.abs(it[:2]).max() for it in series.values()) + _INSTANT
        return tuple(
            Force(kind.name.lower(), None if by < 0 else self.ids[by], *columns)
            for (kind, by), columns in sorted(series.items())
            if np.abs(columns[:3]).max() > least
        )


class _Substeps:
    """Those that were logged for one body, and those within a step of each sample, or else the last before it."""

    def __init__(self, totals: NDArray[Any], times: _Series, step: float) -> None:
        self._starts: _Series = totals["t"]
        self._end = np.searchsorted(self._starts, times + step - _INSTANT)
        earlier = np.searchsorted(self._starts, times - _INSTANT)
        self._first = np.minimum(np.searchsorted(self._starts, times - step - _INSTANT), np.maximum(earlier - 1, 0))
        self.before_any = self._end == 0
        self._span = np.where(self.before_any, 1.0, self._over_each(totals["span"]))

    def _over_each(self, values: _Series) -> _Series:
        sums = np.cumsum(np.insert(values, 0, 0.0, axis=-1), axis=-1)
        return sums[..., self._end] - sums[..., self._first]

    def summed(self, rows: NDArray[Any]) -> _Series:
        """By substep: x, y and moment, and the mean place at which they act."""
        where, size = np.searchsorted(self._starts, np.asarray(rows["t"], float)), np.hypot(rows["x"], rows["y"])
        columns = rows["x"], rows["y"], rows["moment"], size * rows["at_x"], size * rows["at_y"], size
        sums: _Series = np.array([np.bincount(where, column, len(self._starts)) for column in columns], float)
        sums[3:5] /= np.maximum(sums[5], 1e-300)
        return sums[:5]

    def sampled(self, impulses: _Series) -> _Series:
        size = np.hypot(*impulses[:2])
        places = self._over_each(impulses[3:] * size) / np.maximum(self._over_each(size), 1e-300)
        return np.concatenate((self._over_each(impulses[:3]) / self._span, places)) + 0.0
