from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import param

from dashboard.shell.feature import Feature, request
from dashboard.shell.visitor import Visitor
from dashboard.whatif import figures
from dashboard.whatif.batches import in_batches
from dashboard.workbench.feature import Workbench
from dashboard.workbench.history import Draft
from dashboard.workbench.packing import Rows
from dashboard.workbench.playback import drawing, poses
from learning.comparing.comparison import outcome_of
from learning.exports.filenames import file_name
from learning.exports.sweeps import sweep_table
from learning.exports.tables import to_csv
from learning.starters.suggestions import SUGGESTED_MAPS, SUGGESTED_MEASURES
from learning.words.wording import ENDINGS, happening, setting_off
from model.design import Design
from model.errors import Refusal
from model.fields import parse_number
from model.measures import measures_of
from model.parts import Goal
from model.pausing import paced
from model.run import Event
from model.simulate import simulate
from model.sweep import MOST_CELLS, SURVEYED, Axis, Cell, Sweep
from model.tolerance import AMOUNT, COPIES, Break, Copy, TableTest, checked_amount, verdict
from model.trails import followed, trail

_TRAIL_RATE = 30
_TRAIL_POINTS = 900
_IN_EVERY_CELL = (*SURVEYED, "closest")
_CLOSEST = {"name": "closest", "label": "Closest to the goal", "unit": "px"}


class WhatIf(Feature):
    """A visitor has at most one map and one table test under way. Their results are told as they come."""

    folder = "whatif"

    allowed = param.Boolean(True, doc="A teacher can switch this off, so that predictions come first.")

    _sweep: Sweep | None = None
    _mapped: Draft | None = None
    _cells: tuple[Cell, ...] = ()
    _tested: Design | None = None

    def __init__(self, visitor: Visitor) -> None:
        super().__init__(visitor)
        self._mapping, self._testing = visitor.errands.group(), visitor.errands.group()
        self._bench.param.watch(lambda _event: self._stop_what_is_outdated(), "history")

    @classmethod
    def template_values(cls) -> dict[str, object]:
        suggested = {
            name: {"axes": [vars(axis) for axis in axes], "measure": SUGGESTED_MEASURES.get(name)}
            for name, axes in SUGGESTED_MAPS.items()
        }
        return {"suggested_maps": suggested, "most_cells": MOST_CELLS, "copies": COPIES, "misplacement": AMOUNT}

    @property
    def _bench(self) -> Workbench:
        return self.visitor.feature(Workbench)

    @param.depends("allowed", watch=True)
    def _switch(self) -> None:
        if not self.allowed:
            self.close()
        self.tell("allowed", self.allowed)

    def _stop_what_is_outdated(self) -> None:
        """A map goes on if the design has only moved within it, as it does when a cell is pressed."""
        design, sweep = self._bench.design, self._sweep
        if sweep and len(self._cells) < sweep.size and not _differ_only_in(design, sweep.design, sweep.values_at(0)):
            self.cancel_map()
        if self._tested and not _differ_only_in(design, self._tested, ()):
            self.cancel_test()

    def close(self) -> None:
        self.cancel_map()
        self.cancel_test()
        self._sweep = None

    @request
    def is_allowed(self) -> bool:
        return self.allowed

    @request
    def figure(self) -> object:
        return figures.map_figure()

    @request
    async def make_map(self, axes: list[dict[str, Any]], measure: str) -> None:
        """`measure` is the one that the page showed last, which this design may not have."""
        self._check_allowed()
        await self._make(self._bench.history.present, [_axis(typed) for typed in axes], measure)

    @request
    async def measure_map(self, measure: str) -> None:
        """The same map again, for a measure that its cells do not have."""
        self._check_allowed()
        if self._sweep is None or self._mapped is None:
            raise Refusal("There is no map yet. Press Make map.")
        await self._make(self._mapped, self._sweep.axes, measure)

    async def _make(self, draft: Draft, axes: Sequence[Axis], measure: str) -> None:
        known, has_goal = measures_of(draft.design), bool(draft.design.parts_of(Goal))
        if not has_goal:
            del known["goal_time"]
        if not draft.design.tiles:
            del known["fallen"]
        offered = [{"name": name, "label": it.label, "unit": it.unit} for name, it in known.items()]
        if has_goal:
            offered.insert(1, _CLOSEST)
        if measure not in (it["name"] for it in offered):
            measure = next(name for name in (*SURVEYED, "steps") if name in known)
        sweep = Sweep(draft.design, axes, measures=[] if measure in _IN_EVERY_CELL else [measure])
        self.cancel_map()
        self._sweep, self._mapped, self._cells = sweep, draft, ()
        about = {
            "axes": [{"path": axis.path, "values": axis.values} for axis in sweep.axes],
            "measures": offered,
            "measure": measure,
            "measured": [*_IN_EVERY_CELL, *sweep.measures],
        }
        self.tell("map", about | {"size": sweep.size, "design": drawing(sweep.design)})

        def work(numbers: range) -> list[tuple[Cell, dict[str, object]]]:
            return [(cell, _shown(sweep, cell)) for cell in paced(sweep.cells_in(numbers))]

        def show(batch: list[tuple[Cell, dict[str, object]]]) -> None:
            self._cells += tuple(cell for cell, _ in batch)
            self.tell("cells", Rows([shown for _, shown in batch]))

        await in_batches(self._mapping, sweep.size, work, show)

    @request
    def cancel_map(self) -> None:
        self._mapping = self._mapping.renewed()

    @request
    async def preview(self, number: int) -> object:
        """A cell's design and trail, or why it is not allowed."""
        sweep = self._map_with(number)

        def traced() -> object:
            design = sweep.design_at(number)
            run = simulate(design, rate=_TRAIL_RATE)
            path = trail(run, followed(run), _TRAIL_POINTS)
            return {"things": drawing(design)["things"], "trail": path, "poses": poses(run)}

        try:
            return await self.visitor.errands.do(traced)
        except Refusal as refusal:
            return {"problem": str(refusal)}

    @request
    def load(self, number: int) -> None:
        sweep = self._map_with(number)
        assert self._mapped is not None
        design, present = sweep.design_at(number), self._bench.history.present
        if _differ_only_in(present.design, design, sweep.values_at(number)):
            self._bench.change(design)
        else:  # Work done since the map was made stays a piece of work of its own.
            self._bench.open(design, self._mapped.starter)

    @request
    async def csv(self, semicolons: bool) -> dict[str, object]:
        sweep = self._map_with(0)
        content = await self.visitor.errands.do(to_csv, sweep_table(sweep, self._cells), semicolons=semicolons)
        return {"name": file_name(f"{sweep.design.name} what if", ".csv"), "content": content}

    @request
    async def test_table(self, amount: str) -> None:
        self._check_allowed()
        design, distance = self._bench.design, checked_amount(parse_number(amount))
        self.cancel_test()
        self._tested, testing = design, self._testing
        test = await testing.do(TableTest, design, distance)
        about = {"aim": test.aim, "works": test.succeeds(test.original), "amount": test.amount}
        self.tell("test", about | {"design": drawing(design)})
        copies: list[Copy] = []

        def show(batch: list[Copy]) -> None:
            copies.extend(batch)
            found = verdict(copies)
            breaks = [_break(test, at) | {"count": count} for at, count in found.breaks.items()]
            self.tell("copies", vars(found) | {"breaks": breaks, "batch": batch})

        await in_batches(testing, COPIES, test.copies_in, show)

    @request
    def cancel_test(self) -> None:
        self._tested, self._testing = None, self._testing.renewed()

    def _check_allowed(self) -> None:
        if not self.allowed:
            raise Refusal("Your teacher has switched this off for now. Predict first!")

    def _map_with(self, number: int) -> Sweep:
        self._check_allowed()
        if self._sweep is None or not 0 <= number < len(self._cells):
            raise Refusal("That part of the map has not been made. Press Make map.")
        return self._sweep


def _shown(sweep: Sweep, cell: Cell) -> dict[str, object]:
    shown = {name: getattr(cell, name) for name in ("outcome", *_IN_EVERY_CELL)} | dict(cell.measures)
    if cell.outcome == "timeout" and cell.goal_time is None and cell.closest is not None:
        # Late, or a miss while a motor turns on? Only the run's samples tell.
        shown["outcome"] = outcome_of(simulate(sweep.design_at(cell.number)))
    return shown


def _break(test: TableTest, at: Break) -> dict[str, object]:
    """What did not happen, and its place on the board if it has one."""
    if not isinstance(at, int):
        return {"text": ENDINGS[at] if at else "Nothing: they fail as the original does"}
    stage, run = test.stages[at], test.original
    text = happening(run, stage.what) if isinstance(stage.what, Event) else setting_off(run, stage.what)
    return {"text": text, "place": test.place_of(stage)}


def _axis(typed: Mapping[str, object]) -> Axis:
    low, high, count = (parse_number(str(typed.get(name, ""))) for name in ("low", "high", "count"))
    if low >= high:
        raise Refusal(f"From ({low:g}) must be less than To ({high:g}).")
    if not count.is_integer() or not 2 <= count <= MOST_CELLS:
        raise Refusal(f"Steps is {count:g}; it must be a whole number from 2 to {MOST_CELLS}.")
    return Axis(str(typed.get("path")), low, high, int(count))


def _differ_only_in(one: Design, other: Design, paths: Iterable[str]) -> bool:
    try:
        values = {path: getattr(other.locate(path)[0], path.rpartition(".")[2]) for path in paths}
        return one.with_values(values).replace(name=other.name) == other
    except Refusal:
        return False
