"""What the wall shows of a run: where everything ended, and one trail."""

import json
import math
from typing import Any

import numpy as np

from learning.carts.trials import setup_of
from learning.results import tablefile
from learning.traces.paths import followed, path
from model.designs import buildfile
from model.designs.design import Design
from model.errors import Refusal
from model.language.messages import Message
from model.language.reader import facts_of, from_facts
from model.parts.ball import OWN_BALL
from model.runs.run import Run

OLDER_MODEL = Message("An older version of the model recorded this. Running its design now may give another result.")
_TRAIL_GRAIN = 6
"""Board pixels between the points of a trail."""


def of_run(run: Run) -> str:
    poses = [
        (thing, {name: round(value, 1) for name, value in pose._asdict().items()})
        for thing, pose in run.poses(-1).items()
    ]
    return json.dumps({"trail": _trail(run), "poses": poses, "notes": facts_of(run.notes)}, separators=(",", ":"))


def opened(kind: str, setup: str, picture: str) -> dict[str, Any]:
    """A stored picture with its `design`, or a cart trial's with its `inputs`, or a table's `results`; or a Refusal."""
    try:
        if kind == "table":
            return {"results": tablefile.from_data(json.loads(picture))}
        if kind == "trial":
            found = {"inputs": setup_of(json.loads(setup)).values(), **json.loads(picture)}
            numbers = [*found["before"], *found["after"]]
        else:
            design = buildfile.loads(setup)
            found = {"design": design, **read(picture, design)}
            numbers = [*found["trail"], *(value for _, pose in found["poses"] for value in pose.values())]
        if all(map(math.isfinite, numbers)):
            return found
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
        pass
    raise Refusal("Its picture is damaged.")


def read(stored: str, design: Design) -> dict[str, Any]:
    """One stored with trace file 1 has `angles` in place of poses, and its ball is where its trail ends."""
    picture: dict[str, Any] = json.loads(stored)
    picture["notes"] = from_facts(picture.get("notes", []))
    if "angles" in picture:
        turned = [(name, {"angle": design.find(name).angle_sign * angle}) for name, angle in picture.pop("angles")]
        picture["poses"] = [(OWN_BALL, dict(zip("xy", picture["trail"][-2:], strict=True))), *turned]
        picture["notes"].append(OLDER_MODEL)
    return picture


def _trail(run: Run) -> list[float]:
    if (part := followed(run)) is None:
        return []
    places = path(run, part)
    points = np.column_stack([places.real, places.imag]).round(1)
    moved = np.append(True, np.diff(points // _TRAIL_GRAIN, axis=0).any(axis=1))
    moved[-1] = True
    trail: list[float] = points[moved].ravel().tolist()
    return trail
