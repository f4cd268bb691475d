"""The tables that a class has handed in, as the groups of one graph."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import param

from dashboard.analysis.results.graphing import Graphing
from dashboard.params import held
from dashboard.session.session import Session
from dashboard.storage import hand_ins, pools
from dashboard.storage.pools import Pool
from dashboard.teacher.class_graph.pooling import Pooling
from dashboard.teacher.hidden_names import table_without_names
from dashboard.teacher.ordering import in_order
from learning.classroom.work import opened
from learning.results.analysis import GraphAnalysis, analysis_of
from learning.results.table import Plot, Results
from model.errors import Refusal
from model.language.messages import Message, joined
from model.pausing import paced
from model.units import BY_NAME, Units

_OWN_VALUES = Message("Each pupil had their own hidden value, so no one line fits all these tables.")


class Group(NamedTuple):
    item_id: int
    name: str
    results: Results


class PooledResults(Pooling, Graphing):
    pools: list[Pool] = held([], doc="Of the shown class.")
    titles: dict[str, str] = held({}, doc="By a pool's key.")
    listed: list[Group] = held([], doc="Its tables, in the order of their names.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._read: dict[int, Results] = {}
        self._begin("pooled-tables", "hand-ins", "marks", "deletion")

    @property
    def pool(self) -> Pool | None:
        return next((it for it in self.pools if it.key == self.wanted), next(iter(self.pools), None))

    @property
    def places(self) -> dict[str, int]:
        return {group.name: place for place, group in enumerate(self.listed)}

    async def choose(self, key: str) -> None:
        self.param.update(wanted=key, plot=Plot())
        await self.refresh()

    async def show_to_all(self, class_id: int) -> None:
        """As it is now. Later changes are shown only when this is done again."""
        places, analyses = self.places, {units: await self.analysed(units) for units in BY_NAME.values()}
        if places != self.places or class_id != self.classroom.shown.id:
            raise Refusal("A table has just come in. Look at the graph, and try again.")
        source = (self.pool.assignment_id, self.pool.step) if self.pool else (None, 0)
        self._screen.show(self.classroom.school, class_id, analyses, places, source)

    async def refresh(self) -> None:
        school, class_id = self.classroom.school, self.classroom.shown.id
        found = await school.read(pools.pools, class_id)
        chosen = next((it for it in found if it.key == self.wanted), next(iter(found), None))
        ids, wanted = {it.id for it in (chosen.tables if chosen else ())}, self.wanted
        records = await school.read(hand_ins.records, list(ids - self._read.keys()))
        fresh = await self.session.jobs.do(_tables_in, records)
        if (class_id, wanted) == (self.classroom.shown.id, self.wanted):
            self._read = {number: it for number, it in (self._read | fresh).items() if number in ids}
            # It stays chosen when a table of another kind comes in.
            self.param.update(pools=found, wanted=chosen.key if chosen else "")
            self._arrange()

    def _analyser(self, units: Units) -> Callable[[], GraphAnalysis]:
        """One fit through pupils who each had their own hidden value would be nobody's."""
        pool, groups, plot = self.pool, self.groups, self.plot
        assignment = pool and self.classroom.shown.assignment(pool.assignment_id)
        steps = assignment.lesson.steps[pool.step :] if pool and assignment and assignment.lesson else ()
        if steps and steps[0].ranges and len(groups) > 1:
            return lambda: replace(analysis_of(groups, replace(plot, shape=None), units), problem=_OWN_VALUES)
        return super()._analyser(units)

    def _empty(self) -> None:
        self.param.update(pools=[], listed=[], groups={})

    @param.depends("left_out", "classroom.everyone", "classroom.hide_names", "classroom.shown", watch=True)
    def _arrange(self) -> None:
        classroom, seen, listed = self.classroom, Counter[str](), []
        for table in self.pool.tables if self.pool else ():
            if table.pupil_id in classroom.everyone and (results := self._read.get(table.id)):
                listed.append(Group(table.id, self._group_name(table.pupil_id, seen), self._masked(results)))
        listed.sort(key=lambda it: in_order(it.name))
        groups = {it.name: it.results for it in listed if it.item_id not in self.left_out}
        self.param.update(listed=listed, titles={it.key: self._title(it) for it in self.pools}, groups=groups)

    def _masked(self, results: Results) -> Results:
        return table_without_names(results, self.classroom.masked) if self.classroom.hide_names else results

    def _title(self, pool: Pool) -> str:
        assignment = self.classroom.shown.assignment(pool.assignment_id)
        if assignment is None or pool.label.startswith(assignment.title):
            return self.classroom.masked(pool.label)
        return self.classroom.masked(joined((pool.label, " (", assignment.title, ")"), ""))


def _tables_in(records: dict[int, str]) -> dict[int, Results]:
    """A damaged one is left out. The list of hand-ins says what is wrong with it."""
    found = {}
    for number, record in paced(records.items()):
        with suppress(Refusal):
            if isinstance(results := opened("table", record), Results):
                found[number] = results
    return found
