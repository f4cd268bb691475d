"""Reading only the knocks out of the stepper's log of impulses, as it goes. No run has too many for this."""

from typing import Final

import numpy as np

from model.designs.design import Design
from model.engine.pack import pack
from model.engine.records.layout import Array
from model.runs.forces import Kind
from model.runs.knocks import GENTLEST, Knocks, first_few

_NO_SAMPLES: Final = 1 << 30
"""As a stride, it has the log keep hardly any steady force."""
_MOMENT_S: Final = 1 / 60
_MOST_IN_A_MOMENT: Final = 8


class KnockReader:
    def __init__(self, design: Design, world: Array) -> None:
        packed = pack(design)
        self._world, self._ids, self._masses = world, packed.ids, packed.bodies["mass"]
        self._slices: list[Array] = []
        self._bells = np.isin(self._ids, [it.id for it in design.parts if it.pitch])
        world["force_stride"] = _NO_SAMPLES
        world["bodies"]["log"]["forces"][: len(self._ids)] = self._masses > 0

    def empty_log(self) -> None:
        log = self._world["impulses"][: self._world["impulse_count"]]
        log = log[(log["kind"] == Kind.KNOCK) & (log["by"] >= 0)]
        self._world["impulse_count"] = self._world["impulses_kept"] = 0
        kicks = np.hypot(log["x"], log["y"]) / self._masses[log["body"]]
        log, kicks = log[kicks >= GENTLEST], kicks[kicks >= GENTLEST]
        if len(log):
            self._slices.append(self._thinned(np.array([log["t"], log["body"], log["by"], kicks])))

    def knocks(self) -> Knocks:
        t, thing, by, kick = self._thinned(np.hstack([np.empty((4, 0)), *self._slices]))
        return Knocks(t, thing.astype(np.int64), by.astype(np.int64), kick, self._ids)

    def _thinned(self, columns: Array) -> Array:
        """An impact's rounds, and the corners of a flat landing, count once. A bell comes before any other thing."""
        moment, thing, by = (it.astype(np.int64) for it in (columns[0] / _MOMENT_S, columns[1], columns[2]))
        kept = first_few((moment * len(self._ids) + thing) * len(self._ids) + by, columns[3], 1)
        merit = columns[3, kept] + 1e6 * self._bells[thing[kept]]
        return columns[:, kept[first_few(moment[kept], merit, _MOST_IN_A_MOMENT)]]
