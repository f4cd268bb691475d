"""Where two runs part: the first sample at which something that moves is visibly elsewhere."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.comparing.pairing import Pair
from learning.traces.paths import VISIBLE, Points, corners, moves, path, pose_angles, turned
from model.geometry.bodies import Motion
from model.parts import Part
from model.runs.run import STEPS_PER_SECOND, Run, Series

_LIKENESSES = (3600, *range(12, 1, -1))
"""How many times in a turn something may look the same. The first stands for what is round."""
_Samples = NDArray[np.intp]


@dataclass(frozen=True)
class Parting:
    t: float
    target: str
    label: str
    x: float
    y: float
    of_the_ball: bool
    """Whether it is the own ball of one design, and is in both."""


class _Side(NamedTuple):
    """One run's part at the shared times."""

    part: Part
    centre: Points
    angles: Series
    travel: Series


def partings(first: Run, second: Run, pairs: Sequence[Pair]) -> list[Parting]:
    """When each thing that comes to differ first does so, earliest first."""
    times, one, two = _shared_samples(first, second)
    found = []
    for old, new in pairs:
        present = [(run, part, at) for run, part, at in ((first, old, one), (second, new, two)) if part and moves(part)]
        if not present:
            continue
        run, thing, samples = present[-1]
        sides = [_side(*entry) for entry in present]
        if len(sides) == 1:  # What one run lacks differs once it moves.
            sides.append(_side(run, thing, np.zeros_like(samples)))
        apart = _distance(*sides) > VISIBLE
        if thing.body().motion is Motion.DRIVEN:
            apart &= times <= min(first.duration, second.duration)  # a motor turns on after its run has settled
        if apart.any():
            index = int(apart.argmax())
            place = complex(path(run, thing)[samples[index]])
            of_the_ball = len(present) == 2 and (old is first.design.ball or new is second.design.ball)
            found.append(Parting(float(times[index]), thing.id, thing.label, place.real, place.imag, of_the_ball))
    return sorted(found, key=lambda parting: (parting.t, not parting.of_the_ball))


def _shared_samples(first: Run, second: Run) -> tuple[Series, _Samples, _Samples]:
    """The times at which both runs' states are known, and each run's sample for them. What settled stays as it is."""
    steps = [np.rint(run.t * STEPS_PER_SECOND) for run in (first, second)]
    shared = np.intersect1d(steps[0], steps[1])
    for run, own, other in zip((first, second), steps, reversed(steps), strict=True):
        if run.outcome == "settled":
            shared = np.union1d(shared, other[other >= own[-1]])
    one, two = (np.minimum(np.searchsorted(own, shared), len(own) - 1) for own in steps)
    return shared / STEPS_PER_SECOND, one, two


def _side(run: Run, part: Part, samples: _Samples) -> _Side:
    still = np.zeros(len(samples))
    return _Side(
        part,
        path(run, part)[samples] if part.id in run.tracks else still.astype(np.complex128),
        pose_angles(run, part)[samples] if part.id in run.angles else still,
        run.travel[part.id][samples] if part.id in run.travel else still,
    )


def _distance(one: _Side, other: _Side) -> Series:
    """A tile, or anything on a hinge or a slide, that only stands elsewhere differs once its motion does."""
    shift = other.centre - one.centre
    if one.part.is_tile and other.part.is_tile:
        shift -= shift[0]
    distance = np.abs(shift) + np.abs(other.travel - one.travel)
    if np.array_equal(one.angles, other.angles):
        return distance
    for part in (one.part, other.part):
        if part.tracked and part.body().motion is not Motion.FREE:  # Its centre has told all.
            continue
        points = corners([piece for piece in part.pieces() if piece.turns and (piece.solid or not part.tracked)])
        angles = other.angles - _unseen(part, other.angles[0] - one.angles[0])
        arms = turned(part, points, angles) - turned(part, points, one.angles)
        distance = np.maximum(distance, np.abs(shift + arms).max(axis=0))
    return distance


def _unseen(part: Part, turn: float) -> float:
    """As much of a turn as leaves the solid pieces as they were: all of it for a roller, sixths for a paddle."""
    if turn == 0 or part.pose().rocker:
        return 0.0
    points = corners([piece for piece in part.pieces() if piece.solid])
    for times in _LIKENESSES:
        period = 360 / times
        if np.abs(turned(part, points, np.array([period])) - points).min(axis=1).max() < 1e-6:
            return round(turn / period) * period
    return 0.0
