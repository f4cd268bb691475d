"""Measurements behind guidance: what moved, what a wheel did, and where a row of tiles broke."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np

from model.designs.joining import assembly_of
from model.engine.settings import SET_OFF_DISTANCE
from model.geometry.pieces import Box, Point
from model.parts import Part
from model.runs.run import STEPS_PER_SECOND, Run

STILL: Final = 0.5
"""A tile whose lean changed by less than these degrees over the run's last moments has stopped."""
LAST_MOMENTS: Final = 0.25
"""Seconds. Long enough to notice a tile that is creeping over its balance point."""
SETTLING: Final = 60.0
"""px. What has gone further than this before anything set it off did more than settle."""
LONGEST_HOP: Final = 1.0
"""Seconds. A thing that is back on a wheel sooner, having met nothing new, has only bounced on it."""


class WheelRide(NamedTuple):
    """A thing's whole stay on a wheel, from its first touch to the end of its last bounce."""

    wheel: str
    by: str
    end: float
    entry_speed: float
    exit_speed: float
    stays: bool


class Break(NamedTuple):
    last: Part
    side: int
    """1 if it fell to the right, -1 if to the left."""
    edge: float
    """The x of the edge that it tips about."""
    standing: Part | None = None
    """The next tile on that side, if there is one and it did not fall."""
    gap: float = 0.0
    """From `edge` to the near side of `standing`."""
    reach: float = 0.0
    tipped: float = 0.0
    """The most, in degrees, that `standing` moved."""


def has_moved(run: Run, part: Part) -> bool:
    if part.id in run.tracks and max(np.ptp(run.tracks[part.id].x), np.ptp(run.tracks[part.id].y)) >= SET_OFF_DISTANCE:
        return True
    if part.id in run.travel:
        return bool(np.ptp(run.travel[part.id]) >= SET_OFF_DISTANCE)
    if part.id not in run.angles or not (turned := math.radians(np.ptp(run.angles[part.id]))):
        return False
    radius = max(math.dist(corner, (part.x, part.y)) for corner in part.extent().corners())
    return turned * radius >= SET_OFF_DISTANCE


def self_starters(run: Run) -> list[Part]:
    """What moves from the very start. Something that only settles, and is set off later, is not among them."""
    waited: dict[str, bool] = {}
    assembly = assembly_of(run.design.things)
    for link in run.chain:
        if link.by not in waited:
            waited |= dict.fromkeys(assembly.get(link.by, [link.by]), False)
        if link.target not in waited:
            has_waited = _way_made(run, link.target, link.t) < SETTLING
            waited |= dict.fromkeys(assembly.get(link.target, [link.target]), has_waited)
    speeds = {**run.angular_speeds, **run.travel_speeds}
    moving = {name for name, speed in speeds.items() if speed[:2].any()}
    moving |= {name for name, track in run.tracks.items() if track.vx[:2].any() or track.vy[:2].any()}
    early = (part for part in run.design.things if part.id in moving and not waited.get(part.id))
    return [part for part in early if has_moved(run, part)]


def _way_made(run: Run, name: str, until: float) -> float:
    """By a ball, block or bob: the furthest that it has been from its start."""
    if (track := run.tracks.get(name)) is None:
        return 0.0
    before = int(run.t.searchsorted(until))
    return float(np.hypot(track.x[:before] - track.x[0], track.y[:before] - track.y[0]).max(initial=0))


def wheel_visits(run: Run, thing: Part | None) -> list[WheelRide]:
    """In the order in which they end."""
    if thing is None:
        return []
    met = [event.t for event in run.events if event.kind == "contact" and thing.id in (event.by, event.target)]
    visits: list[WheelRide] = []
    latest: dict[str, int] = {}
    for wheel, start, end, entry_speed, exit_speed, by in run.episodes:
        if by != thing.id:
            continue
        visit = WheelRide(wheel, by, end, entry_speed, exit_speed, end > run.duration - 0.5 / STEPS_PER_SECOND)
        before = visits[latest[wheel]] if wheel in latest else None
        if before and start - before.end <= LONGEST_HOP and bisect_right(met, before.end) >= bisect_left(met, start):
            visits[latest[wheel]] = visit._replace(entry_speed=before.entry_speed)
        else:
            latest[wheel] = len(visits)
            visits.append(visit)
    return sorted(visits, key=lambda visit: visit.end)


def tiles_moving(run: Run, tiles: Sequence[Part]) -> bool:
    if run.outcome == "settled":
        return False
    recent = int(run.t.searchsorted(run.duration - LAST_MOMENTS, "right")) - 1
    return any(np.ptp(run.angles[tile.id][max(recent, 0) :]) >= STILL for tile in tiles)


def broken_link(run: Run) -> Break | None:
    """The latest fall that left the next tile standing, or else the latest fall. None if nothing fell."""
    joined = assembly_of(run.design.things)
    tiles = {tile.id: tile for tile in run.design.tiles if tile.id not in joined}
    boxes = {name: tile.extent() for name, tile in tiles.items()}
    falls = {
        event.target: event.t for event in reversed(run.events) if event.kind == "fallen" and event.target in tiles
    }
    latest = None
    for name, time in falls.items():
        tile, side = tiles[name], 1 if np.interp(time, run.t, run.angles[name]) > 0 else -1
        body = tile.placed()[0]
        edge, base = body.core()[2 if side > 0 else 3]
        latest = latest or Break(tile, side, edge)
        swept = (other for other, box in boxes.items() if box.bottom > base - body.width and box.top < base)
        ahead = (other for other in swept if other != name and (_middle_x(boxes[other]) - edge) * side > 0)
        following = min(ahead, key=lambda other: _middle_x(boxes[other]) * side, default=None)
        if following and following not in falls:
            box, lean = boxes[following], run.angles[following]
            gap = max(((box.left if side > 0 else box.right) - edge) * side, 0.0)
            # The top sweeps a circle about the base edge, so it reaches less far at a tile that stands higher up.
            reach = math.sqrt(body.width**2 - max(base - box.bottom, 0) ** 2)
            return Break(tile, side, edge, tiles[following], gap, reach, float(np.abs(lean - lean[0]).max()))
    return latest


def middle_at_end(run: Run, tile: Part) -> Point:
    body = tile.placed(run.pose(tile, -1))[0]
    return body.x, body.y


def _middle_x(box: Box) -> float:
    return (box.left + box.right) / 2
