"""Gaps between the parts of a run, worked out apart from the stepper. A point is x + iy."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from model.designs.joining import passing_through
from model.geometry.board import FLOOR, WIDTH
from model.geometry.bodies import Motion
from model.simulate import starting


class Hull(NamedTuple):
    corners: np.ndarray
    """By corner and sample."""
    radius: float


def _hulls(run, part):
    """An arc becomes a chain of short capsules, which stray from it by under 0.01 px."""
    start, ones = part.pose(), np.ones_like(run.t)
    at = (start.x + 1j * start.y) * ones
    if part.body().motion is Motion.FREE:
        at = run.tracks[part.id].x + 1j * run.tracks[part.id].y
    turn = np.radians(part.angle_sign * run.angles[part.id] if part.id in run.angles else start.angle * ones)
    pivot, travel = np.copysign(start.rocker, turn), run.travel.get(part.id, 0 * ones)
    for piece in part.pieces():
        if not piece.solid:
            continue
        outlines = [np.array([complex(*corner) for corner in piece.core()])]
        if piece.sweep:
            count = int(np.radians(piece.sweep) / np.sqrt(0.16 / piece.length)) + 2
            line = piece.length / 2 * np.exp(1j * np.radians(piece.angle + np.linspace(0, piece.sweep, count)))
            outlines = [complex(piece.x, piece.y) + line[[n, n + 1, n + 1, n]] for n in range(count - 1)]
        moved = travel - run.extensions[part.id] if piece.counterweight else travel
        for outline in outlines:
            corners = at + pivot + (outline[:, None] - pivot) * np.exp(1j * turn) + complex(*piece.slide) * moved
            yield Hull(corners, piece.rounding)


def _to_sides(points, corners):
    start, side = corners[:, None], (np.roll(corners, 1, axis=0) - corners)[:, None]
    share = np.clip(((points - start) * side.conj()).real / (abs(side) ** 2 + 1e-300), 0, 1)
    return abs(points - start - share * side).min(axis=(0, 1))


def _gap(one, two):
    sides = np.concatenate([hull[1:3] - hull[:2] for hull in (one, two)])
    sides = np.where(abs(sides) > 1e-9, sides, 1)
    axes = np.concatenate([sides, 1j * sides]) / abs(np.concatenate([sides, sides]))
    a, b = ((hull[:, None] * axes.conj()).real for hull in (one, two))
    depth = np.minimum(a.max(0) - b.min(0), b.max(0) - a.min(0)).min(0)
    return np.where(depth > 0, -depth, np.minimum(_to_sides(one, two), _to_sides(two, one)))


def _boxed(run, part):
    hulls = list(_hulls(run, part))
    sides = [(c.real.min(0) - r, c.imag.min(0) - r, c.real.max(0) + r, c.imag.max(0) + r) for c, r in hulls]
    return hulls, np.array(sides).reshape(len(hulls), 4, len(run.t))


def _least_gaps(first, second, within):
    (hulls, boxes), (others, other_boxes) = first, second
    least = np.full(boxes.shape[-1], float(within))
    near = (boxes[:, None, :2] < other_boxes[None, :, 2:] + within) & (other_boxes[:, :2] < boxes[:, None, 2:] + within)
    near = near.all(axis=2)
    for one, two in zip(*np.nonzero(near.any(axis=2)), strict=True):
        at = near[one, two]
        gap = _gap(hulls[one].corners[:, at], others[two].corners[:, at]) - hulls[one].radius - others[two].radius
        least[at] = np.minimum(least[at], gap)
    return least


def gaps(run, one, two, within=50):
    """Between two parts at each sample, up to `within`."""
    return _least_gaps(*(_boxed(run, run.design.find(name)) for name in (one, two)), within)


def deepest_overlap(run):
    """Of any two things that ought to meet, at any sample; with their ids and the time."""
    solid = {part.id: boxed for part in run.design.things if (boxed := _boxed(run, part))[0]}
    moving = {part.id for part in run.design.things if part.body().mass}
    ignored = {frozenset(pair) for pair in starting(run.design).overlapped}
    found, joined = {}, passing_through(run.design.things)
    for name in moving:
        left, top, right, bottom = solid[name][1].transpose(1, 0, 2)
        beyond = {"left-wall": left, "ceiling": top, "right-wall": WIDTH - right, "floor": FLOOR - bottom}
        found |= {(name, boundary): gap.min(0) for boundary, gap in beyond.items()}
    for one, two in combinations(solid, 2):
        if moving & {one, two} and frozenset((one, two)) not in joined:
            found[one, two] = _least_gaps(solid[one], solid[two], 0.5)
    deepest = (0.0, None, 0.0)
    for pair, gap in found.items():
        counted = np.maximum.accumulate(gap > 0.4) if frozenset(pair) in ignored else True
        depth = np.where(counted, -gap, 0)
        if depth.max() > deepest[0]:
            deepest = float(depth.max()), pair, float(run.t[depth.argmax()])
    return deepest
