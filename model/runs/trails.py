"""Which thing a single trail of a run should follow, and that trail."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from model.designs.design import Design
from model.parts import Part
from model.runs.run import Run

TRAIL_POINTS: Final = 200


def wanted(design: Design) -> list[Part]:
    """The things that some goal would notice."""
    goals = design.goals
    return [thing for thing in design.things if thing.tracked and any(goal.notices(thing) for goal in goals)]


def followed(run: Run) -> Part | None:
    """What reached a goal; or else what moves most, of the things that a goal wants if there is one."""
    if arrived := next((event.by for event in run.events if event.kind == "goal"), None):
        return run.design.find(arrived)
    things = wanted(run.design) or [thing for thing in run.design.things if thing.id in run.tracks]
    return max(things, key=lambda thing: _moves(run, thing).sum(), default=None)


def trail(run: Run, part: Part | None, most: int = TRAIL_POINTS) -> NDArray[np.float32]:
    """Rows of x, y from its first place to its last, evenly spaced over the time in which it moves."""
    if part is None:
        return np.empty((0, 2), np.float32)
    track, moving = run.tracks[part.id], np.append(np.flatnonzero(_moves(run, part)), len(run.t) - 1)
    kept = moving[np.linspace(0, len(moving) - 1, min(len(moving), most)).round().astype(int)]
    return np.column_stack((track.x[kept], track.y[kept])).astype(np.float32)


def _moves(run: Run, part: Part) -> NDArray[np.float64]:
    track = run.tracks[part.id]
    return np.hypot(np.diff(track.x), np.diff(track.y))
