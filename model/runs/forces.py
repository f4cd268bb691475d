"""The forces of a run. They are the solver's own impulses, divided by the time over which it applied them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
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


class _Solved(NamedTuple):
    forces: list[Force]
    before_any: NDArray[np.bool_]
    """By sample: whether the solver has yet to move the thing."""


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
    on_waiting: Callable[["Forces", str], Iterable[Force]] | None = None
    """What a thing bears besides its weight while it waits for a gate."""

    def __iter__(self) -> Iterator[str]:
        return iter(self.bodies)

    def __len__(self) -> int:
        return len(self.bodies)

    def __contains__(self, name: object) -> bool:
        return name in self.bodies

    def __getitem__(self, name: str) -> tuple[Force, ...]:
        if name not in self._known:
            caught = self._while_caught(name) if self.bodies[name].waits else ()
            self._known[name] = self._tidied((*self.solved(name), *caught))
        return self._known[name]

    def solved(self, name: str) -> list[Force]:
        """Those that the solver applied, which are none while the thing waits."""
        return self._solved_forces(name).forces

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
    def _solved(self) -> dict[str, _Solved]:
        return {}

    @cached_property
    def _order(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        order = np.argsort(self.log["body"].astype(np.int16), kind="stable")
        return order, self.log["body"][order].searchsorted(np.arange(len(self.ids) + 1))

    def _rows(self, body: Loaded) -> NDArray[Any]:
        order, starts = self._order
        return self.log[order[starts[body.number] : starts[body.number + 1]]]

    def _solved_forces(self, name: str) -> _Solved:
        if name not in self._solved:
            rows = self._rows(body := self.bodies[name])
            substeps = _Substeps(rows[rows["kind"] == Kind.TOTAL], self.t, self.step)
            forces = [
                Force(kind.name.lower(), None if by < 0 else self.ids[by], *substeps.sampled(it))
                for (kind, by), it in _impulses(body, rows, substeps).items()
                if kind != Kind.KNOCK
            ]
            self._solved[name] = _Solved(forces, substeps.before_any)
        return self._solved[name]

    def _while_caught(self, name: str) -> Iterator[Force]:
        """Its catch balances all else, until it is let go."""
        body, is_caught = self.bodies[name], self._solved_forces(name).before_any
        weight = np.outer((0, body.weight, body.weight * body.centre[0], *body.centre), is_caught)
        others = list(self.on_waiting(self, name)) if self.on_waiting else []
        loads = [Force("weight", None, *weight), *(Force(*it[:2], *np.array(it[2:]) * is_caught) for it in others)]
        yield from loads
        yield Force("pin", None, *-np.sum([it[2:5] for it in loads], axis=0) + 0.0, *weight[3:])

    def _tidied(self, forces: Iterable[Force]) -> tuple[Force, ...]:
        """One for each kind and source, in order, without those that are only rounding."""
        sources: dict[tuple[Kind, int], list[Force]] = {}
        for it in forces:
            sources.setdefault((Kind[it.kind.upper()], self.ids.index(it.by) if it.by else -1), []).append(it)
        merged = [_merged(its) for _, its in sorted(sources.items())]
        least = _NOTHING * max(np.abs(it[2:4]).max() for it in merged) + _INSTANT
        return tuple(it for it in merged if np.abs(it[2:5]).max() > least)


def _merged(forces: list[Force]) -> Force:
    if len(forces) == 1:
        return forces[0]
    columns = np.array([it[2:] for it in forces])
    sizes = np.hypot(columns[:, :1], columns[:, 1:2])
    places = (columns[:, 3:] * sizes).sum(axis=0) / np.maximum(sizes.sum(axis=0), 1e-300)
    return Force(*forces[0][:2], *columns[:, :3].sum(axis=0), *places)


def _impulses(body: Loaded, rows: NDArray[Any], substeps: "_Substeps") -> dict[tuple[Kind, int], _Series]:
    """By kind and by the number of what gives them, as `_Substeps.summed` has them."""
    totals = rows[rows["kind"] == Kind.TOTAL]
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
    return impulses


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
        sizes = self._over_each(size)
        # A force that is lost in the rounding of the running sums has no place.
        places = self._over_each(impulses[3:] * size) / np.where(sizes > 1e-12 * size.sum(), sizes, np.inf)
        return np.concatenate((self._over_each(impulses[:3]) / self._span, places)) + 0.0
