"""A pupil at a page without a browser, who has only what a step says and what its instruments show."""

import math
import re

import numpy as np

from dashboard.analysis.results.column_form import ColumnForm
from dashboard.analysis.results.editing import TableEditing
from dashboard.analysis.results.graphing import OwnGraphing
from dashboard.analysis.results.state import ResultsTables
from dashboard.builder.workbench.state import Workbench
from dashboard.lessons.player.state import LessonPlayer
from dashboard.session.notebooks import Progress
from learning.lessons import schemes
from learning.results import words
from model.runs.measures import find_measure
from model.simulate import simulate
from model.units import METRES
from tests.dashboard.analysis.results import practical
from tests.dashboard.lessons.helpers import adjust

_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def unaccounted(text, found):
    """The numbers in a text, outside its formulas, to which none that was found rounds."""

    def is_found(written):
        half = 0.5001 * 10 ** -len(written.partition(".")[2])
        return any(abs(it - float(written)) <= half for it in found)

    return [it for it in _NUMBER.findall(re.sub(r"\$.*?\$", "", text)) if not is_found(it)]


class Pupil:
    def __init__(self, page):
        self.page, state = page, page.session.state
        self.bench, self.player, self.progress = state(Workbench), state(LessonPlayer), state(Progress)
        self.tables, self.graphing = state(ResultsTables), state(OwnGraphing)
        self._found = []

    @property
    def step(self):
        return self.bench.place.step

    @property
    def record(self):
        return self.progress.of(self.bench.place)

    def notes(self, number):
        """One that comes from this step's runs, and so may stand in its mark scheme."""
        self._found.append(number)
        return number

    def given(self, unit):
        """The amounts in that unit which the step's text gives."""
        return [float(it) for it in re.findall(rf"([\d.]+) ?{unit}(?![\w/])", self.step.text)]

    def five(self, unit):
        low, high = re.search(rf"from \{{([\d.]+) {unit}\}} to \{{([\d.]+) {unit}\}}", self.step.text).groups()
        return np.linspace(float(low), float(high), 5).round(6)

    def _has(self, instrument):
        assert instrument in (*self.step.switched_on, *self.step.instruments)

    def _measured(self, name):
        return find_measure(self.bench.run.design, name).read(self.bench.run)

    def stopwatch(self, part):
        """Ten swings, which must fit into the run with one to spare."""
        self._has("stopwatch")
        period = self._measured(f"{part}.period")
        assert 11 * period < self.bench.run.duration
        return round(10 * period, 2)

    def timer(self, name):
        self._has("timers")
        return self.notes(round(self._measured(name) / (100 if name.endswith("speed") else 1), 3))

    def meter(self, part):
        """Where the run ends, to three figures."""
        self._has("meters")
        assert not self.step.hidden
        return self.notes(float(f"{self.bench.run.tensions[part][-1] / 100:.3g}"))

    def ruler(self, one, other):
        """Between two things' centres where the run ends, to the millimetre."""
        self._has("ruler")
        run = self.bench.run
        ends = [(it.x[-1], it.y[-1]) if (it := run.tracks.get(name)) else self._start(name) for name in (one, other)]
        return self.notes(round(math.dist(*ends) / 100, 3))

    def _start(self, name):
        return (thing := self.bench.design.find(name)).x, thing.y

    def diagram(self, part):
        """By kind, the size of each force where the run ends."""
        self._has("forces")
        assert not self.step.hidden
        forces = simulate(self.bench.design, forces=True).forces[part]
        return {it.kind: self.notes(float(f"{math.hypot(it.x[-1], it.y[-1]) / 100:.4g}")) for it in forces}

    async def run(self):
        practical.predict(self.page)
        await self.page.send("board", do="run")
        await self.page.settled()

    async def sets(self, part, **values):
        assert self.step.tools is None or "values" in self.step.tools
        practical.predict(self.page)
        await adjust(self.page, part, **values)
        self.bench.reset()
        await self.run()

    async def rows(self, values, read=None):
        """With real instruments off. `read` gives what is typed into each row."""
        practical.predict(self.page)
        self.tables.set_real("false")
        for value in values:
            await practical.add_rows(self.page, f"{value:g}")
            if read:
                (column,), place = self.tables.results.of_role("typed"), len(self.tables.results.rows) - 1
                self.page.session.state(TableEditing).type_cell(self.tables.open_id, place, column.symbol, str(read()))
        assert not any(self.tables.results.also_changed)

    def copies(self, rows):
        """Into a table that needs no board. It gives what the last column then shows."""
        for place, row in enumerate(rows):
            for column, number in zip(self.tables.results.of_role("typed"), row, strict=True):
                self.page.session.state(TableEditing).type_cell(
                    self.tables.open_id, place, column.symbol, f"{number:g}"
                )
        return [float(row[-1]) for row in words.cells(self.tables.results, METRES)]

    def logged(self):
        """The last rows' values in the column that the model measures, in metres."""
        (column,) = self.tables.results.of_role("measured")
        return [self.notes(row.value(column.symbol) / 100) for row in self.tables.results.rows]

    async def calculates(self, formula, axis):
        form = self.page.session.state(ColumnForm)
        form.begin("")
        form.formula = formula
        await form.save()
        self.graphing.set_column(axis, self.tables.results.columns[-1].symbol)

    async def fit(self, **forms):
        """The slope and intercept that the page shows. The law must still be covered if a question asks for it."""
        for axis, form in forms.items():
            self.graphing.set_form(axis, form)
        self.graphing.set_shape("line")
        await self.page.settled()
        asks = any(it.uncovers for it in self.step.questions)
        assert not (asks and 'class="law"' in self.page.html("results-graph"))
        return [self.notes(float(f"{it.value:.4g}")) for it in self.graphing.analysis.fit.constants]

    async def answers(self, *given):
        """To the checked questions in turn, each right at the first try. Then words for the rest, and the next step."""
        step, at = self.step, self.bench.reference
        checked = [place for place, it in enumerate(step.asked) if it.is_checked]
        for place, it in zip(checked, given, strict=True):
            self.player.answer(at, place, it if isinstance(it, str) else f"{self.notes(it):.4g}")
            await self.player.check(at, place)
            assert self.record.is_right(step, place), (step.asked[place].ask, it, self.record, self.player.advice)
            if (found := self.record.compared.get(str(place))) and found.true is not None:
                assert abs(it - found.true) <= 0.01 * found.true, (step.asked[place].ask, it, found)
        for place, it in enumerate(step.asked):
            if it.when == "after" and not it.is_checked:
                self.player.answer(at, place, "In my own words.")
        assert self.record.status(step) == "done"
        assert unaccounted(" ".join(it.scheme for it in schemes.rows_of(step)), self._found) == []
        self._found = []
        if self.bench.place.lesson.steps[at.number + 1 :]:
            self.player.go(at.at(at.number + 1))
        await self.page.settled()
