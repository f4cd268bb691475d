"""Where two runs part: the first sample at which something that moves is visibly elsewhere."""

from dataclasses import dataclass
from typing import cast

import numpy as np
from numpy.typing import NDArray

from learning.changes import Pair, Thing, pairs
from model.parts import Ball, Domino, Pendulum, Wheel
from model.parts.wheel import PADDLE_ARMS
from model.run import STEPS_PER_SECOND, Run, Series

VISIBLE = 2.0
"""The distance in px beyond which two positions look different on the board."""

Points = NDArray[np.complex128]
"""Places on the board as x + iy."""
_Samples = NDArray[np.intp]


@dataclass(frozen=True)
class Parting:
    t: float
    target: str
    label: str
    x: float
    y: float


def partings(first: Run, second: Run) -> list[Parting]:
    """When each thing that comes to differ first does so, earliest first."""
    times, one, two = _shared_samples(first, second)
    found = []
    for pair in pairs(first.design, second.design):
        thing = pair[1] or pair[0]
        if not isinstance(thing, Ball | Domino | Wheel | Pendulum):
            continue
        apart = _distance(pair, first, one, second, two) > VISIBLE
        if isinstance(thing, Wheel):
            apart &= times <= min(first.duration, second.duration)  # a wheel turns on after its run has settled
        if apart.any():
            index = int(apart.argmax())
            place = path(second, thing)[two[index]] if pair[1] else path(first, thing)[one[index]]
            found.append(Parting(float(times[index]), thing.id, thing.label, float(place.real), float(place.imag)))
    return sorted(found, key=lambda parting: parting.t)


def path(run: Run, thing: Thing) -> Points:
    """Where the ball's centre, a bob, a tile's top or a wheel's axle is at each sample."""
    if thing.id in run.tracks:
        return cast(Points, run.tracks[thing.id].x + 1j * run.tracks[thing.id].y)
    turn = np.exp(1j * np.radians(run.angles[thing.id]))
    arm = 1j * thing.length / turn if isinstance(thing, Pendulum) else 0 * turn
    if isinstance(thing, Domino):
        arm = -1j * thing.height * turn
    return cast(Points, complex(thing.x, thing.y) + arm)


def _shared_samples(first: Run, second: Run) -> tuple[Series, _Samples, _Samples]:
    """The times at which both runs' states are known, and each run's sample for them. What settled stays as it is."""
    steps = [np.rint(run.t * STEPS_PER_SECOND) for run in (first, second)]
    shared = np.intersect1d(steps[0], steps[1])
    for run, own, other in zip((first, second), steps, reversed(steps), strict=True):
        if run.outcome == "settled":
            shared = np.union1d(shared, other[other >= own[-1]])
    one, two = (np.minimum(np.searchsorted(own, shared), len(own) - 1) for own in steps)
    return shared / STEPS_PER_SECOND, one, two


def _distance(pair: Pair, first: Run, one: _Samples, second: Run, two: _Samples) -> Series:
    """A tile or wheel that only stands elsewhere, or a part that one run lacks, differs once its motion does."""
    old, new = pair
    if old and new and isinstance(new, Ball | Pendulum):
        return np.abs(path(first, old)[one] - path(second, new)[two])
    thing = new or old
    assert isinstance(thing, Domino | Wheel | Pendulum)
    sides = ((old, first, one), (new, second, two))
    angles = [_visible_angle(run, part)[samples] for part, run, samples in sides if part]
    turn = angles[0] - (angles[1] if old and new else angles[0][0])
    if isinstance(thing, Wheel):
        period = 360 / PADDLE_ARMS if thing.mode == "paddle" else 360
        turn = (turn + period / 2) % period - period / 2
    arm = thing.height if isinstance(thing, Domino) else thing.radius if isinstance(thing, Wheel) else thing.length
    return np.abs(np.radians(turn)) * arm


def _visible_angle(run: Run, part: Thing) -> Series:
    angles = run.angles[part.id]
    return angles - float(angles[0]) if isinstance(part, Wheel) and part.mode == "roller" else angles
