"""Designs and runs in the form in which the browser draws them."""

from typing import Any

import numpy as np

from learning.wording import happening
from model import buildfile
from model.design import Design
from model.run import Run, Series


def drawing(design: Design) -> dict[str, Any]:
    """The design as in a build file, and `things`: the ball and the parts, each with its id, type and label."""
    data = buildfile.to_data(design)
    entries = [{"id": "ball", "type": "ball", **data["ball"]}, *data["parts"]]
    things = [entry | {"label": thing.label} for entry, thing in zip(entries, design.things, strict=True)]
    return {"name": design.name, "gravity": design.gravity, "things": things}


def playback(run: Run) -> dict[str, Any]:
    return {
        **{name: getattr(run, name) for name in ("t", "x", "y", "vx", "vy", "speed", "height")},
        **{name: getattr(run, name) for name in ("outcome", "duration", "episodes", "notes")},
        "angles": [{"id": part, **_while_moving(angles)} for part, angles in run.angles.items()],
        "events": [vars(event) | {"text": happening(run, event)} for event in run.events],
    }


def _while_moving(angles: Series) -> dict[str, object]:
    """A part's angles from just before it first moves until it last does: most tiles are still most of the time."""
    moves = np.flatnonzero(np.diff(angles))
    first, last = (moves[0], moves[-1] + 1) if moves.size else (0, 0)
    return {"first": first, "values": angles[first : last + 1].astype(np.float32)}
