"""A person's results tables. Each run of its design adds a row to the one that is open."""

import asyncio
import json
import secrets
import time
from collections.abc import Callable
from dataclasses import replace

import param

from dashboard.analysis import typists
from dashboard.analysis.results.items import design_name, results_of, table_name
from dashboard.builder.workbench.state import Workbench
from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.session.units import UnitsSetting
from dashboard.storage.locker import Item
from learning.lessons import hiding
from learning.results.table import Plot, Results, started, to_data
from learning.traces.trace import LONGEST_LABEL
from model.designs.variables import Variable, find_variable
from model.errors import Refusal
from model.language.messages import Message
from model.typed_numbers import read_amount, retyped

MOST_TABLES = 50
NONE_OPEN = Message("That table is no longer open.")


class ResultsTables(State):
    bench = uses(Workbench)
    units_setting = uses(UnitsSetting)

    tables: list[Item] = held([], doc="Oldest first.")
    open_id = param.String()
    since = param.Number(doc="When it was opened. Earlier runs add no rows.")
    item: Item | None = held()
    results: Results | None = held(doc="The open table.")
    variable: Variable | None = held(doc="What it changes; None unless its design is on the workbench.")
    could_take = param.Boolean(doc="Whether the design on the workbench has what it changes and measures.")
    is_withheld = param.Boolean(doc="Whether the step on the workbench hides what it changes or measures.")
    opened_for_step = param.Event()
    typed = param.String(doc="The next value.")
    typed_in = param.String(doc="The name of the reader who typed it.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._revising = asyncio.Lock()
        self.remember("results", "open_id", "since")
        self.remember_for_page("typed", "typed_in")
        session.watch(session.locker, self._look, "tables")
        self._look()
        self._follow_reader()
        self._take_run()
        at = self.item and self.item.at  # Another tab may have opened its own since.
        if (at and at.notebook != self.bench.reference.notebook) or (self.item is None and not self.since):
            self._open_steps_table()

    @property
    def may_move(self) -> bool:
        """Whether the open table can go on with another board. A lesson's stays in its notebook."""
        notebook = (
            self.session.locker.notebooks.by_id.get(self.item.at.notebook) if self.item and self.item.at else None
        )
        return not (notebook and notebook.is_for_lesson)

    def start(self, changed: str, measured: str) -> None:
        """A new table, for the design on the workbench."""
        self._check_count()
        results = started(self.bench.design, changed, measured, secrets.randbelow(10**6))
        name = table_name(self.bench.design.name, results)[:LONGEST_LABEL]
        about = {"results": to_data(results), "design_name": self.bench.design.name}
        self.open(self.session.locker.put("tables", name, "", about, at=self.bench.reference).id)

    def open(self, table_id: str) -> None:
        if item := self.session.locker.find(table_id):
            results_of(item)
        self.param.update(open_id=table_id, since=time.time(), typed="")
        self._look()

    def close(self) -> None:
        self.open("")

    def remove(self, table_id: str) -> None:
        locker = self.session.locker
        locker.remove(table_id)
        self.session.say(
            Message("The table was removed."), offer=Message("Undo"), accept=lambda: locker.restore(table_id)
        )

    def open_design(self) -> None:
        item, results = self._opened()
        if design := results.usual_design:
            named = design.replace(name=design_name(item))
            self.bench.put_back(named, item.at)
            if item.at != self.bench.reference:
                self.take_this_design()

    def take_this_design(self) -> None:
        item, results = self._opened()
        if self.may_move:
            self.since = time.time()
            self._put(replace(item, at=self.bench.reference), results)

    async def run_next(self) -> None:
        """With the value that is typed, or else with the same again."""
        bench, variable = self.bench, self.variable
        if variable is None:
            raise Refusal(NONE_OPEN)
        self._opened()[1].check_room()
        try:
            if self.typed.strip():
                bench.commit(variable.set_in(bench.design, read_amount(self.typed, variable.unit, self.session.reader)))
        except Refusal as refusal:
            raise Refusal(str(refusal), field="typed") from None
        bench.reset()
        await bench.start()

    def set_real(self, text: str) -> None:
        item, results = self._opened()
        self._put(item, replace(results, real=text == "true"))

    def set_plot(self, plot: Plot) -> None:
        item, results = self._opened()
        self._put(item, replace(results, plot=plot))

    async def use_row(self, attempt: str, text: str) -> None:
        await self._revise(self.open_id, lambda results: results.leaving_out(attempt, text != "true"))

    @param.depends("bench.opened", "bench.reference", watch=True)
    def _open_steps_table(self) -> None:
        if (step := self.bench.lesson_step) and step.table:
            if own := [item for item in self.tables if item.at == self.bench.reference]:
                self.open(own[-1].id)
            elif len(self.tables) < MOST_TABLES:
                self.start(step.table["changes"], step.table["measures"])
            self.param.trigger("opened_for_step")

    @param.depends("units_setting.units", watch=True)
    def _follow_reader(self) -> None:
        reader, typed = self.session.reader, self.typed
        if self.results and self.typed_in not in ("", typists.name_of(reader)):
            typed = retyped(typed, self.results.changed.unit, typists.reader_named(self.typed_in), reader)
        self.param.update(typed=typed, typed_in=typists.name_of(reader))

    def _check_count(self) -> None:
        if len(self.tables) >= MOST_TABLES:
            raise Refusal("You can keep up to {most} results tables. Remove one first.", most=MOST_TABLES)

    def _opened(self) -> tuple[Item, Results]:
        if self.item is None or self.results is None:
            raise Refusal(NONE_OPEN)
        return self.item, self.results

    def _put(self, item: Item, results: Results) -> None:
        about = {**item.about, "results": to_data(results)}
        if (growth := len(json.dumps(about["results"])) - item.size) > 0:
            self.session.locker.check_room(growth)
        self.session.locker.put("tables", item.name, "", about, id=item.id, made_at=item.made_at, at=item.at)

    async def _revise(self, table_id: str, change: Callable[[Results], Results]) -> None:
        """It is slow, so it is done again if the table has changed meanwhile."""
        async with self._revising:
            while (item := self.session.locker.find(table_id)) and not item.removed_at:
                before = results_of(item)
                after = await self.session.lasting_jobs.do(change, before)
                if after is before:
                    return
                if self.session.locker.find(table_id) is item:
                    self._put(item, after)
                    return

    def _look(self) -> None:
        tables = self.session.locker.tables
        item, results = next((it for it in tables if it.id == self.open_id), None), self.results
        if item is not self.item:
            try:
                results = results_of(item) if item else None
            except Refusal:
                item = results = None
        self.param.update(tables=tables, item=item, results=results)
        self._follow_design()

    @param.depends("bench.history", "bench.place", watch=True)
    def _follow_design(self) -> None:
        item, results, design = self.item, self.results, self.bench.design
        self.is_withheld = results is not None and self._withholds(results)
        if self.is_withheld or not (item and results and results.fits(design)):
            self.param.update({"variable": None, "could_take": False} if self.could_take else {})
        elif item.at == self.bench.reference:
            self.param.update(variable=find_variable(design, results.changed.name), could_take=True)
        else:
            self.param.update(variable=None, could_take=True)

    def _withholds(self, results: Results) -> bool:
        if not (withheld := hiding.withheld(self.bench.lesson_step)):
            return False
        variable, measured = find_variable(self.bench.design, results.changed.name), results.measured
        is_changed_hidden = variable is not None and withheld.has_value(*variable.paths)
        return is_changed_hidden or withheld.has_measure(self.bench.design, measured.name, measured.unit)

    @param.depends("bench.playback", watch=True)
    def _take_run(self) -> None:
        run, attempt = self.bench.run, self.bench.attempt
        if run and attempt and self.variable and attempt.ran_at >= self.since:
            self.session.start(self._revise(self.open_id, lambda results: results.with_run(run, attempt.id)))
