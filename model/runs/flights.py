"""Each ball's and block's first flight: a time in which it touches nothing, and nothing holds it.

It is found from the samples and the log, so a stored run has one too. It is told by gaps and not by gravity, since
air and pushes act in flight, and a lesson may hide any of the three. Places are complex numbers, x + iy.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from model.designs.joining import groups, path_of
from model.geometry.board import FLOOR, WIDTH
from model.geometry.bodies import Motion
from model.geometry.joints import Cord, Hinge
from model.parts import Part
from model.pausing import paced
from model.runs.outlines import Outline, Points, gap_between, outline, outline_during
from model.runs.run import Run, Series

CLEAR = 2.0
"""px. A hop that never gets further than this from everything is no flight."""
_FAR = 10.0
"""px. What rises or falls this far with no contact in the log is flying."""
_TOUCHING = 0.02
"""px. Outlines are this exact."""
_GRAZE = 0.5
"""px. What is knocked this near to something has touched it: where that was between samples is not known exactly."""
_FIRST_WINDOW, _LONGEST_WINDOW = 128, 1024
"""Samples that are looked at together. Most first flights are over early."""
_GLANCING, _KNOCKED = 0.05, 0.5
"""Shares by which an acceleration differs from those beside it: enough to look for a touch, and to be of no use."""
_SLIGHT = 100.0
"""px/s². It is added to each, so that one of zero need not be matched exactly."""
_LOOKS = 65
"""Moments that are tried between two samples, and then again between two of those."""


class Flight(NamedTuple):
    start: float
    end: float
    across: float
    """How far its centre goes to the left or the right."""


_known: WeakKeyDictionary[Run, dict[str, Flight | None]] = WeakKeyDictionary()


def first_flight(run: Run, part: Part) -> Flight | None:
    """None if it never flies, or if the run ends before it lands."""
    known = _known.setdefault(run, {})
    if part.id not in known:
        # A table or a map wants one. Whatever asks for a second wants them all, and they share the work.
        wanted = {part.id, *(run.tracks if known else ())} - known.keys()
        known |= dict.fromkeys(wanted) | _first_flights(run, wanted)
    return known[part.id]


def _first_flights(run: Run, wanted: set[str]) -> dict[str, Flight]:
    solids, found = _Solids(run), dict[str, Flight]()
    searching, first, size = [], 0, _FIRST_WINDOW
    for flier in _fliers(run, solids, wanted):
        found |= (flights := flier.from_the_log())
        searching += [] if flights else [flier]
    while first < len(run.t) and (searching := [it for it in searching if it.last_moving + 1 >= first]):
        window = _Window(solids, slice(first, first + size))
        for flier in paced(list(searching)):
            if flights := flier.look(window):
                found |= flights
                searching.remove(flier)
        first, size = first + size, min(2 * size, _LONGEST_WINDOW)
    return found


class _Pieces(NamedTuple):
    """Those of several things, as one outline."""

    outline: Outline
    owners: NDArray[np.intp]
    boxes: Series
    """Left, top, right and bottom, by piece and moment."""
    swept: Series
    """The same over all moments."""

    @classmethod
    def of(cls, outlines: dict[int, Outline]) -> "_Pieces":
        whole = Outline._make(map(_stacked, zip(*outlines.values(), strict=True)))
        boxes = Outline._make(array[None] for array in whole).boxes()
        owners = np.repeat(list(outlines), [len(it.centre) for it in outlines.values()])
        return cls(whole, owners, boxes, np.concatenate((boxes[:2].min(2), boxes[2:].max(2))))

    def close_in(self, gaps: Series, own: Outline, ignored: Collection[int]) -> None:
        """Lower each moment's gap to that between these and a thing of one piece."""
        box = np.broadcast_to(own.boxes(), (4, len(gaps))) + np.array([[-1], [-1], [1], [1]]) * 2 * CLEAR
        near = np.flatnonzero(_overlap(self.swept, np.concatenate((box[:2].min(1), box[2:].max(1)))[:, None]))
        near = near[[owner not in ignored for owner in self.owners[near].tolist()]] if len(near) else near
        pieces, moments = np.nonzero(_overlap(self.boxes[:, near], box[:, None]) & (gaps > 0))
        if len(moments):
            pairs = _picked(own, 0 * pieces, moments), _picked(self.outline, near[pieces], moments)
            np.minimum.at(gaps, moments, gap_between(*pairs).width)


def _stacked(arrays: Sequence[Series]) -> Series:
    moments = max(array.shape[1] for array in arrays)
    return np.concatenate([array.repeat(moments // array.shape[1], 1) for array in arrays])


def _overlap(boxes: Series, others: Series) -> NDArray[np.bool_]:
    return np.asarray((boxes[:2] <= others[2:]).all(0) & (boxes[2:] >= others[:2]).all(0))


def _picked(whole: Outline, pieces: NDArray[np.intp], moments: NDArray[np.intp]) -> Outline:
    return Outline._make(array[pieces, moments % array.shape[1]][None] for array in whole)


class _Solids:
    """What can be touched, by its place among the design's things."""

    def __init__(self, run: Run) -> None:
        self.run, self.things = run, run.design.things
        self.numbers = {thing.id: number for number, thing in enumerate(self.things)}
        self.touches: dict[str | None, list[tuple[float, str | None]]] = {}
        """By id: when it first touched each other thing."""
        for event in run.events:
            for one, other in ((event.by, event.target), (event.target, event.by)) if event.kind == "contact" else ():
                self.touches.setdefault(one, []).append((event.t, other))
        self.crossed = {event.target: event.t for event in reversed(run.events) if event.kind == "gate"}
        self.moving = [self.numbers[name] for name in {**run.tracks, **run.angles, **run.travel}]

    @cached_property
    def fixed(self) -> list[_Pieces]:
        fixed = ((n, it) for n, it in enumerate(self.things) if it.is_solid and it.body().motion is Motion.FIXED)
        outlines = {number: outline(thing) for number, thing in fixed}
        return [_Pieces.of(outlines)] if outlines else []

    def during(self, numbers: Collection[int], times: Series) -> dict[int, Outline]:
        return {number: outline_during(self.run, self.things[number], times) for number in paced(numbers)}


class _Window:
    def __init__(self, solids: _Solids, samples: slice) -> None:
        self.samples, self.times = samples, solids.run.t[samples]
        self.outlines = solids.during(solids.moving, self.times)
        self.moving = _Pieces.of(self.outlines)

    def near(self, numbers: Collection[int], margin: float) -> set[int]:
        """The things that move and ever come within about this far of these."""
        own = self.moving.swept[:, np.isin(self.moving.owners, list(numbers))]
        box = np.concatenate((own[:2].min(1) - margin, own[2:].max(1) + margin))
        return set(self.moving.owners[_overlap(self.moving.swept, box[:, None])].tolist()) - set(numbers)


def _fliers(run: Run, solids: _Solids, wanted: set[str]) -> Iterator["_Flier"]:
    """Things that pins, glue or coils join fly together, unless one of them is not free."""
    things = {thing.id: thing for thing in run.design.things}
    free = {name for name in run.tracks if things[name].body().motion is Motion.FREE}
    pairs, ropes = [(name, name) for name in run.tracks if name in free], {}
    for thing in things.values():
        for joint in thing.joints():
            if isinstance(joint, Hinge):
                pairs.append((joint.a, joint.b))
            elif isinstance(joint, Cord) and joint.stretches:
                start, end = path_of(joint, things)
                pairs.append((start.on, end.on))
            elif isinstance(joint, Cord) and thing.id in run.extensions:
                ropes[thing.id] = {anchor.on for anchor in path_of(joint, things)}
    held = {name for pair in pairs if not free.issuperset(pair) for name in pair}
    for names in groups(pairs):
        if held.isdisjoint(names) and wanted.intersection(names):
            slacks = [-run.extensions[rope] for rope, on in ropes.items() if on & {*names} and on - {*names}]
            yield _Flier(solids, [things[name] for name in names], slacks)


def _steady(t: Series, velocity: Points | Series, share: float) -> NDArray[np.bool_]:
    """By interval: whether it gains the same velocity as in one beside it, to within this share."""
    gains = np.diff(velocity) / np.diff(t)
    alike = np.abs(np.diff(gains)) <= share * (np.minimum(np.abs(gains[1:]), np.abs(gains[:-1])) + _SLIGHT)
    return np.asarray(np.append(alike, False) | np.append(False, alike))


class _Flier:
    """A ball or block, or several that are joined."""

    def __init__(self, solids: _Solids, parts: Sequence[Part], slacks: Sequence[Series]) -> None:
        self._solids, self._run, self._parts, self._slacks = solids, solids.run, parts, slacks
        self._numbers, track = {solids.numbers[part.id] for part in parts}, solids.run.tracks[parts[0].id]
        self._moves = np.logical_or(track.vx, track.vy)
        self.last_moving = int(np.flatnonzero(self._moves).max(initial=-1))
        self._gaps = np.zeros(len(self._moves))
        names, gates = {part.id for part in parts}, {part.references().get("waits_for") for part in parts}
        self._contacts = sorted(t for name in names for t, other in solids.touches.get(name, ()) if other not in names)
        self._let_go = max((t for gate, t in solids.crossed.items() if gate in gates), default=0.0)
        self._start: float | None = None
        self._sample = 0
        """The latest that is known to be in flight."""

    def from_the_log(self) -> dict[str, Flight]:
        """The usual case, which needs no search: it is let go in the air, and has touched nothing until it lands."""
        t, track = self._run.t, self._run.tracks[self._parts[0].id]
        if self._slacks or not self._contacts:
            return {}
        first, last = int(t.searchsorted(self._let_go)), int(t.searchsorted(self._contacts[0])) - 1
        if last <= first or np.ptp(track.y[first : last + 1]) < _FAR:
            return {}
        return self._flights(self._let_go, self._contacts[0], last)

    def look(self, window: _Window) -> dict[str, Flight]:
        """Windows come in order. This gives each part's flight once it is over."""
        if self._start is None and not self._moves[window.samples].any():
            return {}
        own, slacks = [window.outlines[it] for it in self._numbers], [it[window.samples] for it in self._slacks]
        gaps = self._gaps[window.samples] = self._gaps_of(own, [window.moving], slacks, len(window.times))
        if self._start is None:
            clear = np.flatnonzero((gaps > CLEAR) & self._moves[window.samples])
            if not len(clear):
                return {}
            self._sample = window.samples.start + int(clear[0])
            self._start = self._took_off(window)
        end = self._landed(window)
        return {} if end is None else self._flights(self._start, end, self._sample)

    def _flights(self, start: float, end: float, last: int) -> dict[str, Flight]:
        first = int(self._run.t.searchsorted(start))
        moves = {it.id: self._place(it, last, 1, end) - self._place(it, first, -1, start) for it in self._parts}
        return {name: Flight(start, end, abs(move.real)) for name, move in moves.items()}

    def _gaps_of(
        self, own: Sequence[Outline], others: Sequence[_Pieces], slacks: Sequence[Series], count: int
    ) -> Series:
        """To whatever is nearest, where that is near. A rope's slack counts as a gap."""
        gaps = np.min([np.full(count, 2 * CLEAR), *slacks], axis=0)
        for one in own:
            left, top, right, bottom = one.boxes()
            gaps = np.minimum(gaps, np.min([left, top, WIDTH - right, FLOOR - bottom], axis=0))
            for pieces in (*self._solids.fixed, *others):
                pieces.close_in(gaps, one, self._numbers)
        return np.asarray(gaps)

    def _took_off(self, window: _Window) -> float:
        let_go = min(self._let_go, float(self._run.t[self._sample]))
        for sample in range(self._sample, int(self._run.t.searchsorted(let_go)), -1):
            if (touch := self._touch(window, sample, -1)) is not None:
                return max(touch, let_go)
        return let_go

    def _landed(self, window: _Window) -> float | None:
        """The log has the exact time, but only of a first touch."""
        t = self._run.t
        logged = next((it for it in self._contacts if it > t[self._sample]), math.inf)
        for sample in range(self._sample, window.samples.start + len(window.times) - 1):
            self._sample = sample
            if logged <= t[sample + 1]:
                return logged
            if (touch := self._touch(window, sample, 1)) is not None:
                return logged if logged - touch < (t[sample + 1] - t[sample]) / 2 else touch
        return None

    def _touch(self, window: _Window, sample: int, way: int) -> float | None:
        """When it meets something, if it flies on from a sample towards the next one, or back towards the last."""
        t, other = self._run.t, sample + way
        touches = self._gaps[other] <= _TOUCHING
        if not touches and self._undisturbed[min(sample, other)]:
            return None
        # What rolls off an edge parts from it so slowly that it seems to touch it for a sample more.
        ends = t[sample], t[min(max(other + way * touches, 0), len(t) - 1)]
        near = window.near(self._numbers, 2 * CLEAR + abs(self._velocity(self._parts[0], sample) * (ends[1] - ends[0])))
        for _ in range(2):
            times = np.linspace(*ends, _LOOKS)
            own = [self._outline(window, part, sample, way, times) for part in self._parts]
            others = [_Pieces.of(self._solids.during(near, times))] if near else []
            gaps = self._gaps_of(own, others, [self._slack(it, sample, way, times) for it in self._slacks], _LOOKS)
            if not (after := int(np.argmax(gaps <= 0))):
                return float(t[other]) if touches else float(times[gaps.argmin()]) if gaps.min() < _GRAZE else None
            ends = times[after - 1], times[after]
        return float(np.interp(0, gaps[[after, after - 1]], ends[::-1]))

    @cached_property
    def _undisturbed(self) -> NDArray[np.bool_]:
        """By interval. A glancing blow may change little but a spin."""
        run = self._run
        velocities = [run.tracks[it.id].vx + 1j * run.tracks[it.id].vy for it in self._parts]
        velocities += [run.angular_speeds[it.id] for it in self._parts if it.id in run.angles]
        return np.asarray(np.all([_steady(run.t, it, _GLANCING) for it in velocities], axis=0))

    def _is_steady(self, part: Part, interval: int) -> bool:
        track, first = self._run.tracks[part.id], max(interval - 1, 0)
        around = slice(first, interval + 3)
        return bool(_steady(self._run.t[around], track.vx[around] + 1j * track.vy[around], _KNOCKED)[interval - first])

    def _velocity(self, part: Part, sample: int) -> complex:
        return complex(self._run.tracks[part.id].vx[sample], self._run.tracks[part.id].vy[sample])

    def _places(self, part: Part, sample: int, way: int, times: Series) -> Points:
        """With the acceleration that it had on the other side of the sample."""
        t, track, behind = self._run.t, self._run.tracks[part.id], sample - way
        velocity, gain, since = self._velocity(part, sample), 1j * self._run.design.gravity, times - t[sample]
        if 0 <= behind < len(t) and self._is_steady(part, min(sample, behind)):
            gain = (velocity - self._velocity(part, behind)) / (t[sample] - t[behind])
        return np.asarray(complex(track.x[sample], track.y[sample]) + velocity * since + gain * since**2 / 2)

    def _place(self, part: Part, sample: int, way: int, time: float) -> complex:
        return complex(self._places(part, sample, way, np.array([time]))[0])

    def _outline(self, window: _Window, part: Part, sample: int, way: int, times: Series) -> Outline:
        run, angles = self._run, 0 * times
        if part.id in run.angles:
            angles = run.angles[part.id][sample] + run.angular_speeds[part.id][sample] * (times - run.t[sample])
        return window.outlines[self._solids.numbers[part.id]]._replace(
            centre=self._places(part, sample, way, times)[None], along=np.exp(1j * np.radians(angles))[None]
        )

    def _slack(self, slack: Series, sample: int, way: int, times: Series) -> Series:
        """A rope's, on the curve through its last three samples."""
        t = self._run.t
        known = [it for it in (sample, sample - way, sample - 2 * way) if 0 <= it < len(t)]
        return np.asarray(np.polyval(np.polyfit(t[known] - t[sample], slack[known], len(known) - 1), times - t[sample]))
