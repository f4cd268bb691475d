"""The form in which a column is added to the open table, changed or removed."""

from dataclasses import replace
from typing import cast

import param

from dashboard.analysis.results.editing import TableEditing
from dashboard.analysis.results.state import NONE_OPEN, ResultsTables
from dashboard.builder.workbench.state import Workbench
from dashboard.lessons.authoring.state import Writer
from dashboard.params import held
from dashboard.session.state import State, uses
from learning.lessons import hiding
from learning.lessons.tables import HIDDEN_GRAVITY, uses_hidden_gravity
from learning.results.arranging import check_standing, with_column, without_column
from learning.results.columns import ResultsColumn, Role, free_symbol, of_model, standing_for, symbol_for
from learning.results.formulas import with_plain_numbers
from learning.results.table import Results
from learning.results.values import GRAVITY
from model.designs.design import Design
from model.designs.variables import Variable, variables_of
from model.errors import Refusal
from model.language.messages import Message
from model.runs.measures import Measure

_ROLES: dict[Role, str] = {
    "calculated": Message("I calculate it"),
    "typed": Message("I type it"),
    "measured": Message("The model measures it"),
    "changed": Message("I set it on the board"),
}


class ColumnForm(State):
    bench = uses(Workbench)
    results_tables = uses(ResultsTables)
    editing = uses(TableEditing)

    is_open = param.Boolean()
    column: ResultsColumn | None = held(doc="The one that is being changed, or None for a new one.")
    design: Design | None = held(doc="That on the board when the form was opened, which its choices belong to.")
    variables: dict[str, Variable] = held({})
    measures: dict[str, Measure] = held({})
    may_stand_for = param.Boolean(doc="Whether a lesson's step is being written with this table.")
    role = param.String("calculated")
    label = param.String()
    symbol = param.String()
    unit = param.String()
    formula = param.String()
    changed = param.String()
    measured = param.String()
    stands_for = param.String()

    @property
    def roles(self) -> dict[Role, str]:
        offered = {"measured": self.measures, "changed": self.variables}
        return {role: words for role, words in _ROLES.items() if offered.get(role, True)}

    @property
    def usable(self) -> list[ResultsColumn]:
        """By its formula."""
        columns = list(results.columns) if (results := self.results_tables.results) else []
        return columns[: columns.index(self.column)] if self.column in columns else columns

    @property
    def has_gravity(self) -> bool:
        results, is_hidden = self.results_tables.results, hiding.withheld(self.bench.lesson_step).has_value("gravity")
        return bool(results and GRAVITY not in results.by_symbol and not (is_hidden and results.needs_board))

    def begin(self, symbol: str) -> None:
        if (results := self.results_tables.results) is None:
            raise Refusal(NONE_OPEN)
        design, withheld, variables, measures = self.bench.design, hiding.withheld(self.bench.lesson_step), {}, {}
        is_writing = self.session.state(Writer).is_on_board
        # The model would take the readings, or give the constant, that the lesson wants from the pupil.
        is_by_hand = not is_writing and any(it.is_set for it in results.of_role("typed"))
        if self.results_tables.takes_runs and not is_by_hand:
            variables = {name: it for name, it in variables_of(design).items() if not withheld.has_value(*it.paths)}
            measures = withheld.measures_left(design)
        taken = {(it.role, it.name) for it in results.columns}
        column = results.by_symbol.get(symbol)
        shown, say = column or ResultsColumn("", "calculated"), self.session.reader.say
        self.param.update(
            column=column,
            design=design,
            variables=variables,
            measures=measures,
            may_stand_for=bool(measures) and is_writing,
            role=shown.role,
            label="" if shown.is_of_model else say(shown.label),
            symbol=shown.symbol,
            unit=shown.unit,
            formula=shown.formula.replace(".", self.session.reader.decimal_mark),
            changed=next((it for it in variables if ("changed", it) not in taken), ""),
            measured=next((it for it in measures if ("measured", it) not in taken), ""),
            stands_for=shown.name,
            is_open=True,
        )

    async def save(self) -> None:
        if (results := self.results_tables.results) is None or not self.is_open:
            raise Refusal("")
        column, instead_of = self._column(results), self.column.symbol if self.column else ""
        design, step, is_checked = self.bench.design, self.bench.lesson_step, self.may_stand_for

        def change(before: Results) -> Results:
            after = with_column(before, column, instead_of)
            if uses_hidden_gravity(after, column, step):
                raise Refusal(HIDDEN_GRAVITY, field="formula")
            if is_checked:
                check_standing(after, column, design)
            return after

        await self.editing.revise(self.results_tables.open_id, change)
        self.is_open = False

    async def remove(self) -> None:
        if column := self.column:
            await self.editing.revise(self.results_tables.open_id, lambda it: without_column(it, column.symbol))
        self.is_open = False

    def _column(self, results: Results) -> ResultsColumn:
        old, symbol, label = self.column, self.symbol.strip(), " ".join(self.label.split())
        taken = [it.symbol for it in results.columns if it != old]
        if old and old.is_of_model:
            return replace(old, symbol=symbol or old.symbol)
        if (role := cast(Role, old.role if old else self.role)) not in self.roles:
            raise Refusal("That is no longer one of the choices.")
        if role in ("changed", "measured"):
            name, offered = (self.changed, self.variables) if role == "changed" else (self.measured, self.measures)
            if name not in offered:
                raise Refusal("That is no longer one of the choices.")
            column = of_model(self.bench.design, role, name, taken)
            return replace(column, symbol=symbol or column.symbol)
        try:
            formula = with_plain_numbers(self.formula, self.session.reader) if role == "calculated" else ""
        except Refusal as refusal:
            raise Refusal(str(refusal), field="formula") from None
        symbol = symbol or (symbol_for(label, taken) if label else free_symbol(taken))
        column = ResultsColumn(symbol, role, label, self.unit.strip(), formula=formula)
        if self.may_stand_for:
            return standing_for(column, self.bench.design, self.stands_for)
        return replace(column, name=old.name, kind=old.kind) if old else column
