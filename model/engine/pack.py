"""A design as the arrays that the stepper reads."""

import math
from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

import numpy as np

from model.designs.design import Design
from model.engine.records.bodies import ARC, BOX, CIRCLE, MOST_SHAPES_A_BODY, BodyRecord, Shape
from model.engine.records.layout import NONE, WORD, Array, dtype_of, flattened
from model.engine.records.world import RunSettings
from model.geometry.board import BOUNDARIES, FLOOR, WIDTH
from model.geometry.bodies import Body, Motion
from model.geometry.formula import cos, sin
from model.geometry.pieces import Look, Piece, Pose, offset
from model.parts import PART_TYPES, Part
from model.runs.run import STEPS_PER_SECOND

STORES: Final = tuple(name for name, kind in PART_TYPES.items() if kind().body().mass)
"""The kinds of part that hold energy."""
_BODY, _SHAPE, _SETTINGS = (flattened(dtype_of(it)) for it in (BodyRecord, Shape, RunSettings))
_BLANK_BODY: Final = dict.fromkeys(_BODY.names or (), 0.0)
_BLANK_SHAPE: Final = dict.fromkeys(_SHAPE.names or (), 0.0)
_REFERENCES: Final = {"waits_for": "launch.waits_for", "wants": "wants"}
"""By a part's field that names another part, its body's."""


class _Piecework(NamedTuple):
    """One part, packed."""

    order: tuple[float, ...]
    """It depends on no id, and hardly on left and right, so a mirrored build is solved in the same order."""
    body: bytes
    shapes: bytes
    references: Mapping[str, str]


class Packed(NamedTuple):
    words: Array
    ids: tuple[str, ...]
    """Of each body."""
    steps: int

    @property
    def bodies(self) -> Array:
        return np.frombuffer(self.words, _BODY, len(self.ids), _SETTINGS.itemsize)


def _shape(piece: Piece, slides: bool) -> dict[str, float]:
    direction = piece.angle + piece.sweep / 2
    shape = {"local_x": piece.x, "local_y": piece.y, "local_cos": cos(direction), "local_sin": sin(direction)}
    shape["slide_x"], shape["slide_y"] = piece.slide if slides else (1.0, 0.0)
    if piece.sweep:
        shape |= {"arc_radius": piece.length / 2, "arc_cos": cos(piece.sweep / 2), "arc_sin": sin(piece.sweep / 2)}
        shape["kind"] = ARC
    else:
        shape |= {"half_length": piece.length / 2 - piece.rounding, "half_width": piece.width / 2 - piece.rounding}
        shape["kind"] = CIRCLE if shape["half_length"] == shape["half_width"] == 0 else BOX
    return _BLANK_SHAPE | shape | {"radius": piece.rounding}


def _reach(piece: Piece, rocker: float) -> float:
    along, across = piece.length / 2 - piece.rounding, piece.width / 2 - piece.rounding
    corners = (offset((piece.x, piece.y), piece.angle, u * along, v * across) for u in (-1, 1) for v in (-1, 1))
    return max(math.hypot(abs(x) + rocker, y) for x, y in corners)


def _body(body: Body, pose: Pose, pieces: Sequence[Piece]) -> dict[str, float]:
    motion = Motion.FIXED if body.motion is Motion.DRIVEN and not body.spin else body.motion
    side = math.copysign(1.0, pose.angle) if pose.rocker and pose.angle else 0.0
    reaches = [_reach(piece, pose.rocker) for piece in pieces] if body.motion else [0.0] * len(pieces)
    stops = body.stops if motion is Motion.SLIDING else tuple(map(math.radians, body.stops))
    surface = {"bounce": body.bounce, "friction": body.friction, "grip": body.grip}
    return _BLANK_BODY | {
        "x": pose.x + side * pose.rocker,
        "y": pose.y,
        "angle": math.radians(pose.angle),
        "cos": cos(pose.angle),
        "sin": sin(pose.angle),
        "travel": pose.travel,
        "reach": max(reaches),
        "rim": max(reach + piece.rounding for reach, piece in zip(reaches, pieces, strict=True)),
        "mass": body.mass,
        "inertia": body.inertia,
        "centre_x": body.centre[0],
        "centre_y": body.centre[1],
        "datum": body.datum,
        "motion": motion,
        "sweeps": max(reaches) > 0,
        "shape_count": len(pieces),
        "sensor": body.sensor,
        "rocker.half_base": pose.rocker,
        "rocker.side": side,
        "rocker.base_x": pose.x,
        "mount.damping": body.damping,
        "mount.stiffness": body.stiffness,
        "mount.overweight": body.overweight,
        "mount.low_stop": stops[0],
        "mount.high_stop": stops[1],
        **{f"surface.{name}": NONE if value is None else value for name, value in surface.items()},
        "surface.rolling_resistance": body.rolling_resistance,
        "surface.swivels": body.swivels,
        "launch.vx": body.velocity[0],
        "launch.vy": body.velocity[1],
        "launch.spin": body.spin,
        "cause.at": -math.inf,
        "shove.at": -math.inf,
        "link.by": NONE,
        "log.balance": NONE if body.balance is None else math.radians(body.balance),
        "log.turns": body.turns,
        "log.scores": body.scores,
    }


def _piecework(body: Body, pose: Pose, pieces: Sequence[Piece], part: Part | None = None) -> _Piecework:
    values = _body(body, pose, pieces)
    if part:
        store = STORES.index(part.kind) if body.mass else 0
        values |= {"log.tracked": part.tracked, "log.angle_sign": part.angle_sign, "log.store": store}
    shapes = [tuple(_shape(piece, body.motion is Motion.SLIDING).values()) for piece in pieces]
    sizes = (pose.y, abs(pose.x - WIDTH / 2), body.mass, values["rim"], pieces[0].length, abs(values["sin"]))
    return _Piecework(
        (values["motion"], *(round(size, 6) for size in sizes)),
        np.array(tuple(values.values()), _BODY).tobytes(),
        np.array(shapes, _SHAPE).tobytes(),
        part.references() if part else {},
    )


def _of_part(part: Part) -> _Piecework:
    """It is kept with the part, which never changes."""
    if "_packed" not in vars(part):
        body, pieces = part.body(), part.pieces()
        solid = pieces[:1] if body.sensor else [piece for piece in pieces if piece.solid]
        assert 1 <= len(solid) <= MOST_SHAPES_A_BODY
        assert body.motion is Motion.FIXED or not any(piece.sweep for piece in solid), "An arc cannot move."
        vars(part)["_packed"] = _piecework(body, part.pose(), solid, part)
    packed: _Piecework = vars(part)["_packed"]
    return packed


_THICKNESS: Final = 2048.0
_BOUNDARIES: Final = [
    _piecework(Body(), Pose(x, y), [Piece(Look(""), 0, 0, 2 * _THICKNESS, 2 * _THICKNESS)])
    for x, y in (
        (WIDTH / 2, FLOOR + _THICKNESS),
        (WIDTH / 2, -_THICKNESS),
        (-_THICKNESS, FLOOR / 2),
        (WIDTH + _THICKNESS, FLOOR / 2),
    )
]


def _in_order(works: Mapping[str, _Piecework]) -> list[str]:
    """Parts that are alike in all else are told apart by what they name, and by what names them."""
    related: dict[str, list[tuple[bool, bytes, bytes]]] = {}
    for name, work in works.items():
        for target in work.references.values():
            related.setdefault(name, []).append((True, *works[target][1:3]))
            related.setdefault(target, []).append((False, *work[1:3]))
    return sorted(works, key=lambda name: (*works[name][:3], sorted(related.get(name, ()))))


def pack_things(things: Sequence[Part], gravity: float, seconds: float, through_goal: bool) -> Packed:
    works = {thing.id: _of_part(thing) for thing in things}
    names = _in_order(works)
    ordered = [*_BOUNDARIES, *(works[name] for name in names)]
    steps = max(math.ceil(seconds * STEPS_PER_SECOND - 1e-6), 1)  # Part of a step counts as one.
    settings = np.array((gravity, steps, through_goal, len(ordered)), _SETTINGS).tobytes()
    content = bytearray().join([settings, *(work.body for work in ordered), *(work.shapes for work in ordered)])
    packed = Packed(np.frombuffer(content, WORD), (*BOUNDARIES, *names), steps)
    for index, work in enumerate(ordered):
        for field, target in work.references.items():
            packed.bodies[_REFERENCES[field]][index] = packed.ids.index(target)
    return packed


def pack(design: Design) -> Packed:
    """It is kept with the design, which never changes; do not write to it."""
    if "_packed" not in vars(design):
        vars(design)["_packed"] = pack_things(design.things, design.gravity, design.seconds, design.through_goal)
    packed: Packed = vars(design)["_packed"]
    return packed
