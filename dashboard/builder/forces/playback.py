"""A run's forces in the form in which the browser draws them: the `Loads` of types.d.ts."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from dashboard.builder.forces.sources import with_sources
from dashboard.builder.workbench.packing import Rows, pack
from model.designs.design import Design
from model.errors import Refusal
from model.geometry.bodies import Body, Motion
from model.geometry.joints import BACKBOARD, Hinge
from model.geometry.pieces import Point
from model.language.reader import Reader
from model.parts import Part
from model.parts.part import Surfaced
from model.pausing import paced
from model.runs.catches import origin_of
from model.runs.forces import COUNTERWEIGHT, Force, Knock
from model.runs.run import DEFAULT_RATE, Run, Series
from model.simulate import simulate

MOST_THINGS = 12
"""With more that move, arrows on them all would hide the machine."""
MOST_BYTES = 2_000_000
MOST_KNOCKS = 300
"""On one thing. The strongest are kept."""
_RATES = (DEFAULT_RATE, 30, 10, 3, 1)
_FAINTEST_KNOCK = 2.0
"""px/s of change in speed."""
_BRIEF_SECONDS = 0.4
_MOST_ABOVE_MEDIAN = 6


def moving_ids(design: Design) -> list[str]:
    """Of the things that forces move."""
    return [it.id for it in design.things if design.body_of(it).motion not in (Motion.FIXED, Motion.DRIVEN)]


def work_out(
    design: Design, ids: Sequence[str], reader: Reader, attempt_id: str, setup: str
) -> tuple[bytes, list[str]]:
    """Packed, with the things that it is of. With no attempt it is of the start alone.

    If the engine refuses that much, it is of the first thing only, and then of the first part of the run.
    """
    seconds = design.seconds if attempt_id else 1 / DEFAULT_RATE
    tries = [(ids, seconds), *((ids[:1], seconds / share) for share in (1, 4, 16, 64) if share > 1 or ids[1:])]
    for number, (asked, limit) in enumerate(tries, 1):
        try:
            run = simulate(design, seconds=min(max(limit, 1 / DEFAULT_RATE), design.seconds), forces=set(asked))
            break
        except Refusal:
            if number == len(tries):
                raise
    about = {"attempt": attempt_id, "setup": setup, "everything": len(asked) == len(moving_ids(design))}
    about["until"] = run.duration if limit < seconds else None
    for rate in _RATES:
        if len(packed := pack(about | loads_of(run.thinned(rate), reader))) <= MOST_BYTES:
            break
    return packed, list(asked)


def loads_of(run: Run, reader: Reader) -> dict[str, Any]:
    assert run.forces is not None
    bodies, largest = [], np.zeros_like(run.t)
    for thing in run.design.things:
        sides = ((thing.id + COUNTERWEIGHT, thing.counterweight()), (thing.id, run.design.body_of(thing)))
        for name, body in paced(sides):
            if body is None or name not in run.forces:
                continue
            forces, is_counterweight = run.forces[name], name != thing.id
            own = np.max([np.zeros_like(run.t), *(np.hypot(it.x, it.y) for it in forces)], axis=0)
            largest = np.maximum(largest, own)
            origin = origin_of(run, name)
            named = with_sources(forces, thing.id, body, run.design)
            pin = _fixed_pin(run.design, thing)
            bodies.append(
                {
                    "id": thing.id,
                    "counterweight": is_counterweight,
                    "mass": body.mass,
                    "usual": usual_size(own, run.t),
                    "turns": bool(pin) or (body.motion is Motion.HINGED and not body.swivels),
                    "pin": pin,
                    "origin": _changes(x=origin.real, y=origin.imag),
                    "forces": [_described(*it, run.design, reader) for it in paced(named)],
                    "knocks": Rows([it._asdict() for it in _strongest(run.forces.knocks(name), body)]),
                }
            )
    return {"t": run.t, "usual": usual_size(largest, run.t), "bodies": bodies}


def usual_size(sizes: Series, t: Series) -> float:
    """The largest force that is neither brief nor far above the rest. It sets the scale of the arrows.

    >>> usual_size(np.array([5.0] * 99 + [900.0]), np.arange(100) / 60)
    5.0
    """
    acting = np.sort(sizes[sizes > 0])
    if not acting.size:
        return 0.0
    brief = min(max(int(t.searchsorted(_BRIEF_SECONDS)), 1), len(acting) // 4)
    return float(min(acting[-1 - brief], _MOST_ABOVE_MEDIAN * np.median(acting)))


def _described(force: Force, source: str, design: Design, reader: Reader) -> dict[str, Any]:
    return {
        "kind": force.kind,
        "by": force.by,
        "source": reader.say(source),
        "track": not source and isinstance(design.find(force.by or ""), Surfaced),
        **_changes(x=force.x, y=force.y, moment=force.moment, atX=force.at_x, atY=force.at_y),
    }


def _changes(**columns: Series) -> dict[str, Any]:
    """To seven digits, and only the `samples` at which they change: a force is mostly steady or absent."""
    table = np.array(list(columns.values()), np.float32)
    samples = np.flatnonzero(np.append(True, np.diff(table).any(axis=0)))
    return {"samples": samples.astype(np.uint32), **dict(zip(columns, table[:, samples], strict=True))}


def _strongest(knocks: list[Knock], body: Body) -> list[Knock]:
    sizes = np.array([np.hypot(it.x, it.y) for it in knocks])
    kept = np.sort(np.argsort(-sizes)[:MOST_KNOCKS])
    return [knocks[place] for place in kept if sizes[place] >= _FAINTEST_KNOCK * body.mass]


def _fixed_pin(design: Design, thing: Part) -> Point | None:
    """A ball or block on one pin in the backboard is a lever too."""
    joints = (joint for part in design.parts for joint in part.joints() if isinstance(joint, Hinge))
    fixings = [it for it in joints if {it.a, it.b} == {thing.id, BACKBOARD}]
    is_lever = design.body_of(thing).motion is Motion.FREE and len(fixings) == 1 and not fixings[0].rigid
    return fixings[0].at if is_lever else None
