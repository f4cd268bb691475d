"""A results table: one thing changed, one thing measured, and a row for each run."""

import random
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from statistics import NormalDist
from typing import Any, Literal

import pydantic

from learning.results.fairness import other_changes, rest_of
from learning.results.labels import measure_label, variable_label
from model.designs import buildfile
from model.designs.design import Design
from model.designs.variables import Variable, find_variable
from model.errors import Refusal
from model.formats.migrations import migrate
from model.language import amounts
from model.language.messages import Message
from model.language.reader import facts_of, from_facts
from model.pausing import paced
from model.runs.measures import find_measure, measures_of
from model.runs.run import MODEL_VERSION, Run
from model.units import FORCE

FORMAT = "chain-results"
VERSION = 1
MOST_ROWS = 100
INSTRUMENTS = {"s": (0.02, 2), "px": (0.5, 1), "px/s": (3.0, 0), "px/s²": (5.0, 0), FORCE: (5.0, 0)}
"""By unit: the standard deviation of a real reading's error, and its decimals. A count has no error."""
OTHER_MODEL = Message("Another version of the model ran it")

Form = Literal["plain", "square", "root", "inverse"]
Shape = Literal["line", "proportion", "power"]


@dataclass(frozen=True)
class ResultsColumn:
    name: str
    """A variable's or a measure's, such as `pendulum-1.length`."""
    kind: str
    """The same whichever part it is of, such as `pendulum.length`."""
    label: str
    unit: str

    @property
    def title(self) -> str:
        return amounts.titled(self.label, self.unit)


@dataclass(frozen=True)
class ResultsRow:
    attempt: str
    value: float
    reading: float | None
    error: float
    """The standard deviation of the error that was added to the reading."""
    setup: str
    """The same for rows whose designs differ only in the variable."""
    model_version: str
    left_out: bool = False


@dataclass(frozen=True)
class Plot:
    across: Form = "plain"
    up: Form = "plain"
    shape: Shape | None = None
    own_line: tuple[float, float] | None = None
    """Its slope and intercept on these axes, in the model's units."""


@dataclass(frozen=True)
class Results:
    changed: ResultsColumn
    measured: ResultsColumn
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
        return against(self.measured.label, self.changed.label)

    @property
    def usual(self) -> ResultsRow | None:
        """The first of the set-up that most rows share. A first row that was a slip then flags only itself."""
        counted = [row for row in self.rows if not row.left_out] or self.rows
        commonest = Counter(row.setup for row in counted).most_common(1)
        return next((row for row in counted if row.setup == commonest[0][0]), None)

    @property
    def usual_design(self) -> Design | None:
        return buildfile.reopened(dict(self.builds)[usual.setup]) if (usual := self.usual) else None

    @property
    def also_changed(self) -> list[tuple[str, ...]]:
        """For each row."""
        flags, model = dict(self.flags), self.usual and self.usual.model_version
        return [flags.get(row.setup, ()) + (OTHER_MODEL,) * (row.model_version != model) for row in self.rows]

    def fits(self, design: Design) -> bool:
        return bool(find_variable(design, self.changed.name)) and self.measured.name in measures_of(design)

    def check_room(self) -> None:
        if len(self.rows) >= MOST_ROWS:
            raise Refusal("A results table has room for {most} rows. Start a new one for more.", most=MOST_ROWS)

    def with_run(self, run: Run, attempt: str) -> "Results":
        variable = find_variable(run.design, self.changed.name)
        if variable is None or not self.fits(run.design) or any(row.attempt == attempt for row in self.rows):
            return self
        self.check_room()
        reading, error = self._read(find_measure(run.design, self.measured.name).read(run))
        row = ResultsRow(attempt, variable.value, reading, error, self._setup_of(run.design, variable), MODEL_VERSION)
        builds = {row.setup: buildfile.dumps(run.design.replace(name=""), indent=None)} | dict(self.builds)
        return replace(self, rows=(*self.rows, row), builds=tuple(builds.items()))._flagged_since(self)

    def leaving_out(self, attempt: str, left_out: bool) -> "Results":
        rows = tuple(replace(row, left_out=left_out) if row.attempt == attempt else row for row in self.rows)
        return replace(self, rows=rows)._flagged_since(self)

    def _setup_of(self, design: Design, variable: Variable) -> str:
        """A stored digest may be that of a release with fewer fields, so a new one is held against each build."""
        if (setup := rest_of(design, variable)) in dict(self.builds):
            return setup
        for stored, build in paced(self.builds):
            earlier = buildfile.reopened(build)
            if (its := find_variable(earlier, variable.name)) and rest_of(earlier, its) == setup:
                return stored
        return setup

    def _read(self, true: float | None) -> tuple[float | None, float]:
        """The error depends on the seed and on the row's place alone."""
        if true is None or not self.real or self.measured.unit not in INSTRUMENTS:
            return true, 0.0
        error, decimals = INSTRUMENTS[self.measured.unit]
        # Only `random` itself is promised to give the same numbers in every Python.
        share = random.Random(f"{self.seed} {len(self.rows)}").random()
        return round(NormalDist(true, error).inv_cdf(share), decimals) + 0.0, error

    def _flagged_since(self, before: "Results") -> "Results":
        usual, design = self.usual, self.usual_design
        assert usual and design
        known = dict(before.flags) if before.usual and before.usual.setup == usual.setup else {}
        for setup, build in paced(self.builds):
            if setup not in known:
                known[setup] = other_changes(design, buildfile.reopened(build), self.changed.name)
        return replace(self, flags=tuple(known.items()))


def against(up: str, across: str) -> str:
    """A graph's title."""
    return Message("{measure} against {variable}", measure=up, variable=across)


def started(design: Design, changed: str, measured: str, seed: int) -> Results:
    def kind_of(name: str) -> str:
        target, _, own = name.rpartition(".")
        return f"{design.find(target).kind}.{own}" if target else own

    variable, measure = find_variable(design, changed), measures_of(design).get(measured)
    if variable is None or measure is None:
        raise Refusal("Choose what you change and what you measure.")
    return Results(
        ResultsColumn(changed, kind_of(changed), variable.title(design), variable.unit),
        ResultsColumn(measured, kind_of(measured), measure.label, measure.unit),
        seed,
    )


def to_data(results: Results) -> dict[str, Any]:
    """The flags' facts go beside the table: a hand-in has too few of its designs to work them out again."""
    data = {"format": FORMAT, "version": VERSION, "table": _adapter().dump_python(results, mode="json")}
    facts = {setup: facts_of(others) for setup, others in results.flags if others}
    return data | {"flag_facts": facts} if facts else data


def from_data(data: object) -> Results:
    try:
        stored = migrate(data, FORMAT, VERSION, {})
        results = _with_phrases(_adapter().validate_python(stored["table"]), stored.get("flag_facts", {}))
    except (pydantic.ValidationError, KeyError, TypeError):
        results = None
    if results is None or {row.setup for row in results.rows} - dict(results.builds).keys():
        raise Refusal("That results table is damaged.")
    return results


def _with_phrases(results: Results, flag_facts: dict[str, Any]) -> Results:
    """What cannot be made again stays as it was stored."""
    changed, measured = (
        replace(column, label=label_of(column.name, column.kind) or column.label)
        for column, label_of in ((results.changed, variable_label), (results.measured, measure_label))
    )
    phrases = from_facts(flag_facts)
    flags = tuple((setup, tuple(phrases[setup]) if setup in phrases else others) for setup, others in results.flags)
    return replace(results, changed=changed, measured=measured, flags=flags)


@cache
def _adapter() -> "pydantic.TypeAdapter[Results]":
    return pydantic.TypeAdapter(Results)
