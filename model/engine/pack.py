"""A design as the array that the stepper reads."""

import numpy as np

from model.board import BOUNDARIES, PADDLE_ARMS
from model.design import Design
from model.engine.records import DOMINO, GOAL, PENDULUM, RAMP, SPEC, WHEEL, Records
from model.parts import Ball, Part, Wheel

_KINDS = {"ball": 0, "ramp": RAMP, "domino": DOMINO, "wheel": WHEEL, "pendulum": PENDULUM, "goal": GOAL}
_ROW = dict.fromkeys(SPEC.names or (), 0.0)


def _row(thing: Ball | Part) -> tuple[float, ...]:
    row = _ROW | {name: getattr(thing, name) for name in thing.fields() if name in _ROW}
    row["kind"] = _KINDS[thing.kind]
    row["arms"] = PADDLE_ARMS if isinstance(thing, Wheel) and thing.mode == "paddle" else 0
    return tuple(row.values())


def pack(design: Design) -> Records:
    """One `SPEC` for each of `design.things`. It is kept with the design, which never changes; do not write to it."""
    if "_packed" not in vars(design):
        table = np.array([_row(thing) for thing in design.things], SPEC)
        table["gravity"][0] = design.gravity
        vars(design)["_packed"] = table
    return vars(design)["_packed"]


def body_ids(design: Design) -> list[str]:
    """The id of each of a world's bodies."""
    return [*BOUNDARIES, *(part.id for part in design.parts)]
