"""A results table. Each run adds a row, unless all its readings are typed."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import NormalDist
from typing import Literal

from learning.results.columns import ResultsColumn, Role, of_model
from learning.results.fairness import other_changes, rest_of
from model.designs import buildfile
from model.designs.design import Design
from model.designs.variables import Variable, find_variable
from model.errors import Refusal
from model.language.messages import Message
from model.pausing import paced
from model.runs.measures import find_measure, measures_of
from model.runs.run import MODEL_VERSION, Run
from model.units import FORCE

MOST_ROWS = 100
INSTRUMENTS = {"s": (0.02, 2), "px": (0.5, 1), "px/s": (3.0, 0), "px/s²": (5.0, 0), FORCE: (5.0, 0)}
"""By unit: the standard deviation of a real reading's error, and its decimals. A count has no error."""
OTHER_MODEL = Message("Another version of the model ran it")
FULL = Message("A results table has room for {most} rows. Start a new one for more.", most=MOST_ROWS)

Form = Literal["plain", "square", "root", "inverse"]
Shape = Literal["line", "proportion", "power"]


@dataclass(frozen=True)
class ResultsCell:
    value: float | None = None
    """In its column's unit."""
    error: float = 0.0
    """The standard deviation of the error that was added to it."""
    text: str = ""
    """Of a typed one: its digits, so that 2.50 keeps its zero; or, if it has no value, all that was typed."""


@dataclass(frozen=True)
class ResultsRow:
    attempt: str
    """The id of its run. A row that no run made is known by its place."""
    cells: Mapping[str, ResultsCell] = field(default_factory=dict)
    """By symbol. A calculated column has none, nor has one that came after the run."""
    setup: str = ""
    """The same for rows whose designs differ only in what is changed. Empty if no run made it."""
    model_version: str = ""
    left_out: bool = False
    gravity: float | None = None
    """That of its run, for formulas. None if a lesson hid it."""

    @property
    def has_errors(self) -> bool:
        return any(it.error for it in self.cells.values())

    def value(self, symbol: str) -> float | None:
        return self.cells[symbol].value if symbol in self.cells else None


@dataclass(frozen=True)
class Plot:
    across: Form = "plain"
    up: Form = "plain"
    shape: Shape | None = None
    own_line: tuple[float, float] | None = None
    """Its slope and intercept on these axes, in the model's units."""
    across_column: str = ""
    up_column: str = ""
    """Symbols. See `Results.plotted`."""


@dataclass(frozen=True)
class Results:
    columns: tuple[ResultsColumn, ...]
    seed: int
    real: bool = False
    """Whether the next readings get an error."""
    rows: tuple[ResultsRow, ...] = ()
    builds: tuple[tuple[str, str], ...] = ()
    """For each `ResultsRow.setup`, the build file of its first row."""
    flags: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """For each, how else it differs from the usual one."""
    plot: Plot = Plot()

    @property
    def title(self) -> str:
        across, up = self.plotted()
        return against(up.heading, across.heading)

    @property
    def by_symbol(self) -> dict[str, ResultsColumn]:
        return {it.symbol: it for it in self.columns}

    @property
    def needs_board(self) -> bool:
        return any(it.is_of_model for it in self.columns)

    @property
    def is_simple(self) -> bool:
        """One thing changed, and one measured."""
        return [it.role for it in self.columns] == ["changed", "measured"]

    @property
    def usual(self) -> ResultsRow | None:
        """The first of the set-up that most rows share. A first row that was a slip then flags only itself."""
        run = [row for row in self.rows if row.setup]
        counted = [row for row in run if not row.left_out] or run
        commonest = Counter(row.setup for row in counted).most_common(1)
        return next((row for row in counted if row.setup == commonest[0][0]), None)

    @property
    def usual_design(self) -> Design | None:
        return buildfile.reopened(dict(self.builds)[usual.setup]) if (usual := self.usual) else None

    @property
    def also_changed(self) -> list[tuple[str, ...]]:
        """For each row."""
        flags, model = dict(self.flags), usual.model_version if (usual := self.usual) else ""
        return [flags.get(row.setup, ()) + (OTHER_MODEL,) * (row.model_version != model) for row in self.rows]

    def of_role(self, *roles: Role) -> list[ResultsColumn]:
        return [it for it in self.columns if it.role in roles]

    def plotted(self, plot: Plot | None = None) -> tuple[ResultsColumn, ResultsColumn]:
        """Across and up: those that this plot names, or the table's own, or else the first and the first reading."""
        known, plots = self.by_symbol, (plot or self.plot, self.plot)
        across = next((known[it.across_column] for it in plots if it.across_column in known), self.columns[0])
        others = sorted((it for it in self.columns if it is not across), key=lambda it: it.role == "changed")
        return across, next((known[it.up_column] for it in plots if it.up_column in known), others[0])

    def variables_in(self, design: Design) -> dict[str, Variable]:
        """By symbol, those of its changed columns that the design has."""
        return {it.symbol: found for it in self.of_role("changed") if (found := find_variable(design, it.name))}

    def fits(self, design: Design) -> bool:
        """Whether a run of it can make a row."""
        has_variables = len(self.variables_in(design)) == len(self.of_role("changed"))
        measured = {it.name for it in self.of_role("measured")}
        return self.needs_board and has_variables and measured <= measures_of(design).keys()

    def check_room(self) -> None:
        if len(self.rows) >= MOST_ROWS:
            raise Refusal(FULL)

    def with_run(self, run: Run, attempt: str, *, hides_gravity: bool = False) -> "Results":
        design = run.design
        if not self.fits(design) or any(row.attempt == attempt for row in self.rows):
            return self
        self.check_room()
        variables = self.variables_in(design)
        cells = {symbol: ResultsCell(it.value) for symbol, it in variables.items()}
        for place, column in enumerate(self.of_role("measured")):
            cells[column.symbol] = self._read(find_measure(design, column.name).read(run), column.unit, place)
        setup, gravity = self._setup_of(design, list(variables.values())), None if hides_gravity else design.gravity
        row = ResultsRow(attempt, cells, setup, MODEL_VERSION, gravity=gravity)
        builds = {row.setup: buildfile.dumps(design.replace(name=""), indent=None)} | dict(self.builds)
        return replace(self, rows=(*self.rows, row), builds=tuple(builds.items())).flagged_since(self)

    def leaving_out(self, attempt: str, left_out: bool) -> "Results":
        rows = tuple(replace(row, left_out=left_out) if row.attempt == attempt else row for row in self.rows)
        return replace(self, rows=rows).flagged_since(self)

    def flagged_since(self, before: "Results") -> "Results":
        """With its flags up to date, if those of `before` were."""
        usual, design = self.usual, self.usual_design
        if usual is None or design is None:
            return self
        changed, earlier = ([it.name for it in table.of_role("changed")] for table in (self, before))
        is_same = before.usual and before.usual.setup == usual.setup and changed == earlier
        known = dict(before.flags) if is_same else {}
        for setup, build in paced(self.builds):
            if setup not in known:
                known[setup] = other_changes(design, buildfile.reopened(build), *changed)
        return replace(self, flags=tuple(known.items()))

    def _setup_of(self, design: Design, variables: Sequence[Variable]) -> str:
        """A stored digest may be that of a release with fewer fields, so a new one is held against each build."""
        if (setup := rest_of(design, *variables)) in dict(self.builds):
            return setup
        for stored, build in paced(self.builds):
            earlier = buildfile.reopened(build)
            if rest_of(earlier, *self.variables_in(earlier).values()) == setup:
                return stored
        return setup

    def _read(self, true: float | None, unit: str, place: int) -> ResultsCell:
        """The error depends on the seed, and on the places of the row and of the measure, alone."""
        if true is None or not self.real or unit not in INSTRUMENTS:
            return ResultsCell(true)
        error, decimals = INSTRUMENTS[unit]
        # Only `random` itself is promised to give the same numbers in every Python.
        share = random.Random(f"{self.seed} {len(self.rows)}{' ' * place}").random()
        return ResultsCell(round(NormalDist(true, error).inv_cdf(share), decimals) + 0.0, error)


def against(up: str, across: str) -> str:
    """A graph's title."""
    return Message("{measure} against {variable}", measure=up, variable=across)


def started(design: Design, changed: str, measured: str, seed: int) -> Results:
    if find_variable(design, changed) is None or measured not in measures_of(design):
        raise Refusal("Choose what you change and what you measure.")
    first = of_model(design, "changed", changed)
    return Results((first, of_model(design, "measured", measured, [first.symbol])), seed)
