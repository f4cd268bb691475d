"""Asking the stepper for a run's forces, and reading them out of its log as it goes."""

from collections.abc import Collection
from typing import Final

import numpy as np

from model.designs.design import Design
from model.engine.pack import pack
from model.engine.records.bodies import FREE, HINGED
from model.engine.records.layout import WORD, Array, dtype_of
from model.engine.records.results import IMPULSES, ImpulseRecord
from model.engine.settings import STEP
from model.errors import Refusal
from model.geometry.pieces import offset
from model.runs.forces import COUNTERWEIGHT, Forces, Kind, Loaded
from model.runs.run import Series

_MOST_IMPULSES: Final = 1_500_000
"""They take 120 MB."""
_IMPULSE: Final = dtype_of(ImpulseRecord)


class ForceReader:
    def __init__(self, design: Design, world: Array, wanted: bool | Collection[str], stride: int) -> None:
        self._world, self._ids, self._loaded = world, pack(design).ids, _loaded(design)
        self._slices: list[Array] = []
        if not isinstance(wanted, bool):
            self._loaded = {
                name: it for name, it in self._loaded.items() if name in wanted or self._ids[it.number] in wanted
            }
        world["force_stride"] = stride
        world["bodies"]["log"]["forces"][[it.number for it in self._loaded.values()]] = 1

    def empty_log(self, is_over: bool) -> None:
        """The impulses are copied as words, which is several times as fast."""
        world = self._world
        self._slices.append(
            world["impulses"][: world["impulse_count" if is_over else "impulses_kept"]].view(WORD).copy()
        )
        size = sum(it.nbytes for it in self._slices)
        if world["impulse_count"] == IMPULSES or size > _MOST_IMPULSES * _IMPULSE.itemsize:
            raise Refusal(
                "This run has too many forces to list. Try a shorter time limit, or fewer moving parts.", field="forces"
            )
        world["impulse_count"] = world["impulses_kept"] = 0

    def forces(self, times: Series) -> Forces:
        words = np.concatenate(self._slices) if len(self._slices) > 1 else self._slices[0]
        return Forces(times, STEP, words.view(_IMPULSE), self._loaded, self._ids)


def _loaded(design: Design) -> dict[str, Loaded]:
    """Each body that has a mass, in the order of the design."""
    if "_loaded" not in vars(design):
        packed, found = pack(design), {}
        fields = packed.bodies[["mass", "motion", "surface.swivels", "launch.waits_for"]].tolist()
        for number, (mass, motion, swivels, gate) in enumerate(fields):
            held_by = (
                None if motion == FREE else Kind.TENSION if swivels else Kind.PIN if motion == HINGED else Kind.NORMAL
            )
            if mass:
                name = packed.ids[number] + COUNTERWEIGHT * (number in packed.counterweights)
                part = design.find(packed.ids[number])
                centre = offset((0, 0), part.pose().angle, *part.body().centre) if motion == HINGED else (0.0, 0.0)
                found[name] = Loaded(number, mass * design.gravity, held_by, bool(gate), centre)
        names = (thing.id + ending for thing in design.things for ending in ("", COUNTERWEIGHT))
        vars(design)["_loaded"] = {name: found[name] for name in names if name in found}
    loaded: dict[str, Loaded] = vars(design)["_loaded"]
    return loaded
