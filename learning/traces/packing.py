"""A trace's samples, packed exactly."""

import base64
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from learning.traces.paths import turned
from model.designs.design import LONGEST_SECONDS, Design
from model.errors import Refusal
from model.geometry.bodies import Motion
from model.geometry.joints import Cord
from model.language import amounts
from model.language.messages import Message
from model.parts import Part
from model.pausing import paced
from model.runs.run import STEPS_PER_SECOND, Run, Series, Track, in_tables

FIRST_MODEL = "1"
"""It recorded the track of the ball alone."""
LARGEST_NUMBER = 1e15
UNSTORABLE = Message("This run holds a number that cannot be stored. That is a fault in chainlab, not in the design.")
_COLUMNS_EACH = {"tracks": 4, "parts": 2, "travel": 2, "energy": 1, "cords": 2}


def columns_of(run: Run) -> list[Series]:
    """In the order of the file."""
    names = _recorded(run.design, run.model_version)
    return [
        run.t,
        *(column for name in names["tracks"] for column in run.tracks[name]),
        *(series[name] for series in (run.angles, run.angular_speeds) for name in names["parts"]),
        *(series[name] for series in (run.travel, run.travel_speeds) for name in names["travel"]),
        *run.energy.values(),
        *(series[name] for series in (run.tensions, run.extensions) for name in run.tensions),
    ]


def packed(run: Run) -> dict[str, Any]:
    deflater = zlib.compressobj()
    data = b"".join(deflater.compress(_planes(it)) for it in paced(in_tables(columns_of(run)))) + deflater.flush()
    return {
        "count": len(run.t),
        **_recorded(run.design, run.model_version),
        "energy": list(run.energy),
        "cords": list(run.tensions),
        "data": base64.b64encode(data).decode(),
    }


def _planes(table: Series) -> bytes:
    """Neighbouring samples share their high bytes, so each column's compress best when grouped by significance."""
    if not np.abs(table).max() < LARGEST_NUMBER:
        raise Refusal(UNSTORABLE)
    return table.astype("<f8", copy=False).view(np.uint8).reshape(len(table), -1, 8).transpose(0, 2, 1).tobytes()


def declared_shape(samples: Mapping[str, Any]) -> tuple[int, int]:
    """How many columns and samples, before anything is unpacked."""
    return 1 + sum(each * len(samples[name]) for name, each in _COLUMNS_EACH.items()), samples["count"]


def unpacked(samples: Mapping[str, Any], design: Design, model_version: str) -> dict[str, Any]:
    """The fields of a Run that hold samples."""
    names = _recorded(design, model_version)
    if any(samples[key] != ids for key, ids in names.items()) or not _are_cords_of(design, samples["cords"]):
        raise Refusal("Its samples are not those of its design's parts.")
    accounts = samples["energy"]
    if len(set(accounts)) < len(accounts):
        raise Refusal("An energy column is given twice.")
    columns = iter(_inflated(samples))
    t = next(columns)
    if t[0] != 0 or t[-1] > LONGEST_SECONDS or np.any(np.diff(np.rint(t * STEPS_PER_SECOND)) <= 0):
        raise Refusal("Its times must rise from 0 to at most {time}.", time=amounts.exact(LONGEST_SECONDS, "s"))
    tracks = {name: Track(*(next(columns) for _ in Track._fields)) for name in names["tracks"]}
    order = {"angles": "parts", "angular_speeds": "parts", "travel": "travel", "travel_speeds": "travel"}
    series = {field: {name: next(columns) for name in names[key]} for field, key in order.items()}
    return {
        "t": t,
        "tracks": {thing.id: tracks.get(thing.id) or _swung(thing, series) for thing in design.things if thing.tracked},
        **series,
        "energy": {name: next(columns) for name in accounts},
        **{field: {name: next(columns) for name in samples["cords"]} for field in ("tensions", "extensions")},
    }


def _recorded(design: Design, model_version: str) -> dict[str, list[str]]:
    bodies = {thing.id: design.body_of(thing) for thing in design.things}
    tracked = [thing.id for thing in design.things if thing.tracked]
    return {
        "tracks": [name for name in tracked if model_version != FIRST_MODEL or bodies[name].motion is Motion.FREE],
        "parts": [name for name, body in bodies.items() if body.turns],
        "travel": [name for name, body in bodies.items() if body.motion is Motion.SLIDING],
    }


def _are_cords_of(design: Design, names: list[str]) -> bool:
    """Before version 3 of the file a pulley's cord was never slack, and its tension was not recorded."""
    cords = [thing for thing in design.things if any(isinstance(joint, Cord) for joint in thing.joints())]
    if not names:
        return all(thing.body().motion is Motion.SLIDING for thing in cords)
    return sorted(names) == sorted(thing.id for thing in cords)


def _swung(part: Part, series: Mapping[str, Mapping[str, Series]]) -> Track:
    """The track of a centre that turns about a hinge."""
    angles, speeds = (part.angle_sign * series[name][part.id] for name in ("angles", "angular_speeds"))
    (arm,) = turned(part, np.array([complex(*part.body().centre)]), angles)
    velocity = 1j * np.radians(speeds) * arm
    return Track(part.x + arm.real, part.y + arm.imag, velocity.real + 0.0, velocity.imag + 0.0)


def _inflated(samples: Mapping[str, Any]) -> Series:
    columns, count = declared_shape(samples)
    size = columns * count * 8
    damaged = Refusal("Its samples are damaged. Export it again from where it was kept.")
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(base64.b64decode(samples["data"], validate=True), size + 1)
    except (ValueError, zlib.error):
        raise damaged from None
    if len(content) != size or not inflater.eof:
        raise damaged
    planes = np.frombuffer(content, np.uint8).reshape(columns, 8, count)
    values = planes.transpose(0, 2, 1).copy().view("<f8").reshape(columns, count)
    if not (values.min() > -LARGEST_NUMBER and values.max() < LARGEST_NUMBER):
        raise damaged
    return values
