from typing import NamedTuple

import numpy as np

from dashboard.shell.feature import Feature, request
from dashboard.workbench.feature import Workbench
from model.parts import PART_TYPES
from model.run import Run, Series
from model.simulate import ENERGY_COLUMNS, simulate

_SOLID, _DASHED, _DOTTED = (), (7, 4), (2, 3)
_FORMS = {"kinetic": ("{parts}: kinetic", _SOLID), "potential": ("{parts}: potential", _DASHED)}
_FLOWS = {
    "motor_work": ("Put in by motors", "wheel", _SOLID),
    "impact_loss": ("Lost in impacts", "goal", _SOLID),
    "friction_loss": ("Lost to friction", "goal", _DASHED),
    "damping_loss": ("Lost to damping", "goal", _DOTTED),
}
_ROUNDING = 1e-9
"""Of the largest value in the account. A column that stays under this share is zero."""


class Line(NamedTuple):
    """A column of the account, as the chart and the table show it."""

    label: str
    colour: str
    dash: tuple[int, ...]
    values: Series
    kind: str = ""
    form: str = ""
    """These two are for what a kind of part holds."""


class Energy(Feature):
    folder = "energy"

    @request
    async def account(self) -> object:
        workbench = self.visitor.feature(Workbench)
        if workbench.run is None:
            return None
        run = await workbench.errands.do(simulate, workbench.run.design, energy=True)
        return {"t": run.t, "lines": [line._asdict() for line in lines(run)]}


def lines(run: Run) -> list[Line]:
    """Those that do not stay at zero, and last the remainder."""
    sizes = {name: float(np.abs(run.energy[name]).max()) for name in ENERGY_COLUMNS}
    used = [name for name, size in sizes.items() if size > _ROUNDING * max(sizes.values())]
    found = [Line(*_FLOWS[name], run.energy[name]) if name in _FLOWS else _store(run, name) for name in used]
    return [*found, Line("Remainder", "text", _DOTTED, run.energy["remainder"])]


def _store(run: Run, name: str) -> Line:
    kind, _, form = name.rpartition("_")
    (first, *others), (label, dash) = run.design.parts_of(PART_TYPES[kind]), _FORMS[form]
    parts = f"{type(first).__name__} × {1 + len(others)}" if others else first.label
    return Line(label.format(parts=parts), first.pieces()[0].look.colour, dash, run.energy[name], parts, form)
