"""The forces of runs, as CSV tables and as JSON data."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from learning.exports.blocks import Block, Blocks, Cell
from learning.exports.scaling import column_name
from learning.exports.tables import Table
from model.geometry.bodies import Motion
from model.parts import Part
from model.pausing import paced
from model.runs.forces import COUNTERWEIGHT, Force, Forces
from model.runs.run import Run, Series
from model.units import FORCE, TORQUE

RESULTANT = "resultant"
_WHOSE = ("run", "time_s", "part", "type")
_FORCES = Table(
    "forces",
    (*_WHOSE, "kind", "by", column_name("x", FORCE), column_name("y", FORCE), column_name("moment", TORQUE)),
    (),
)
_KNOCKS = Table("knocks", (*_WHOSE, "by", *(column_name(f"impulse_{way}", "balls·px/s") for way in "xy")), ())
NO_FORCES = tuple(replace(it, columns=it.columns[:5]) for it in (_FORCES, _KNOCKS))
"""With only columns that are the same in any units."""


def force_tables(runs: Mapping[int, Run]) -> list[Table]:
    """There are none unless a run has its forces."""
    loaded = [(number, run, run.forces) for number, run in runs.items() if run.forces is not None]

    def blocks() -> Iterator[Block]:
        for number, run, forces in loaded:
            for name in paced(forces):
                listed = [(it.kind, it.by, [it]) for it in _told(run, forces, name)]
                for kind, by, summed in (*listed, (RESULTANT, None, list(forces[name]))):
                    x, y, moment = map(_columns(run, name, summed).get, ("x", "y", "moment"))
                    yield number, run.t, name, owner(run, name).kind, kind, by, x, y, moment

    def knocks() -> Iterator[tuple[Cell, ...]]:
        for number, run, forces in loaded:
            for name in paced(forces):
                kind = owner(run, name).kind
                yield from ((number, it.t, name, kind, it.by, it.x, it.y) for it in forces.knocks(name))

    return [replace(_FORCES, rows=Blocks(blocks())), replace(_KNOCKS, rows=knocks())] if loaded else []


def force_data(run: Run) -> dict[str, Any]:
    """What `chainlab run --forces` adds to its JSON."""
    if (forces := run.forces) is None:
        return {}

    def of_thing(name: str) -> dict[str, dict[str, list[float]]]:
        kinds = by_kind(run, forces, name).items()
        return {kind: {key: (column + 0.0).tolist() for key, column in columns.items()} for kind, columns in kinds}

    def knocks(name: str) -> list[dict[str, object]]:
        return [{"t": it.t, "by": it.by, "x": it.x + 0.0, "y": it.y + 0.0} for it in forces.knocks(name)]

    return {"forces": {name: of_thing(name) for name in forces}, "knocks": {name: knocks(name) for name in forces}}


def by_kind(run: Run, forces: Forces, name: str) -> dict[str, dict[str, Series]]:
    """`x`, `y` and perhaps `moment` of each kind of force on a thing, and last of their resultant."""
    kinds: dict[str, list[Force]] = {}
    for force in _told(run, forces, name):
        kinds.setdefault(force.kind, []).append(force)
    return {kind: _columns(run, name, summed) for kind, summed in (kinds | {RESULTANT: list(forces[name])}).items()}


def owner(run: Run, name: str) -> Part:
    """Of a body, which may be a pulley's left bucket."""
    is_part = any(thing.id == name for thing in run.design.things)
    return run.design.find(name if is_part else name.removesuffix(COUNTERWEIGHT))


def _has_moments(run: Run, name: str) -> bool:
    body = owner(run, name).body()
    return body.motion is Motion.HINGED and not body.swivels


def _told(run: Run, forces: Forces, name: str) -> list[Force]:
    """A motor gives only a moment, so it is left out where moments are."""
    return [it for it in forces[name] if it.x.any() or it.y.any() or _has_moments(run, name)]


def _columns(run: Run, name: str, summed: list[Force]) -> dict[str, Series]:
    keys = ("x", "y", "moment") if _has_moments(run, name) else ("x", "y")
    return {key: sum((getattr(force, key) for force in summed), np.zeros_like(run.t)) for key in keys}
