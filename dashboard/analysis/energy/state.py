"""Where the energy of the workbench's run goes."""

import math
from typing import Literal, NamedTuple

import numpy as np
import param

import presets
from dashboard.builder.workbench.state import Workbench
from dashboard.params import held
from dashboard.session.state import State, uses
from dashboard.session.units import UnitsSetting
from learning.energy_stores import Stores, stores_of
from learning.traces.trace import Trace
from model.designs.design import Design
from model.language.messages import Message, joined
from model.parts import PART_TYPES
from model.runs.run import Run, Series
from model.simulate import ENERGY_COLUMNS, simulate
from model.units import ENERGY, Units

Dash = Literal["solid", "dashed", "dotted"]
_FORMS: dict[str, tuple[Message, Dash]] = {
    "kinetic": (Message("{things}: kinetic"), "solid"),
    "potential": (Message("{things}: potential"), "dashed"),
}
_FLOWS: dict[str, tuple[str, str, Dash]] = {
    "motor_work": (Message("Put in by motors"), "wheel", "solid"),
    "impact_loss": (Message("Lost in impacts"), "goal", "solid"),
    "friction_loss": (Message("Lost to friction"), "goal", "dashed"),
    "damping_loss": (Message("Lost to damping"), "goal", "dotted"),
}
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

    def in_units(self, units: Units) -> "EnergyAccount":
        size = units.value(1.0, ENERGY)
        lines = [line._replace(values=line.values * size) for line in self.lines]
        return EnergyAccount(self.t, lines, Stores(*(store * size for store in self.stores)))

    @property
    def decimals(self) -> int:
        """For four digits of the largest total."""
        largest = float(np.abs(sum(self.stores[:4])).max())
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

    async def trace(self) -> Trace:
        """The design is run first if need be. An edit does not give this up: it is of the run that was asked for."""
        design = (await self.bench.evidence()).design
        assert self.bench.attempt is not None
        about = presets.shown_name(design.name), self.bench.attempt.prediction, self.bench.starter or ""
        return Trace(await self.session.jobs.do(simulate, design, energy=True), *about)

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
    """The lines that do not stay at zero, and last the remainder."""
    sizes = {name: float(np.abs(run.energy[name]).max()) for name in ENERGY_COLUMNS}
    used = [name for name, size in sizes.items() if size > _ROUNDING * max(sizes.values())]
    found = [EnergyLine(*_FLOWS[name], run.energy[name]) if name in _FLOWS else _store(run, name) for name in used]
    return EnergyAccount(
        run.t, [*found, EnergyLine(Message("Remainder"), "text", "dotted", run.energy["remainder"])], stores_of(run)
    )


def _store(run: Run, name: str) -> EnergyLine:
    kind, _, form = name.rpartition("_")
    (first, *others), (label, dash) = run.design.parts_of(PART_TYPES[kind]), _FORMS[form]
    parts = joined((first.noun, str(1 + len(others))), " × ") if others else first.label
    return EnergyLine(label.format(things=parts), first.pieces()[0].look.colour, dash, run.energy[name], parts, form)
