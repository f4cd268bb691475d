"""A design's pieces as every picture has them, with joined things kept together. The page's shapes.js does the same.

Places and directions are complex numbers, x + iy.
"""

import cmath
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np

from model.designs.design import Design
from model.designs.joining import as_joined, gearings, path_of
from model.geometry.board import FLOOR, WIDTH
from model.geometry.joints import Anchor, Cord
from model.geometry.pieces import Piece, Pose, disc, unplaced
from model.parts import Part

TOOTH_HEIGHT = 7.0
"""px, half of it beyond the radius at which gears meet."""
_TEETH_A_PX = 0.4
"""Of radius, so that all teeth are of one size."""
_TAUT = 0.05
"""px of slack that does not show."""
_WIDEST_SNAKE = 60.0
"""px to either side. A winch can let out more rope than the board could show."""
_SAG_STEPS = 16
_HALVINGS = 24


def pieces_by_id(design: Design, poses: Mapping[str, Pose] | None = None) -> dict[str, list[Piece]]:
    """On the board, at the start or in the poses of a run."""
    things = {thing.id: thing for thing in as_joined(design.things)}
    now = {name: (poses or {}).get(name) or thing.pose() for name, thing in things.items()}
    phases = _tooth_phases(design.things)

    def moved(anchor: Anchor) -> Anchor:
        if not (holder := things.get(anchor.on)):
            return anchor
        spot = disc(holder.pieces()[0].look, 0, unplaced(anchor.at, holder.pose())).placed(now[anchor.on])
        return anchor._replace(at=(spot.x, spot.y))

    def pieces_of(thing: Part) -> list[Piece]:
        pose = now[thing.id]
        if thing.route() is not None:
            cord = next(joint for joint in thing.joints() if isinstance(joint, Cord))
            return _strung(thing, [moved(anchor) for anchor in path_of(cord, things)], pose.slack)
        if (anchors := thing.anchors()) and (holder := things.get(anchors[0].on)):
            (x, y), turn = moved(anchors[0]).at, now[holder.id].angle - holder.pose().angle
            pose = pose._replace(x=x, y=y, angle=pose.angle + turn)
        pieces = [_meshed(it, phases.get(thing.id, 0)) if it.look.form == "gear" else it for it in thing.placed(pose)]
        return [it for piece in pieces for it in (_hung(piece, pose.slack) if piece.sags else [piece])]

    return {name: pieces_of(thing) for name, thing in things.items()}


def teeth(radius: float) -> int:
    return math.floor(radius * _TEETH_A_PX + 0.5)


def _tooth_phases(things: Sequence[Part]) -> dict[str, float]:
    """The degrees at which each gear has a tooth at the start, so that it faces a gap in its neighbour."""
    meshes = [(it.a, it.b) for it in gearings(things) if not it.shares_axle]
    meshes += [(b, a) for a, b in meshes]
    phases: dict[str, float] = {}
    for first in (thing for thing in things if thing.pitch_radius and thing.id not in phases):
        phases[first.id], reached = 0.0, [first]
        for gear in reached:
            beside = {b.id for a, b in meshes if a is gear}
            for other in (thing for thing in things if thing.id in beside and thing.id not in phases):
                way = math.degrees(math.atan2(other.y - gear.y, other.x - gear.x))
                passed = (way - phases[gear.id]) * teeth(gear.pitch_radius)
                phases[other.id] = way + 180 + (passed - 180) / teeth(other.pitch_radius)
                reached.append(other)
    return phases


def _meshed(piece: Piece, phase: float) -> Piece:
    """Its number of teeth is rounded, so they turn a little faster or slower than it does, and stay in mesh."""
    radius = piece.length / 2
    return piece._replace(angle=phase + piece.angle * radius * _TEETH_A_PX / teeth(radius))


def _strung(thing: Part, path: Sequence[Anchor], slack: float) -> list[Piece]:
    line, *fixings = thing.placed()
    legs = [leg_between(*ends) for ends in pairwise(path)]
    whole = sum(abs(end - start) for start, end in legs) or 1
    pieces: list[Piece] = []
    for start, end in legs:
        straight = _between(line, start, end)
        pieces += _hung(straight, slack * abs(end - start) / whole) if line.sags else [straight]
    for end in (0, -1):
        (x, y), drum = path[end].at, abs(path[end].drum)
        if drum:
            wound = line.look._replace(form="arc", depth=8)
            pieces.append(Piece(wound, x, y, 2 * drum, line.width, sweep=360, solid=False))
        else:
            pieces += [piece._replace(x=x, y=y) for piece in fixings if piece.end == end]
    return pieces


def leg_between(one: Anchor, other: Anchor) -> tuple[complex, complex]:
    """It is tangent to a drum at either end."""
    start, end, aside = complex(*one.at), complex(*other.at), other.drum - one.drum
    straight = math.sqrt(max(abs(end - start) ** 2 - aside**2, 0))
    right = cmath.rect(1, cmath.phase(end - start) + math.atan2(aside, straight) + math.pi / 2)
    return start + one.drum * right, end + other.drum * right


def _between(line: Piece, start: complex, end: complex) -> Piece:
    middle, angle = (start + end) / 2, math.degrees(cmath.phase(end - start))
    return line._replace(x=middle.real, y=middle.imag, length=abs(end - start) + 2 * line.rounding, angle=angle)


def _hung(line: Piece, slack: float) -> Iterator[Piece]:
    """Rods that are together longer by the slack. Level, they sag; upright, they snake; and they lie on the floor."""
    if slack <= _TAUT:
        yield line
        return
    way, span = cmath.rect(1, math.radians(line.angle)), line.length - 2 * line.rounding
    share = np.linspace(0, 1, _SAG_STEPS + 1)
    straight = complex(line.x, line.y) + (share - 0.5) * span * way
    sag, snake = 4j * share * (1 - share) * abs(way.real), 1j * way * way.imag**2 * np.sin(math.tau * share)
    lowest = np.maximum(straight.imag, FLOOR - line.width / 2)
    low, high = 0.0, span + slack
    for _ in range(_HALVINGS):
        points = straight + (depth := (low + high) / 2) * sag + min(0.4 * depth, _WIDEST_SNAKE) * snake
        points = points.real.clip(0, WIDTH) + 1j * np.minimum(points.imag, lowest)
        low, high = (depth, high) if np.abs(np.diff(points)).sum() < span + slack - _TAUT else (low, depth)
    rounded = line._replace(rounding=line.width / 2)
    yield from (_between(rounded, complex(start), complex(end)) for start, end in pairwise(points))
