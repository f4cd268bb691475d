"""What a pupil types, pastes or times into the open table. Each change can be undone."""

import math
from collections.abc import Callable

import param

from dashboard.analysis.results.state import NONE_OPEN, ResultsTables
from dashboard.params import held
from dashboard.session.state import State, uses
from learning.results.entering import restored, with_time, with_typed
from learning.results.pasting import pasted
from learning.results.table import MOST_ROWS, Results
from model.errors import Refusal
from model.language import amounts
from model.language.messages import Message

_MOST_UNDONE = 50
Change = Callable[[Results], Results]


class TableEditing(State):
    results_tables = uses(ResultsTables)

    past: list[Results] = held([], doc="The open table before each change, the latest last.")

    @property
    def can_undo(self) -> bool:
        return bool(self.past)

    def type_cell(self, table_id: str, place: int, symbol: str, text: str) -> None:
        self._change(table_id, lambda results: with_typed(results, place, symbol, text, self.session.reader))

    async def paste(self, table_id: str, text: str) -> None:
        """The row's place, the column's symbol, and what was pasted there, with a space between."""
        place, symbol, cells = [*text.split(" ", 2), "", ""][:3]
        if place not in map(str, range(MOST_ROWS)):
            raise Refusal("")
        reader = self.session.reader
        await self.revise(table_id, lambda results: pasted(results, int(place), symbol, cells, reader))

    def put_time(self, text: str) -> None:
        """A stopwatch's reading, in seconds."""
        try:
            seconds = float(text)
        except ValueError:
            raise Refusal("") from None
        if (results := self.results_tables.results) is None or not 0 <= seconds < math.inf:
            raise Refusal(NONE_OPEN)
        changed, place = with_time(results, seconds)
        self._change(self.results_tables.open_id, lambda _: changed)
        self.session.say(Message("{time} is in row {number}.", time=amounts.fixed(seconds, 2, "s"), number=place + 1))

    async def revise(self, table_id: str, change: Change) -> None:
        """For a change that may be slow."""
        before: list[Results] = []

        def noted(results: Results) -> Results:
            after = change(results)
            before[:] = [results] if after != results else []
            return after

        await self.results_tables.revise(table_id, noted)
        self._note(table_id, before)

    async def undo(self) -> None:
        if self.past:
            *self.past, before = self.past
            await self.results_tables.revise(self.results_tables.open_id, lambda results: restored(results, before))

    def _change(self, table_id: str, change: Change) -> None:
        before = self.results_tables.results
        self.results_tables.change(table_id, change)
        self._note(table_id, [before] if before and before is not self.results_tables.results else [])

    def _note(self, table_id: str, before: list[Results]) -> None:
        if before and table_id == self.results_tables.open_id:
            self.past = [*self.past, *before][-_MOST_UNDONE:]

    @param.depends("results_tables.open_id", "results_tables.opened_for_step", watch=True)
    def _forget(self) -> None:
        """A step may have laid out more columns, which Undo must not take away."""
        self.past = []
