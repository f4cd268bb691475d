"""A run's energy account, gathered into the stores that pupils learn about."""

from typing import NamedTuple

import numpy as np

from model.parts import Part
from model.runs.run import Run, Series


class Stores(NamedTuple):
    """The first four add up to what they began with, plus what motors have put in."""

    movement: Series
    height: Series
    spring: Series
    """With any launch that is still waiting for its gate."""
    warmed: Series
    motors: Series


def stores_of(run: Run) -> Stores:
    """Of a run that was simulated with its energy."""

    def summed(ending: str) -> Series:
        return sum((column for name, column in run.energy.items() if name.endswith(ending)), np.zeros_like(run.t))

    spring = sum((_sprung(run, thing) for thing in run.design.things), np.zeros_like(run.t))
    return Stores(summed("_kinetic"), summed("_potential") - spring, spring, summed("_loss"), run.energy["motor_work"])


def _sprung(run: Run, thing: Part) -> Series:
    body, gate = thing.body(), thing.references().get("waits_for")
    if body.stiffness:
        return body.stiffness * run.travel[thing.id] ** 2 / 2
    if not gate or not any(body.velocity):
        return np.zeros_like(run.t)
    released = next((it.t for it in run.events if (it.kind, it.target) == ("gate", gate)), np.inf)
    return np.where(run.t < released, body.mass * np.hypot(*body.velocity) ** 2 / 2, 0.0)
