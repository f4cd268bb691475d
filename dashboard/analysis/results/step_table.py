"""The table of the step that is being written. A teacher lays it out under Results, as a pupil would."""

from contextlib import suppress
from dataclasses import replace

from dashboard.analysis.results.state import NONE_OPEN, ResultsTables
from dashboard.lessons.authoring.state import Writer
from dashboard.session.state import State, uses
from learning.lessons.lesson import Lesson
from learning.lessons.tables import Layout, layout_of, table_for
from learning.results.table import Results
from model.errors import Refusal


class StepTable(State):
    writer = uses(Writer)
    results_tables = uses(ResultsTables)

    @property
    def laid_out(self) -> Results | None:
        return self._with(self.writer.step.table if self.writer.step else None)

    @property
    def earlier(self) -> Results | None:
        """That with which it could go on."""
        return self._with({"continues": True})

    def take_open_table(self) -> None:
        """Its columns and its graph, without its rows."""
        if (results := self.results_tables.results) is None:
            raise Refusal(NONE_OPEN)
        step, earlier = self.writer.step, self.earlier
        continues = step and step.table and step.table.get("continues")
        layout = self.session.reader.throughout(layout_of(results, earlier if continues else None))
        table_for(self._lesson_with(layout), self.writer.number)
        self._set(layout)

    def go_on(self) -> None:
        self._set({"continues": True})

    def remove(self) -> None:
        self._set(None)

    def open_copy(self) -> None:
        """The columns of an earlier step stay as they are."""
        if (results := self.laid_out) and (step := self.writer.step) and step.table:
            earlier = self.earlier if step.table.get("continues") else None
            columns = (replace(it, is_set=bool(earlier and it.symbol in earlier.by_symbol)) for it in results.columns)
            self.results_tables.begin(replace(results, columns=tuple(columns)))

    def _set(self, layout: Layout | None) -> None:
        self.writer.edit(self.writer.number, lambda step: replace(step, table=layout))

    def _lesson_with(self, layout: Layout | None) -> Lesson:
        steps = self.writer.lesson.steps[: self.writer.number + 1] if self.writer.lesson else ()
        if not steps:
            raise Refusal("")
        return Lesson("", (*steps[:-1], replace(steps[-1], table=layout)))

    def _with(self, layout: Layout | None) -> Results | None:
        with suppress(Refusal):
            return table_for(self._lesson_with(layout), self.writer.number)
        return None
