"""A design as the arrays that the stepper reads."""

import math
from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

import numpy as np

from model.designs.design import Design
from model.designs.joining import as_joined, assemblies, on_backboard, passing_through
from model.engine.pack_joints import PackedJoints, pack_joints
from model.engine.records.bodies import ARC, BODIES, BOX, CIRCLE, MOST_SHAPES_A_BODY, BodyRecord, Shape
from model.engine.records.layout import NONE, WORD, Array, dtype_of, flattened
from model.engine.records.world import RunSettings
from model.geometry.board import BOUNDARIES, FLOOR, WIDTH
from model.geometry.bodies import CUBIC_PX, Body, Motion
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
_Name = tuple[str, bool]
"""A part's id, and whether it is the counterweight that is meant."""


class _Piecework(NamedTuple):
    """One body, packed."""

    order: tuple[float, ...]
    """It depends on no id, and hardly on left and right, so a mirrored build is solved in the same order."""
    body: bytes
    shapes: bytes
    references: Mapping[str, str]
    joins: bool


class Packed(NamedTuple):
    words: Array
    ids: tuple[str, ...]
    """Of each body's part."""
    steps: int
    counterweights: frozenset[int]
    cords: tuple[int, ...]
    """The bodies that stand for them, in the order of their samples."""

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
    surface["static_friction"] = max(
        (it for it in (body.static_friction, body.friction) if it is not None), default=None
    )
    return _BLANK_BODY | {
        "x": pose.x + side * pose.rocker,
        "y": pose.y,
        "angle": math.radians(pose.angle),
        "cos": cos(pose.angle),
        "sin": sin(pose.angle),
        "travel": pose.travel,
        "reach": max(reaches, default=0),
        "rim": max(reach + piece.rounding for reach, piece in zip(reaches, pieces, strict=True)) if pieces else 0,
        "mass": body.mass,
        "inertia": body.inertia,
        "centre_x": body.centre[0],
        "centre_y": body.centre[1],
        "datum": body.datum,
        "motion": motion,
        "sweeps": any(reaches),
        "shape_count": len(pieces),
        "has_loops": bool(body.loop_bends),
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
        "joining.first_anchor": NONE,
        "joining.loose": motion is Motion.FREE,
        "air.volume": body.bulk.volume,
        "air.end_drag": body.bulk.end_drag,
        "air.side_drag": NONE if body.bulk.side_drag is None else body.bulk.side_drag,
        "air.fan": NONE,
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
    shapes, winding = [_shape(piece, body.motion is Motion.SLIDING) for piece in pieces], 0.0
    for shape, winds in zip(shapes, map(math.radians, body.loop_bends), strict=False):
        shape["winding"], shape["winds"], winding = winding, winds, winding + abs(winds)
    length = pieces[0].length if pieces else 0.0
    sizes = (pose.y, abs(pose.x - WIDTH / 2), body.mass, values["rim"], length, abs(values["sin"]))
    return _Piecework(
        (values["motion"], *(round(size, 6) for size in sizes)),
        np.array(tuple(values.values()), _BODY).tobytes(),
        np.array([tuple(shape.values()) for shape in shapes], _SHAPE).tobytes(),
        part.references() if part else {},
        bool(part and (part.joints() or body.pitch_radius)),
    )


def _of_part(part: Part) -> tuple[_Piecework, ...]:
    """Its body, and any counterweight. They are kept with the part, which never changes."""
    if "_packed" not in vars(part):
        works = []
        for is_counterweight, body in enumerate(filter(None, (part.body(), part.counterweight()))):
            pieces = [piece for piece in part.pieces() if piece.counterweight == is_counterweight]
            solid = pieces[:1] if body.sensor else [piece for piece in pieces if piece.solid]
            assert body.motion is Motion.FIXED or len(solid) <= MOST_SHAPES_A_BODY
            assert body.motion is Motion.FIXED or not any(piece.sweep for piece in solid), "An arc cannot move."
            works.append(_piecework(body, part.pose(), solid, part))
        vars(part)["_packed"] = tuple(works)
    packed: tuple[_Piecework, ...] = vars(part)["_packed"]
    return packed


_THICKNESS: Final = 2048.0
_GROUND: Final = Pose(WIDTH / 2, FLOOR + _THICKNESS)
_BOUNDARIES: Final = [
    _piecework(Body(), Pose(x, y), [Piece(Look(""), 0, 0, 2 * _THICKNESS, 2 * _THICKNESS)])
    for x, y in (
        _GROUND[:2],
        (WIDTH / 2, -_THICKNESS),
        (-_THICKNESS, FLOOR / 2),
        (WIDTH + _THICKNESS, FLOOR / 2),
    )
]


def _in_order(works: Mapping[_Name, _Piecework]) -> list[_Name]:
    """Parts that are alike in all else are told apart by what they name, and by what names them."""
    related: dict[_Name, list[tuple[bool, bytes, bytes]]] = {}
    for name, work in works.items():
        for target in work.references.values():
            related.setdefault(name, []).append((True, *works[target, False][1:3]))
            related.setdefault((target, False), []).append((False, *work[1:3]))
    return sorted(works, key=lambda name: (*works[name][:3], sorted(related.get(name, ()))))


def _never_meeting(things: Sequence[Part], numbers: Mapping[_Name, int]) -> list[int]:
    """As `pair_number` counts them. Python cannot call a kernel."""
    pairs = [[numbers[name, False] for name in pair] for pair in passing_through(things)]
    pairs += (
        [number, numbers[name, False]] for (name, is_counterweight), number in numbers.items() if is_counterweight
    )
    return sorted(max(pair) * (max(pair) + 1) // 2 + min(pair) for pair in pairs)


def _mark_assemblies(bodies: Array, things: Sequence[Part], numbers: Mapping[_Name, int]) -> None:
    fixed = on_backboard(things)
    for names in assemblies(things):
        members = sorted(numbers[name, False] for name in names)
        bodies["joining.assembly"][members], bodies["joining.next_member"][members] = members[0], np.roll(members, -1)
        bodies["joining.loose"][members] = bodies["joining.loose"][members].all() and fixed.isdisjoint(names)


def pack_things(things: Sequence[Part], own: Design) -> Packed:
    """With the gravity, the air and the ending of `own`."""
    joins = any(_of_part(thing)[0].joins for thing in things)
    things = as_joined(things) if joins else things
    works = {(thing.id, bool(second)): work for thing in things for second, work in enumerate(_of_part(thing))}
    names = _in_order(works)
    numbers = {name: number for number, name in enumerate(names, len(_BOUNDARIES))}
    ordered = [*_BOUNDARIES, *(works[name] for name in names)]
    joints = pack_joints(things, numbers, _GROUND) if joins else PackedJoints()
    apart = _never_meeting(things, numbers) if joins else []
    steps = max(math.ceil(own.seconds * STEPS_PER_SECOND - 1e-6), 1)  # Part of a step counts as one.
    shapes = b"".join([work.shapes for work in ordered])
    assert len(shapes) <= BODIES * MOST_SHAPES_A_BODY * _SHAPE.itemsize
    counts = len(ordered), len(shapes) // _SHAPE.itemsize, joints.joint_count, joints.anchor_count, len(apart)
    settings = np.array((own.gravity, own.air * CUBIC_PX, steps, own.through_goal, *counts), _SETTINGS).tobytes()
    tables = shapes, joints.joints, joints.anchors, np.array(apart, WORD).tobytes()
    content = bytearray().join([settings, *(work.body for work in ordered), *tables])
    counterweights = frozenset(number for (_, second), number in numbers.items() if second)
    ids = (*BOUNDARIES, *(name for name, _ in names))
    packed = Packed(np.frombuffer(content, WORD), ids, steps, counterweights, joints.sampled)
    for index, work in enumerate(ordered):
        for field in work.references.keys() & _REFERENCES if work.references else ():
            packed.bodies[_REFERENCES[field]][index] = numbers[work.references[field], False]
    if joins:
        _mark_assemblies(packed.bodies, things, numbers)
    return packed


def pack(design: Design) -> Packed:
    """It is kept with the design, which never changes; do not write to it."""
    if "_packed" not in vars(design):
        vars(design)["_packed"] = pack_things(design.things, design)
    packed: Packed = vars(design)["_packed"]
    return packed
