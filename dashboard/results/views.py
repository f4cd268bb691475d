import param

from dashboard.exports.views import TableFiles
from dashboard.lesson.course import Course
from dashboard.params import held
from dashboard.results.graph_view import GraphView
from dashboard.results.graphing import OwnGraphing
from dashboard.results.state import Notebook
from dashboard.shell.view import Part, View, follows
from dashboard.units.state import Scale
from dashboard.visit.state import uses
from learning.lessons.library import practicals
from learning.lessons.locks import may_set
from learning.results import words
from learning.results.exports import graph_tables, own_table
from learning.results.table import INSTRUMENTS, Results
from model.design import Design
from model.measures import Measure, measures_of
from model.variables import Variable, variables_of


class _Running(View):
    notebook = uses(Notebook)
    scale = uses(Scale)

    async def run_next(self) -> None:
        await self.notebook.run_next()
        self.page.cue("play")


class Beside(_Running):
    """In the lesson card, so that rows can be added with the board in sight."""

    mount = "next-row"
    template = "results/beside.html"
    always = True

    def row_in_words(self, results: Results) -> str:
        return words.last_row(results, self.scale.units)

    @param.depends("notebook.opened_for_step", watch=True)
    def _bring_out_timers(self) -> None:
        if (results := self.notebook.results) and results.measured.name.endswith((".period", ".speed", ".time")):
            self.page.cue("timers")


class Choice(View):
    mount = "results-choice"
    template = "results/choice.html"
    practicals = staticmethod(practicals)

    notebook = uses(Notebook)
    scale = uses(Scale)

    design: Design | None = held(doc="That on the workbench, as last seen.")
    variables: dict[str, Variable] = held({})
    measures: dict[str, Measure] = held({})
    changed = param.String()
    measured = param.String()

    def start(self) -> None:
        self.notebook.start(self.changed, self.measured)
        self.page.cue("table-opened", focus="#next-value input")

    def start_practical(self, name: str) -> None:
        self.visit.state(Course).start(name)
        self.page.cue("table-opened", focus="#next-beside input")

    def open(self, table_id: str) -> None:
        self.notebook.open(table_id)
        self.page.cue("table-opened", focus="#rows")

    @param.depends("shown", "notebook.bench.design", watch=True)
    def _catch_up(self) -> None:
        bench = self.notebook.bench
        if not self.shown or (design := bench.design) is self.design:
            return
        step, measures = bench.lesson_step, measures_of(design)
        variables = {name: it for name, it in variables_of(design).items() if all(may_set(step, p) for p in it.paths)}
        selected = (name for name, it in variables.items() if it.target in bench.selection)
        changed = self.changed if self.changed in variables else next(selected, next(iter(variables), ""))
        measured = self.measured if self.measured in measures else next(iter(measures))
        self.param.update(design=design, variables=variables, measures=measures, changed=changed, measured=measured)


class Table(_Running):
    mount = "results-rows"
    template = "results/table.html"
    instruments = INSTRUMENTS
    cells = staticmethod(words.cells)
    flag_in_words = staticmethod(words.flag)
    error_in_words = staticmethod(words.reading_error)

    def use_metres(self, text: str) -> None:
        self.scale.chosen = "metres" if text == "true" else "pixels"

    def close(self) -> None:
        self.notebook.close()
        self.focus("#results-tab")


class OwnGraph(GraphView):
    mount = "results-graph"
    template = "results/own-graph.html"

    graphing = uses(OwnGraphing)

    async def download_csv(self) -> None:
        item, results = self.graphing.notebook.item, self.graphing.notebook.results
        analysis = await self.graphing.analysed()
        assert item and results
        await self.page.view(TableFiles).download(item.name, lambda: [own_table(results), *graph_tables(analysis)])

    @follows("graphing.analysis")
    def _draw(self) -> None:
        self.figure.show(self.graphing.analysis, {})


VIEWS: list[type[Part]] = [Beside, Choice, Table, OwnGraph]
