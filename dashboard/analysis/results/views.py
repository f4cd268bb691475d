import param

from dashboard.analysis.results.figures import GraphView
from dashboard.analysis.results.graphing import OwnGraphing
from dashboard.analysis.results.items import name_of
from dashboard.analysis.results.state import ResultsTables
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
from learning.results.exports import graph_tables, own_table
from learning.results.table import INSTRUMENTS
from model.designs.design import Design
from model.designs.variables import Variable, variables_of
from model.runs.measures import Measure


class _Running(View):
    results_tables = uses(ResultsTables)

    async def run_next(self) -> None:
        await self.results_tables.run_next()
        self.page.cue("play")


class NextRowView(_Running):
    """In the lesson card, so that rows can be added with the board in sight."""

    mount = "next-row"
    template = "analysis/results/beside.html"
    always = True
    row_in_words = staticmethod(words.last_row)

    @param.depends("results_tables.opened_for_step", watch=True)
    def _bring_out_timers(self) -> None:
        if (results := self.results_tables.results) and results.measured.name.endswith((".period", ".speed", ".time")):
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

    def start_practical(self, name: str) -> None:
        self.session.state(LessonPlayer).start(LessonReference("library", name))
        self.page.cue("table-opened", focus="#next-beside input")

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
    instruments = INSTRUMENTS
    cells = staticmethod(words.cells)
    flag_in_words = staticmethod(words.flag)
    error_in_words = staticmethod(words.reading_error)

    units_setting = uses(UnitsSetting)

    def use_metres(self, text: str) -> None:
        self.units_setting.chosen = "metres" if text == "true" else "pixels"

    def close(self) -> None:
        self.results_tables.close()
        self.focus("#results-tab")


class OwnGraph(GraphView):
    mount = "results-graph"
    template = "analysis/results/own-graph.html"

    graphing = uses(OwnGraphing)

    async def download_csv(self) -> None:
        item, results = self.graphing.results_tables.item, self.graphing.results_tables.results
        analysis = await self.graphing.analysed()
        assert item and results
        await self.page.view(TableDownloads).download(
            name_of(item), lambda: [own_table(results), *graph_tables(analysis)]
        )

    @follows("graphing.analysis")
    def _draw(self) -> None:
        self.figure.show(self.graphing.analysis, {})


VIEWS: list[type[BaseView]] = [NextRowView, VariableChooser, ResultsTableView, OwnGraph]
