"""Measurements of how a run fell short: where a chain of tiles broke, and how near the ball came."""

import math
from dataclasses import dataclass

import numpy as np

from model.parts import Domino, Goal, Pendulum
from model.pieces import Point
from model.run import STEPS_PER_SECOND, Run, Series

Points = np.ndarray


def path(run: Run, part: Goal) -> Points:
    return run.tracks[part.id].x + 1j * run.tracks[part.id].y


STILL = 0.5
"""A tile whose lean changed by less than these degrees over the run's last moments has stopped."""
LAST_MOMENTS = 0.25
"""Seconds. Long enough to notice a tile that is creeping over its balance point."""
_SAME_DISTANCE = 1e-6


@dataclass(frozen=True)
class Break:
    last: Domino
    side: int
    """1 if it fell to the right, -1 if to the left."""
    standing: Domino | None = None
    """The next tile on that side, if there is one and it did not fall."""
    gap: float = 0.0
    """From the edge that `last` tips about to the near side of `standing`."""
    reach: float = 0.0
    tipped: float = 0.0
    """The most, in degrees, that `standing` moved."""


@dataclass(frozen=True)
class Miss:
    t: float
    distance: float
    ball: Point
    target: Point


def tiles_moving(run: Run) -> bool:
    if run.outcome == "settled":
        return False
    recent = run.t >= run.duration - LAST_MOMENTS
    return any(np.ptp(run.angles[tile.id][recent]) >= STILL for tile in run.design.parts_of(Domino))


def broken_link(run: Run) -> Break | None:
    """The latest fall that left the next tile standing, or else the latest fall. None if nothing fell."""
    tiles = {tile.id: tile for tile in run.design.parts_of(Domino)}
    fallen = [tiles[event.target] for event in reversed(run.events) if event.kind == "fallen"]
    down = {tile.id for tile in fallen}
    ends = [Break(tile, 1 if run.angles[tile.id][-1] > 0 else -1) for tile in fallen]
    for end in ends:
        tile, side = end.last, end.side
        ahead = (other for other in tiles.values() if (other.x - tile.x) * side > 0 and _level_with(tile, other))
        following = min(ahead, key=lambda other: other.x * side, default=None)
        if following and following.id not in down:
            box = following.extent()
            gap = ((box.left if side > 0 else box.right) - tile.x) * side - tile.width / 2
            # The top sweeps a circle about the base edge, so it reaches less far at a tile that stands higher up.
            reach = math.sqrt(tile.height**2 - max(tile.y - following.y, 0) ** 2)
            lean = run.angles[following.id]
            return Break(tile, side, following, max(gap, 0.0), reach, float(np.abs(lean - lean[0]).max()))
    return ends[0] if ends else None


def _level_with(tile: Domino, other: Domino) -> bool:
    return other.y > tile.y - tile.height and other.y - other.height < tile.y


def nearest_to_goal(run: Run) -> Miss | None:
    """From the ball's centre to the edge of a goal. None where there is no goal."""
    times, ball = _each_step(run, path(run, run.design.ball))
    misses = []
    for goal in run.design.parts_of(Goal):
        box = goal.extent()
        edge = np.clip(ball.real, box.left, box.right) + 1j * np.clip(ball.imag, box.top, box.bottom)
        misses.append(_nearest(times, ball, edge, 0.0))
    return min(misses, key=lambda miss: miss.distance, default=None)


def nearest_to_bob(run: Run) -> Miss:
    """The smallest gap between the ball and any bob, in a design that has a pendulum."""
    times, ball = _each_step(run, path(run, run.design.ball))
    misses = (
        _nearest(times, ball, _each_step(run, path(run, bob))[1], run.design.ball.radius + bob.radius)
        for bob in run.design.parts_of(Pendulum)
    )
    return min(misses, key=lambda miss: miss.distance)


def _each_step(run: Run, points: Points) -> tuple[Series, Points]:
    """A fast ball passes its nearest point between two samples."""
    times = np.arange(round(run.duration * STEPS_PER_SECOND) + 1) / STEPS_PER_SECOND
    return times, np.interp(times, run.t, points)


def _nearest(times: Series, ball: Points, target: Points, radii: float) -> Miss:
    distances = np.abs(ball - target)
    index = int(np.argmax(distances <= distances.min() + _SAME_DISTANCE))
    one, two = complex(ball[index]), complex(target[index])
    return Miss(float(times[index]), float(distances[index]) - radii, (one.real, one.imag), (two.real, two.imag))
