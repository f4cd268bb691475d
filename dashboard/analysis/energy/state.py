"""Where the energy of the workbench's run goes."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
import param

from dashboard.builder.workbench.state import Workbench
from dashboard.params import held
from dashboard.session.state import State, uses
from dashboard.session.units import UnitsSetting
from learning.energy_stores import Stores, sources_in, stores_of
from model.designs.design import Design
from model.language.messages import Message, joined
from model.parts import PART_TYPES
from model.runs.run import Run, Series
from model.simulate import simulate
from model.units import ENERGY, Units

Dash = Literal["solid", "dashed", "dotted"]
_FORMS: dict[str, tuple[Message, Dash]] = {
    "kinetic": (Message("{things}: kinetic"), "solid"),
    "potential": (Message("{things}: potential"), "dashed"),
}
_FLOWS: dict[str, tuple[str, str, Dash]] = {
    "motor_work": (Message("Put in by motors"), "wheel", "solid"),
    "push_work": (Message("Put in by pushes"), "gate", "solid"),
    "fan_work": (Message("Put in by fans"), "gate", "dashed"),
    "upthrust_work": (Message("Put in by upthrust"), "gate", "dotted"),
    "impact_loss": (Message("Lost in impacts"), "goal", "solid"),
    "friction_loss": (Message("Lost to friction"), "goal", "dashed"),
    "damping_loss": (Message("Lost to damping"), "goal", "dotted"),
    "drag_loss": (Message("Lost to drag"), "ball", "dotted"),
}
_SPARE_COLOUR = "ramp"
_ROUNDING = 1e-9
"""Of the largest value in the account. A column that stays under this share is zero."""


class EnergyLine(NamedTuple):
    """A column of the account, as the chart and the table show it."""

    label: str
    colour: str
    dash: Dash
    values: Series
    kind: str = ""
    form: str = ""
    """These two are for what a kind of part holds."""

    @property
    def row(self) -> str:
        return self.kind or self.label


class EnergyAccount(NamedTuple):
    t: Series
    lines: list[EnergyLine]
    stores: Stores
    sources: dict[str, Series]
    """What has been put in, by each source that the design has."""

    def in_units(self, units: Units) -> "EnergyAccount":
        size = units.value(1.0, ENERGY)
        lines = [line._replace(values=line.values * size) for line in self.lines]
        sources = {name: values * size for name, values in self.sources.items()}
        return EnergyAccount(self.t, lines, Stores(*(store * size for store in self.stores)), sources)

    @property
    def decimals(self) -> int:
        """For four digits of the largest total."""
        largest = float(np.abs(np.sum(self.stores, axis=0)).max())
        return min(max(3 - math.floor(math.log10(largest)), 0), 6) if largest else 0


class Energy(State):
    bench = uses(Workbench)
    units_setting = uses(UnitsSetting)

    wanted = param.Boolean(doc="The account takes a second run, so it is worked out only while someone is looking.")
    account: EnergyAccount | None = held()
    alone = param.String(doc="The row whose lines are charted by themselves, if any.")

    _accounted = ""
    """The id of the attempt."""

    @property
    def shown(self) -> EnergyAccount | None:
        """The account in the page's units."""
        return self.account and self.account.in_units(self.units_setting.units)

    @property
    def unit(self) -> str:
        return "J" if self.units_setting.units.is_si else Message("ball masses × px²/s²")

    def chart_alone(self, row: str) -> None:
        """The second time, the rest come back."""
        self.alone = "" if row == self.alone else row

    @param.depends("wanted", "bench.run", "bench.attempt", watch=True)
    def _follow(self) -> None:
        run, attempt = self.bench.run, self.bench.attempt
        if self._accounted and not (attempt and attempt.id == self._accounted):
            self._accounted = ""
            self.param.update(account=None, alone="")
        has_run = run or attempt in self.bench.attempts  # The run itself may have been let go of.
        if self.wanted and has_run and attempt and not attempt.has_secret and not self._accounted:
            self._accounted = attempt.id
            self.session.start(self._work_out(self.bench.design, attempt.id))

    async def _work_out(self, design: Design, attempt_id: str) -> None:
        account = await self.bench.jobs.do(lambda: account_of(simulate(design, energy=True)))
        if attempt_id == self._accounted:
            self.account = account


def account_of(run: Run) -> EnergyAccount:
    """The lines that do not stay at zero: what parts hold, what flows in and out, and last the remainder."""
    sizes = {name: float(np.abs(values).max()) for name, values in run.energy.items() if name != "remainder"}
    used = [name for name, size in sizes.items() if size > _ROUNDING * max(sizes.values())]
    lines = [
        *_stores(run, [name for name in used if name not in _FLOWS]),
        *(EnergyLine(*look, run.energy[name]) for name, look in _FLOWS.items() if name in used),
        EnergyLine(Message("Remainder"), "text", "dotted", run.energy["remainder"]),
    ]
    return EnergyAccount(run.t, lines, stores_of(run), {name: run.energy[name] for name in sources_in(run.design)})


def _stores(run: Run, names: list[str]) -> Iterator[EnergyLine]:
    """A kind has the colour of its parts, unless another kind has that."""
    colours: dict[str, str] = {}
    for name in names:
        kind, _, form = name.rpartition("_")
        (first, *others), (label, dash) = run.design.parts_of(PART_TYPES[kind]), _FORMS[form]
        parts = joined((first.noun, str(1 + len(others))), " × ") if others else first.label
        own = first.pieces()[0].look.colour
        colour = colours.setdefault(kind, _SPARE_COLOUR if own in colours.values() else own)
        yield EnergyLine(label.format(things=parts), colour, dash, run.energy[name], parts, form)
