"""A person's results tables. Each run of its design adds a row to the one that is open."""

import asyncio
import json
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import param

from dashboard.analysis import typists
from dashboard.analysis.results.items import design_name, table_name
from dashboard.builder.workbench.state import Workbench
from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.session.table_items import item_at, results_of
from dashboard.session.units import UnitsSetting
from dashboard.storage.locker import Item
from learning.lessons import hiding
from learning.lessons.locks import may_set
from learning.lessons.reference import StepReference
from learning.lessons.tables import home_of, table_for
from learning.results.arranging import laid_out
from learning.results.columns import ResultsColumn
from learning.results.labels import named_as_in
from learning.results.table import Plot, Results, started
from learning.results.tablefile import to_data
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
    takes_runs = param.Boolean(doc="Whether its design is on the workbench.")
    variables: dict[str, Variable] = held({}, doc="By symbol, what it changes in that design.")
    could_take = param.Boolean(doc="Whether the design on the workbench has what it changes and measures.")
    is_withheld = param.Boolean(doc="Whether the step on the workbench hides what it changes or measures.")
    opened_for_step = param.Event()
    typed = param.String(doc="The next value.")
    also_typed: dict[str, str] = held({}, doc="By symbol, those of its other changed columns.")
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
        self.begin(started(self.bench.design, changed, measured, 0))

    def start_typed(self) -> None:
        self.begin(Results((ResultsColumn("x", "typed"), ResultsColumn("y", "typed")), 0))

    def begin(self, results: Results, at: StepReference | None = None, **about: object) -> None:
        self._check_count()
        results = replace(results, seed=secrets.randbelow(10**6))
        name = table_name(self.bench.design.name, results)[:LONGEST_LABEL]
        about |= {"results": to_data(results), "design_name": self.bench.design.name}
        self.open(self.session.locker.put("tables", name, "", about, at=at or self.bench.reference).id)

    def open(self, table_id: str) -> None:
        if item := self.session.locker.find(table_id):
            results_of(item)
        self.param.update(open_id=table_id, since=time.time(), typed="", also_typed={})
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
        bench, reader = self.bench, self.session.reader
        if not self.takes_runs:
            raise Refusal(NONE_OPEN)
        self._opened()[1].check_room()
        edit = None
        for place, (symbol, variable) in enumerate(self.variables.items()):
            text, design = (
                self.also_typed.get(symbol, "") if place else self.typed,
                edit.design if edit else bench.design,
            )
            try:
                if text.strip() and (own := find_variable(design, variable.name)):
                    edit = own.set_in(design, read_amount(text, own.unit, reader))
            except Refusal as refusal:
                raise Refusal(str(refusal), field=None if place else "typed") from None
        try:
            if edit:
                bench.commit(edit)
        except Refusal as refusal:
            raise Refusal(str(refusal), field="typed") from None
        bench.reset()
        await bench.start()

    def type_another(self, symbol: str, text: str) -> None:
        self.also_typed = self.also_typed | {symbol: text}

    def set_real(self, text: str) -> None:
        item, results = self._opened()
        self._put(item, replace(results, real=text == "true"))

    def set_plot(self, plot: Plot) -> None:
        item, results = self._opened()
        self._put(item, replace(results, plot=plot))

    async def use_row(self, attempt: str, text: str) -> None:
        await self.revise(self.open_id, lambda results: results.leaving_out(attempt, text != "true"))

    @param.depends("bench.opened", "bench.reference", watch=True)
    def _open_steps_table(self) -> None:
        if (place := self.bench.place) and (home := self._home):
            with suppress(Refusal):  # There is no room, or the step is still being written.
                self._open_laid_out(table_for(place.lesson, place.number), home, place.number)
            self.param.trigger("opened_for_step")

    @property
    def _home(self) -> StepReference | None:
        """Where the table of the step on the workbench is kept."""
        number = home_of(place.lesson, place.number) if (place := self.bench.place) else None
        return None if number is None else self.bench.reference.at(number)

    def _open_laid_out(self, wanted: Results, home: StepReference, number: int) -> None:
        """A step's graph is set once, so that the pupil's own choices stay."""
        item, names = item_at(self.tables, home), {it.name for it in wanted.columns}
        before = results_of(item) if item else wanted
        reached = item.about.get("laid_out_to") if item else None
        # A release did not mark the table that a lesson began.
        if item is None or (reached is None and any(not it.name or it.name not in names for it in before.columns)):
            self.begin(wanted, home, laid_out_to=number)
            return
        results, step = before, self.bench.lesson_step
        if reached is None or number >= reached:
            results = laid_out(before, wanted)
        if reached is not None and number > reached and step and step.table:
            results = replace(results, real=step.table.get("real", results.real))
            results = replace(results, plot=wanted.plot) if "graph" in step.table else results
        if results != before or reached is None or number > reached:
            self._put(replace(item, about={**item.about, "laid_out_to": max(number, reached or 0)}), results)
        self.open(item.id)

    @param.depends("units_setting.units", watch=True)
    def _follow_reader(self) -> None:
        reader, typed = self.session.reader, self.typed
        if self.results and self.typed_in not in ("", typists.name_of(reader)):
            for column in self.results.of_role("changed")[:1]:
                typed = retyped(typed, column.unit, typists.reader_named(self.typed_in), reader)
            self.also_typed = {}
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
        name = table_name(design_name(item), results)[:LONGEST_LABEL] if "design_name" in about else item.name
        self.session.locker.put("tables", name, "", about, id=item.id, made_at=item.made_at, at=item.at)

    def change(self, table_id: str, change: Callable[[Results], Results]) -> None:
        """At once, for what is quick."""
        if (item := self.session.locker.find(table_id)) is None or item.removed_at:
            raise Refusal(NONE_OPEN)
        before = self.results if item is self.item and self.results else results_of(item)
        if (after := change(before)) != before:
            self._put(item, after)

    async def revise(self, table_id: str, change: Callable[[Results], Results]) -> None:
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
            self.param.update({"variables": {}, "takes_runs": False, "could_take": False} if self.could_take else {})
        elif item.at and item.at in (self.bench.reference, self._home):
            # A later column may only record a value that the step locks.
            found, step = enumerate(results.variables_in(design).items()), self.bench.lesson_step
            free = {name: it for place, (name, it) in found if not place or all(may_set(step, p) for p in it.paths)}
            self.param.update(variables=free, takes_runs=True, could_take=True)
        else:
            self.param.update(variables={}, takes_runs=False, could_take=True)

    def _withholds(self, results: Results) -> bool:
        if not (withheld := hiding.withheld(self.bench.lesson_step)):
            return False
        design = self.bench.design
        if any(withheld.has_value(*it.paths) for it in results.variables_in(design).values()):
            return True
        return any(withheld.has_measure(design, it.name, it.unit) for it in results.of_role("measured"))

    @param.depends("bench.history", watch=True)
    def _follow_names(self) -> None:
        results, design = self.results, self.bench.design
        if results and self.takes_runs and named_as_in(results, design) is not results:
            self.session.start(self.revise(self.open_id, lambda it: named_as_in(it, design)))

    @param.depends("bench.playback", watch=True)
    def _take_run(self) -> None:
        run, attempt = self.bench.run, self.bench.attempt
        if run and attempt and self.takes_runs and attempt.ran_at >= self.since:
            hides = hiding.withheld(self.bench.lesson_step).has_value("gravity")
            self.session.start(self.revise(self.open_id, lambda it: it.with_run(run, attempt.id, hides_gravity=hides)))
