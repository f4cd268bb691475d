"""A design's joining parts as the stepper's joints, each of which asks one thing of its bodies."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Final, NamedTuple

import numpy as np

from model.designs.joining import SHORTEST_LEG, Gearing, gearings, path_of
from model.engine.records.bodies import GROUND
from model.engine.records.joints import (
    ANCHORS,
    CORD,
    GEARING,
    JOINTS,
    PIN,
    PIN_DOWN,
    PUSH,
    STREAM,
    AnchorRecord,
    JointRecord,
)
from model.engine.records.layout import NONE, dtype_of
from model.errors import Refusal
from model.geometry.joints import BACKBOARD, SHEAVE_RADIUS, Anchor, Cord, Hinge, Motor, Stream, Thrust
from model.geometry.pieces import Point, Pose, offset, unplaced
from model.parts import Part
from model.runs.forces import Kind

JOINT, _ANCHOR = dtype_of(JointRecord), dtype_of(AnchorRecord)
_BLANK_JOINT: Final = dict.fromkeys(JOINT.names or (), 0.0) | {"span": 1e-30}
_BLANK_ANCHOR: Final = dict.fromkeys(_ANCHOR.names or (), 0.0)
_SHAFT: Final = 50.0
"""px. A turn is counted as a move at this radius, so that tolerances in px suit it."""


class _End(NamedTuple):
    body: int
    local: Point = (0.0, 0.0)
    radius: float = 0.0


class _Piecework(NamedTuple):
    kind: int
    ends: tuple[_End, ...]
    values: Mapping[str, float]


class PackedJoints(NamedTuple):
    joints: bytes = b""
    anchors: bytes = b""
    joint_count: int = 0
    anchor_count: int = 0
    sampled: tuple[int, ...] = ()
    """The bodies that stand for the ropes and coils, in the order of their columns."""


class _Packer:
    def __init__(self, things: Sequence[Part], numbers: Mapping[tuple[str, bool], int], ground: Pose) -> None:
        self._things, self._ground = {thing.id: thing for thing in things}, ground
        self._numbers = {(BACKBOARD, False): GROUND, **numbers}

    def _body(self, name: str) -> int:
        return self._numbers[name, False]

    def _end(self, anchor: Anchor) -> _End:
        pose = self._things[anchor.on].pose() if anchor.on else self._ground
        return _End(self._numbers[anchor.on, anchor.counterweight], unplaced(anchor.at, pose), anchor.drum)

    def _shaft(self, a: str, b: str) -> tuple[_End, _End]:
        return _End(self._body(a), radius=_SHAFT), _End(self._body(b), radius=-_SHAFT)

    def of_part(self, part: Part) -> Iterator[_Piecework]:
        own: dict[str, float] = {"owner": self._body(part.id)}
        waiting = own | {"waits_for": self._body(part.references().get("waits_for", BACKBOARD))}
        for joint in part.joints():
            match joint:
                case Hinge(a, b, at, rigid):
                    values = own | {"rigid": 1, "force_kind": Kind.PIN}
                    yield _Piecework(PIN, (self._end(Anchor(a, at)), self._end(Anchor(b, at))), values)
                    if rigid:
                        yield _Piecework(GEARING, self._shaft(a, b), values)
                case Motor(a, b, speed, torque):
                    values = {"speed": speed * _SHAFT, "strength": torque / _SHAFT, "force_kind": Kind.MOTOR}
                    yield _Piecework(GEARING, self._shaft(a, b), waiting | values)
                case Cord():
                    yield from self._of_cord(joint, own)
                case Thrust(anchor, force, direction, seconds, turns):
                    x, y = offset((0, 0), direction - turns * self._things[anchor.on].pose().angle, 1)
                    values = {"x": x, "y": y, "strength": force, "seconds": seconds, "turns": turns}
                    yield _Piecework(PUSH, (self._end(anchor),), waiting | values | {"force_kind": Kind.PUSH})
                case Stream(_, direction, width, length, speed):
                    x, y = offset((0, 0), direction, 1)
                    values = {"x": x, "y": y, "half_width": width / 2, "length": length, "speed": speed}
                    yield _Piecework(STREAM, (), waiting | values)

    def _of_cord(self, cord: Cord, own: dict[str, float]) -> Iterator[_Piecework]:
        """Its `length` is only what it has beyond its path, which the stepper measures where things really start."""
        path = path_of(cord, self._things)
        values = own | {"way": 1, "length": -cord.extension, "sampled": 1}
        if cord.stretches:
            values |= {"stiffness": cord.stiffness, "damping": cord.damping, "force_kind": Kind.SPRING}
        else:
            values |= {"rigid": 1, "force_kind": Kind.TENSION}
        ends = tuple(map(self._end, path))
        yield _Piecework(CORD, ends, values)
        sizes = [
            SHORTEST_LEG
            if cord.stretches
            else abs(end.radius) + SHEAVE_RADIUS * (isinstance(it, str) or end.radius != 0)
            for it, end in zip(cord.path, ends, strict=True)
        ]
        for (one, other), size in zip(pairwise(ends), map(sum, pairwise(sizes)), strict=True):
            if size and one.body != other.body:  # A leg that shrank to nothing would have no direction.
                stop = own | {"way": -1, "length": size, "rigid": 1, "force_kind": Kind.NORMAL}
                yield _Piecework(CORD, (one._replace(radius=0), other._replace(radius=0)), stop)

    def of_gearing(self, gearing: Gearing) -> _Piecework:
        a, b = sorted(gearing[:2], key=lambda gear: self._body(gear.id))
        if gearing.shares_axle:
            return _Piecework(GEARING, self._shaft(a.id, b.id), {"owner": NONE, "rigid": 1, "force_kind": Kind.PIN})
        toward = complex(b.x - a.x, b.y - a.y) / math.dist((a.x, a.y), (b.x, b.y))
        ends = tuple(
            _End(self._body(gear.id), (arm.real, arm.imag), gear.pitch_radius)
            for gear, arm in ((a, toward * a.pitch_radius), (b, -toward * b.pitch_radius))
        )
        values = {"owner": NONE, "rigid": 1, "force_kind": Kind.NORMAL, "x": -toward.imag, "y": toward.real}
        return _Piecework(GEARING, ends, values)


def pack_joints(things: Sequence[Part], numbers: Mapping[tuple[str, bool], int], ground: Pose) -> PackedJoints:
    """`numbers` gives each body's, by its part's id and whether it is the counterweight."""
    packer = _Packer(things, numbers, ground)
    works = [*(work for thing in things for work in packer.of_part(thing)), *map(packer.of_gearing, gearings(things))]
    if len(works) + sum(work.kind == PIN for work in works) > JOINTS or sum(len(it.ends) for it in works) > ANCHORS:
        raise Refusal("This machine has too many joints to work out. Use fewer gears, or fewer ropes over sheaves.")
    works.sort(
        key=lambda work: (work.kind, work.ends, [value for name, value in work.values.items() if name != "owner"])
    )
    joints: list[dict[str, float]] = []
    anchors: list[dict[str, float]] = []
    for kind, ends, values in works:
        joint = _BLANK_JOINT | {**values, "kind": kind, "first_anchor": len(anchors), "anchor_count": len(ends)}
        anchors += (
            _BLANK_ANCHOR | {"local_x": x, "local_y": y, "radius": radius, "body": body, "joint": len(joints)}
            for body, (x, y), radius in ends
        )
        joints += (joint, joint | {"kind": PIN_DOWN}) if kind == PIN else (joint,)
    return PackedJoints(
        np.array([tuple(joint.values()) for joint in joints], JOINT).tobytes(),
        np.array([tuple(anchor.values()) for anchor in anchors], _ANCHOR).tobytes(),
        len(joints),
        len(anchors),
        tuple(int(joint["owner"]) for joint in joints if joint["sampled"]),
    )
