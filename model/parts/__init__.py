"""The kinds of part. Each is one module, and one entry in `PART_TYPES`."""

from model.parts.ball import Ball
from model.parts.block import Block
from model.parts.curve import Curve
from model.parts.domino import Domino
from model.parts.gate import Gate
from model.parts.goal import Goal
from model.parts.lever import Lever
from model.parts.part import Moving, Part
from model.parts.pendulum import Pendulum
from model.parts.pulley import Pulley
from model.parts.ramp import Ramp
from model.parts.spring import Spring
from model.parts.wheel import Wheel

__all__ = [
    "PART_TYPES",
    "Ball",
    "Block",
    "Curve",
    "Domino",
    "Gate",
    "Goal",
    "Lever",
    "Moving",
    "Part",
    "Pendulum",
    "Pulley",
    "Ramp",
    "Spring",
    "Wheel",
]

PART_TYPES: dict[str, type[Part]] = {
    kind.kind: kind for kind in (Ball, Ramp, Curve, Domino, Block, Lever, Pendulum, Spring, Pulley, Wheel, Gate, Goal)
}
