"""A run's energy account, gathered into the stores that pupils learn about."""

from typing import NamedTuple

import numpy as np

from model.designs.design import Design
from model.geometry.joints import Motor, Stream, Thrust
from model.parts import Part
from model.runs.run import Run, Series

SOURCES = ("motor_work", "push_work", "fan_work", "upthrust_work")
"""The account's columns for what puts energy in."""
LATER_COLUMNS = (
    "gear_kinetic",
    "gear_potential",
    "bell_kinetic",
    "bell_potential",
    "coil_potential",
    *SOURCES[1:],
    "drag_loss",
)
"""An older trace's account lacks these. Exports put them last, so that no other column moves."""


class Stores(NamedTuple):
    """They add up to what they began with, plus what the `SOURCES` have put in."""

    movement: Series
    height: Series
    spring: Series
    """With coils, and any launch that is still waiting for its gate."""
    warmed: Series
    """With what drag has given to the air."""


def has_stores(run: Run) -> bool:
    """Not without its energy, and a run of the first model has another account."""
    return "spring_potential" in run.energy


def stores_of(run: Run) -> Stores:
    def summed(ending: str) -> Series:
        return sum((column for name, column in run.energy.items() if name.endswith(ending)), np.zeros_like(run.t))

    spring = sum((_sprung(run, thing) for thing in run.design.things), summed("coil_potential"))
    return Stores(summed("_kinetic"), summed("_potential") - spring, spring, summed("_loss"))


def sources_in(design: Design) -> list[str]:
    """Those of `SOURCES` that it has."""
    joints = {type(joint) for thing in design.things for joint in thing.joints()}
    has_motor = Motor in joints or any(thing.drive() for thing in design.things)
    has_air = design.air > 0
    has = has_motor, Thrust in joints, has_air and Stream in joints, has_air and design.gravity > 0
    return [name for name, is_there in zip(SOURCES, has, strict=True) if is_there]


def _sprung(run: Run, thing: Part) -> Series:
    body, gate = run.design.body_of(thing), run.design.gate_of(thing)
    if body.stiffness:
        return body.stiffness * run.travel[thing.id] ** 2 / 2
    launch = (body.mass * np.hypot(*body.velocity) ** 2 + body.inertia * body.spin**2) / 2
    if not gate or not launch:
        return np.zeros_like(run.t)
    released = next((it.t for it in run.events if (it.kind, it.target) == ("gate", gate)), np.inf)
    return np.where(run.t < released, launch, 0.0)
