"""The kinds of part. Each is one module, and one entry in `PART_TYPES`."""

from model.parts.ball import Ball
from model.parts.bell import Bell
from model.parts.block import Block
from model.parts.coil import Coil
from model.parts.curve import Curve
from model.parts.domino import Domino
from model.parts.fan import Fan
from model.parts.gate import Gate
from model.parts.gear import Gear
from model.parts.glue import Glue
from model.parts.goal import Goal
from model.parts.lever import Lever
from model.parts.part import Moving, Part
from model.parts.pendulum import Pendulum
from model.parts.pin import Pin
from model.parts.pulley import Pulley
from model.parts.push import Push
from model.parts.ramp import Ramp
from model.parts.rope import Rope
from model.parts.sheave import Sheave
from model.parts.spring import Spring
from model.parts.track import DrawnTrack
from model.parts.wheel import Wheel

__all__ = [
    "PART_TYPES",
    "Ball",
    "Bell",
    "Block",
    "Coil",
    "Curve",
    "Domino",
    "DrawnTrack",
    "Fan",
    "Gate",
    "Gear",
    "Glue",
    "Goal",
    "Lever",
    "Moving",
    "Part",
    "Pendulum",
    "Pin",
    "Pulley",
    "Push",
    "Ramp",
    "Rope",
    "Sheave",
    "Spring",
    "Wheel",
]

PART_TYPES: dict[str, type[Part]] = {
    kind.kind: kind
    for kind in (
        *(Ball, Ramp, Curve, Domino, Block, Lever, Pendulum, Spring, Pulley, Wheel, Gate, Goal),
        *(Pin, Glue, Rope, Sheave, Coil, Gear, Push, Fan, Bell, DrawnTrack),
    )
}
