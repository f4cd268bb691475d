import param

from dashboard.analysis.results.column_form import ColumnForm
from dashboard.analysis.results.editing import TableEditing
from dashboard.analysis.results.figures import GraphView
from dashboard.analysis.results.graphing import OwnGraphing
from dashboard.analysis.results.items import name_of
from dashboard.analysis.results.state import ResultsTables
from dashboard.analysis.results.step_table import StepTable
from dashboard.lessons.authoring.state import Writer
from dashboard.lessons.player.state import LessonPlayer
from dashboard.params import held
from dashboard.session.state import uses
from dashboard.session.units import UnitsSetting
from dashboard.ui.exports.views import TableDownloads
from dashboard.ui.view import BaseView, View, follows
from learning.lessons import hiding
from learning.lessons.library import practicals
from learning.lessons.locks import may_set
from learning.lessons.reference import LessonReference
from learning.results import words
from learning.results.columns import LONGEST_HEADING, LONGEST_SYMBOL, MOST_COLUMNS
from learning.results.entering import problem_of, timed_columns
from learning.results.exports import graph_tables, own_table
from learning.results.formulas import LONGEST_FORMULA
from learning.results.table import MOST_ROWS, Results
from learning.results.units import LONGEST_UNIT
from learning.results.values import values_of
from model.designs.design import Design
from model.designs.variables import Variable, variables_of
from model.runs.measures import Measure

_FEWEST_ROWS, _SPARE_ROWS = 6, 3


class _Running(View):
    results_tables = uses(ResultsTables)
    editing = uses(TableEditing)

    async def run_next(self) -> None:
        await self.results_tables.run_next()
        self.page.cue("play")


class NextRowView(_Running):
    """In the lesson card, so that rows can be added with the board in sight."""

    mount = "next-row"
    template = "analysis/results/beside.html"
    always = True
    row_in_words, timed_columns = staticmethod(words.last_row), staticmethod(timed_columns)

    @param.depends("results_tables.opened_for_step", watch=True)
    def _bring_out_timers(self) -> None:
        measured = results.of_role("measured") if (results := self.results_tables.results) else []
        if any(it.name.endswith((".period", ".speed", ".time")) for it in measured):
            self.page.cue("timers")


class VariableChooser(View):
    mount = "results-choice"
    template = "analysis/results/choice.html"
    practicals, name_of = staticmethod(practicals), staticmethod(name_of)

    results_tables = uses(ResultsTables)

    design: Design | None = held(doc="That on the workbench, as last seen.")
    variables: dict[str, Variable] = held({})
    measures: dict[str, Measure] = held({})
    changed = param.String()
    measured = param.String()

    def start(self) -> None:
        self.results_tables.start(self.changed, self.measured)
        self.page.cue("table-opened", focus="#next-value input")

    def start_typed(self) -> None:
        self.results_tables.start_typed()
        self.page.cue("table-opened", focus="#rows .cell")

    def start_practical(self, name: str) -> None:
        self.session.state(LessonPlayer).start(LessonReference("library", name))
        self.page.cue("table-opened", focus="#next-value input")

    def open(self, table_id: str) -> None:
        self.results_tables.open(table_id)
        self.page.cue("table-opened", focus="#rows")

    @param.depends("shown", "results_tables.bench.design", watch=True)
    def _catch_up(self) -> None:
        bench = self.results_tables.bench
        if not self.shown or (design := bench.design) is self.design:
            return
        step = bench.lesson_step
        measures = hiding.withheld(step).measures_left(design)
        variables = {name: it for name, it in variables_of(design).items() if all(may_set(step, p) for p in it.paths)}
        selected = (name for name, it in variables.items() if it.target in bench.selection)
        changed = self.changed if self.changed in variables else next(selected, next(iter(variables), ""))
        measured = self.measured if self.measured in measures else next(iter(measures))
        self.param.update(design=design, variables=variables, measures=measures, changed=changed, measured=measured)


class ResultsTableView(_Running):
    mount = "results-rows"
    template = "analysis/results/table.html"
    most_columns = MOST_COLUMNS
    cells, values_of, problem_of = staticmethod(words.cells), staticmethod(values_of), staticmethod(problem_of)
    source = staticmethod(words.source)
    flag_in_words = staticmethod(words.flag)
    error_in_words = staticmethod(words.reading_error)

    units_setting = uses(UnitsSetting)

    def row_count(self, results: Results) -> int:
        """With empty rows to type in, enough to go on without waiting for the server."""
        count = len(results.rows)
        return count if results.needs_board else min(max(count + _SPARE_ROWS, _FEWEST_ROWS), MOST_ROWS)

    def edit_column(self, symbol: str) -> None:
        self.page.view(ColumnDialog)
        self.session.state(ColumnForm).begin(symbol)

    def use_metres(self, text: str) -> None:
        self.units_setting.chosen = "metres" if text == "true" else "pixels"

    def close(self) -> None:
        self.results_tables.close()
        self.focus("#results-tab")


class ColumnDialog(View):
    mount = "column-form"
    template = "analysis/results/column.html"
    longest = {"label": LONGEST_HEADING, "symbol": LONGEST_SYMBOL, "unit": LONGEST_UNIT, "formula": LONGEST_FORMULA}  # noqa: RUF012

    form = uses(ColumnForm)
    results_tables = uses(ResultsTables)


class StepTableView(View):
    """In My lesson."""

    mount = "step-table"
    template = "analysis/results/step-table.html"
    lettered = staticmethod(words.lettered)

    writer = uses(Writer)
    step_table = uses(StepTable)
    results_tables = uses(ResultsTables)

    def open_copy(self) -> None:
        self.step_table.open_copy()
        self.reveal("#results")


class OwnGraph(GraphView):
    mount = "results-graph"
    template = "analysis/results/own-graph.html"

    graphing = uses(OwnGraphing)

    async def download_csv(self) -> None:
        item, results = self.graphing.results_tables.item, self.graphing.results_tables.results
        analysis = await self.graphing.analysed()
        units = self.graphing.units
        assert item and results
        await self.page.view(TableDownloads).download(
            name_of(item), lambda: [own_table(results, units), *graph_tables(analysis)]
        )

    @follows("graphing.analysis")
    def _draw(self) -> None:
        self.figure.show(self.graphing.analysis, {})


VIEWS: list[type[BaseView]] = [NextRowView, VariableChooser, ResultsTableView, ColumnDialog, StepTableView, OwnGraph]
