"""The gap between any two parts, at the start or all through a run, from their pieces and poses alone.

Places and directions are complex numbers, x + iy.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from model.geometry.bodies import Motion
from model.geometry.pieces import Piece, Pose, offset, rod
from model.parts import Part
from model.runs.run import Run, Series

Points = NDArray[np.complex128]

_SAG = 0.01
"""px by which the chords that stand for an arc may stray from it."""
_CORNERS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]).reshape(4, 1, 1, 1)


class Outline(NamedTuple):
    """Rectangles widened by a rounding. Each array is by piece and moment; what never changes has one moment."""

    centre: Points
    along: Points
    half_length: Series
    half_width: Series
    rounding: Series

    def boxes(self) -> Series:
        """Left, top, right and bottom, by moment."""
        cos, sin = np.abs(self.along.real), np.abs(self.along.imag)
        across = self.half_length * cos + self.half_width * sin + self.rounding
        down = self.half_length * sin + self.half_width * cos + self.rounding
        x, y = self.centre.real, self.centre.imag
        return np.array([(x - across).min(0), (y - down).min(0), (x + across).max(0), (y + down).max(0)])

    def shifted(self, by: complex) -> "Outline":
        return self._replace(centre=self.centre + by)


class Gap(NamedTuple):
    """By moment."""

    width: Series
    """Below 0 where they overlap."""
    normal: Points
    """The way in which the first would have to move to widen it."""
    start: Points
    """On the first, where they are apart. The gap ends at `start - normal * width`."""


def outline(part: Part) -> Outline:
    """At the start: what is solid, what a sensor watches, or all of a part that is neither."""
    return outline_of(_pieces(part), part.pose())


def outline_of(pieces: Sequence[Piece], pose: Pose) -> Outline:
    return _posed(pieces, np.array([complex(pose.x, pose.y)]), np.array([pose.angle]), np.array([pose.travel]), pose)


def outline_during(run: Run, part: Part, times: Series) -> Outline:
    """Between two samples it turns evenly, and a free centre goes into a bounce and out again."""
    pose = part.pose()
    place, angle, travel = np.array([complex(pose.x, pose.y)]), np.array([pose.angle]), np.array([pose.travel])
    if part.body().motion is Motion.FREE:
        place = centre_during(run, part, times).centre[0]
    if part.id in run.angles:
        angle = part.angle_sign * _at(times, run, run.angles[part.id])
    if part.id in run.travel:
        travel = _at(times, run, run.travel[part.id])
    pieces = _pieces(part)
    if part.id in run.extensions and any(piece.counterweight for piece in pieces):
        slack = -_at(times, run, run.extensions[part.id])
        travel = travel + np.array([piece.counterweight for piece in pieces])[:, None] * slack
    return _posed(pieces, place, angle, travel, pose)


def centre_during(run: Run, part: Part, times: Series) -> Outline:
    """Of a tracked part: all that a sensor sees of it."""
    track, nothing = run.tracks[part.id], np.zeros((1, 1))
    centre = _through_bounces(times, run, track.x, track.vx) + 1j * _through_bounces(times, run, track.y, track.vy)
    return Outline(centre[None], np.ones((1, 1), np.complex128), nothing, nothing, nothing)


def _through_bounces(times: Series, run: Run, place: Series, velocity: Series) -> Series:
    """A straight line between two samples cuts the corner of a bounce. The lines of their velocities meet at it."""
    if not np.ptp(place):
        return place[:1]
    first = np.clip(run.t.searchsorted(times, "right") - 1, 0, len(run.t) - 2)
    span, since = run.t[first + 1] - run.t[first], times - run.t[first]
    start, end, before, after = place[first], place[first + 1], velocity[first], velocity[first + 1]
    with np.errstate(divide="ignore", invalid="ignore"):
        corner = (end - start - after * span) / (before - after)
    bent = np.where(since < corner, start + before * since, end - after * (span - since))
    inside = (corner > 0) & (corner < span) & (since > 0) & (since < span)
    return np.where(inside, bent, np.interp(times, run.t, place))


def _at(times: Series, run: Run, column: Series) -> Series:
    return np.interp(times, run.t, column) if np.ptp(column) else column[:1]


def gap_between(first: Outline, second: Outline) -> Gap:
    one, other = Outline._make(array[:, None] for array in first), Outline._make(array[None] for array in second)
    # Rectangles that are apart are nearest at a corner of one of them.
    own_corners, on_other = _nearest_to_corners(one, other)
    other_corners, on_one = _nearest_to_corners(other, one)
    starts = np.concatenate((own_corners, on_one))
    spans = starts - np.concatenate((on_other, other_corners))
    start, span = _at_least(np.abs(spans), starts, spans)
    parted, axis = _separation(one, other)
    apart = parted > 1e-9
    width = np.where(apart, np.abs(span), parted) - one.rounding - other.rounding
    normal = np.where(apart, span / np.maximum(np.abs(span), 1e-12), axis)
    by_pair = (array.reshape(-1, width.shape[-1]) for array in (normal, start - normal * one.rounding))
    width = width.reshape(-1, width.shape[-1])
    return Gap(width.min(0), *_at_least(width, *by_pair))


def _at_least(sizes: Series, *arrays: Points) -> list[Points]:
    """Each array where the size is least along the first axis."""
    least = sizes.argmin(0)[None]
    return [np.take_along_axis(array, least, 0)[0] for array in arrays]


def _nearest_to_corners(one: Outline, other: Outline) -> Sequence[Points]:
    corners = one.centre + one.along * (_CORNERS.real * one.half_length + 1j * _CORNERS.imag * one.half_width)
    seen = (corners - other.centre) * other.along.conj()
    along = np.minimum(np.maximum(seen.real, -other.half_length), other.half_length)
    across = np.minimum(np.maximum(seen.imag, -other.half_width), other.half_width)
    return np.broadcast_arrays(corners, other.centre + other.along * (along + 1j * across))


def _separation(one: Outline, other: Outline) -> tuple[Series, Points]:
    """The most that the rectangles are apart square to any of their sides, and in which direction."""
    axes = np.array(np.broadcast_arrays(one.along, 1j * one.along, other.along, 1j * other.along))
    between = ((one.centre - other.centre) * axes.conj()).real
    parted = np.abs(between)
    for box in (one, other):
        turned = box.along * axes.conj()
        parted = parted - box.half_length * np.abs(turned.real) - box.half_width * np.abs(turned.imag)
    return parted.max(0), _at_least(-parted, np.where(between < 0, -axes, axes))[0]


def _pieces(part: Part) -> list[Piece]:
    pieces = part.pieces()
    chosen = pieces[:1] if part.body().sensor else [piece for piece in pieces if piece.solid] or pieces
    return [straight for piece in chosen for straight in (_chords(piece) if piece.sweep else [piece])]


def _chords(arc: Piece) -> Iterator[Piece]:
    radius = arc.length / 2
    count = math.ceil(math.radians(arc.sweep) / math.sqrt(8 * _SAG / radius))
    half_turn = math.radians(arc.sweep) / count / 2
    half = radius * math.sin(half_turn)
    for number in range(count):
        direction = arc.angle + arc.sweep * (number + 0.5) / count
        middle = offset((arc.x, arc.y), direction, radius * math.cos(half_turn))
        yield rod(arc.look, -half, half, arc.width, direction + 90, middle)


def _posed(pieces: Sequence[Piece], place: Points, angle: Series, travel: Series, start: Pose) -> Outline:
    """`Piece.placed`, for many pieces and moments at once."""
    rows = [(p.x, p.y, p.length, p.width, p.angle, p.rounding, p.turns, *p.slide, p.stretch, p.spin) for p in pieces]
    x, y, length, width, tilt, rounding, turns, slide_x, slide_y, stretch, spin = np.array(rows, float).T[..., None]
    turn = np.exp(1j * np.radians(angle))
    turn = turn if turns.all() else np.where(turns, turn, 1)
    pivot = np.copysign(start.rocker, angle)
    centre = (place + pivot * (1 - turn)) + (x + 1j * y) * turn + (slide_x + 1j * slide_y) * travel
    along = np.exp(1j * np.radians(tilt + spin * travel)) * turn
    return Outline(centre, along, (length + stretch * travel) / 2 - rounding, width / 2 - rounding, rounding)
