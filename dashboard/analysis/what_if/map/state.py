"""The what-if map, and the cell of it that is pointed at."""

from dataclasses import astuple
from typing import Any, NamedTuple

import numpy as np
import param

from dashboard.analysis.what_if.many_runs import ManyRuns
from dashboard.analysis.what_if.map.form import MapForm
from dashboard.analysis.what_if.map.survey import Result, Survey
from dashboard.builder.workbench.history import design_data
from dashboard.builder.workbench.playback import drawing, poses
from dashboard.params import held
from dashboard.session.batches import in_batches
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from learning.lessons.reference import StepReference
from model.designs import buildfile
from model.errors import Refusal
from model.language.messages import Message
from model.runs.trails import followed, trail
from model.simulate import simulate
from model.what_if.sweep import Sweep, SweepAxis

_TRAIL_RATE = 30
_TRAIL_POINTS = 900
_NOT_MADE = Message("That part of the map has not been made. Press Make map.")


class WhatIfMap(ManyRuns):
    form = uses(MapForm)

    survey: Survey | None = held()
    results: tuple[Result, ...] = held((), doc="Of its first cells. They come a few at a time.")
    measure = param.String(doc="What the cells are coloured by.")

    def make(self) -> None:
        """In the background, and in place of any earlier one."""
        self.form.catch_up()
        self._fill(Survey(self.bench.design, self.bench.reference, self.form.axes(), self.form.measure))

    def show(self, measure: str) -> None:
        """The map is made again if its cells do not have this measure."""
        survey = self.made()
        if measure not in survey.measures:
            raise Refusal("That is no longer one of the choices.")
        self.form.measure = measure
        if survey.has(measure):
            self.param.update(measure=measure, order=self.order | {"measure": measure})
        else:
            self._fill(Survey(survey.sweep.design, survey.at, survey.sweep.axes, measure))

    def made(self) -> Survey:
        self.permission.check()
        if self.survey is None:
            raise Refusal(_NOT_MADE)
        return self.survey

    def result(self, number: int) -> Result:
        self.made()
        if not 0 <= number < len(self.results):
            raise Refusal(_NOT_MADE)
        return self.results[number]

    def design_name(self) -> str:
        """The latest that the mapped work has had."""
        board = self.session.locker.notebooks.boards.get(self.made().at)
        return str(design_data(board.steps[board.position])["name"]) if board else self.made().sweep.design.name

    def load(self, number: int) -> None:
        """Put a cell on the board as one undo step, under the name that the design has now."""
        survey, bench = self.made(), self.bench
        said = Message("On the board: {values}", values=survey.values_text(self.result(number).cell))
        design = survey.sweep.design_at(number)
        if survey.at != bench.reference or survey.place_of(bench.design) is None:
            bench.put_back(design.replace(name=self.design_name()), survey.at, said=said)
        elif (design := design.adorned_as(bench.design).replace(name=bench.design.name)) != bench.design:
            bench.change(design)
            bench.offer_undo(said)

    def is_outdated(self) -> bool:
        """Not if the design has only moved within it, as it does when a cell is pressed."""
        return self.made().place_of(self.bench.design) is None

    def _fill(self, survey: Survey, count: int | None = None) -> None:
        cells = survey.sweep.size if count is None else count
        order: dict[str, Any] = {
            "build": buildfile.dumps(survey.sweep.design, indent=None),
            "at": survey.at,
            "measure": survey.measure,
        }
        order["axes"] = [astuple(axis) for axis in survey.sweep.axes]
        self._begin(lambda jobs: in_batches(jobs, cells, survey.results_in, self._add), **order, count=cells)
        self.param.update(survey=survey, measure=survey.measure)

    def _resume(self, **order: Any) -> None:
        at, axes = StepReference(*order["at"]), [SweepAxis(*axis) for axis in order["axes"]]
        self._fill(Survey(buildfile.reopened(order["build"]), at, axes, order["measure"]), order["count"])

    def _done(self) -> int:
        return len(self.results)

    def _add(self, batch: list[Result]) -> None:
        self.results += tuple(batch)

    def _forget(self) -> None:
        self.param.update(survey=None, results=())


class Preview(NamedTuple):
    values: str
    result: str
    picture: dict[str, Any]


class PointedCell(State):
    map = uses(WhatIfMap)

    preview: Preview | None = held(doc="Until a cell is pointed at, the mapped design.")

    def __init__(self, session: Session) -> None:
        self._jobs = session.jobs.group()
        super().__init__(session)

    async def point(self, number: int) -> None:
        """An earlier one that is still being worked out is given up."""
        survey, result = self.map.made(), self.map.result(number)
        self._jobs = self._jobs.renewed()
        picture = {"things": []} if result.cell.problem else await self._jobs.do(_picture, survey.sweep, number)
        self.preview = Preview(survey.values_text(result.cell), survey.result_text(result), picture)

    @param.depends("map.survey", watch=True, on_init=True)
    def _start_again(self) -> None:
        self._jobs, survey = self._jobs.renewed(), self.map.survey
        hint = Message("Point at the map to see a run. Press to put it on the board.")
        self.preview = Preview("", hint, {"things": drawing(survey.sweep.design)["things"]}) if survey else None


def _picture(sweep: Sweep, number: int) -> dict[str, Any]:
    run = simulate(sweep.design_at(number), rate=_TRAIL_RATE)
    points = trail(run, followed(run), _TRAIL_POINTS).astype(np.float64).round(1)
    return {"things": drawing(run.design)["things"], "poses": poses(run), "trail": points.ravel().tolist()}
