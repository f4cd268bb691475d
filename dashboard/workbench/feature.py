from dataclasses import replace

import param

import presets
from dashboard.board import figures
from dashboard.board.kinds import kinds
from dashboard.shell.feature import Feature, request
from dashboard.shell.visitor import Visitor
from dashboard.workbench.crowding import crowding
from dashboard.workbench.history import Draft, History
from dashboard.workbench.playback import drawing, playback
from learning.exports.evidence import evidence_zip
from learning.exports.filenames import file_name
from learning.traces.trace import Trace
from model import board, buildfile, edits
from model.design import DEFAULT_SECONDS, LONGEST_SECONDS, Design
from model.errors import Refusal
from model.run import DEFAULT_RATE, STEPS_PER_SECOND, Run
from model.simulate import simulate, starting

_MOST_FULL_RATE_SECONDS = 1500
"""Parts × seconds up to which every step is sampled for the page. Larger runs have the rate of the evidence."""


class Workbench(Feature):
    """A visitor's design, its undo history and its run. Every change of design reaches the page as a scene."""

    folder = "workbench"

    history = param.ClassSelector(class_=History, default=History(Draft(Design())), instantiate=False)
    run = param.ClassSelector(class_=Run, default=None, doc="The design's latest run, at 60 samples a second.")

    def __init__(self, visitor: Visitor) -> None:
        super().__init__(visitor)
        self.errands = visitor.errands.group()
        """Slow work on the present run. An edit, another run or `stop` gives it up."""

    @classmethod
    def template_values(cls) -> dict[str, object]:
        return {
            "board": {"WIDTH": board.WIDTH, "HEIGHT": board.HEIGHT, "FLOOR": board.FLOOR, "RATE": DEFAULT_RATE},
            "kinds": kinds(),
            "time_limits": (10, DEFAULT_SECONDS, 60, LONGEST_SECONDS),
        }

    @property
    def design(self) -> Design:
        return self.history.present.design

    def open(self, design: Design, starter: str | None = None) -> None:
        """Put another design on the workbench, as a step that can be undone."""
        self.history = self.history.then(_draft(design, starter))

    def resume(self, design: Design, starter: str | None, lineage: str | None = None) -> None:
        """Begin with a design, and with nothing to undo."""
        draft = _draft(design, starter)
        self.history = History(replace(draft, lineage=lineage or draft.lineage))

    def change(self, design: Design, *, same_step: bool = False) -> None:
        """Edit the design. With `same_step` the edit joins the last one's undo step."""
        starting(design)
        draft = replace(self.history.present, design=design)
        self.history = self.history.amended(draft) if same_step else self.history.then(draft)

    def _last_run(self) -> Run:
        if self.run is None:
            raise Refusal("Press Run first: there are no numbers yet.")
        return self.run

    @param.depends("history", watch=True)
    def _show(self) -> None:
        self.stop()
        self.run = None
        present = self.history.present
        scene = {
            "build": buildfile.dumps(present.design, indent=None),
            "starter": present.starter,
            "lineage": present.lineage,
            "rows": [row._asdict() for row in edits.rows(present.design)],
            "captions": [(thing.id, thing.caption) for thing in present.design.things],
            "tiles": [tile.id for tile in present.design.tiles],
            "crowding": crowding(present.design),
            "canUndo": bool(self.history.past),
            "canRedo": bool(self.history.future),
        }
        self.tell("scene", drawing(present.design) | scene)

    @request
    def undo(self) -> None:
        if self.history.past:
            self.history = self.history.undone()

    @request
    def redo(self) -> None:
        if self.history.future:
            self.history = self.history.redone()

    @request
    def set_ending(self, seconds: float | None = None, through_goal: bool | None = None) -> None:
        self.change(self.design.with_ending(seconds, through_goal))

    @request
    async def start(self) -> object:
        """Simulate the design. The answer is None if it was changed, or run again, meanwhile."""
        self.stop()
        self.run = None  # or two of the largest runs would be held at once
        design = self.design
        rate = STEPS_PER_SECOND if len(design.parts) * design.seconds <= _MOST_FULL_RATE_SECONDS else DEFAULT_RATE

        def compute() -> tuple[Run, object]:
            run = simulate(design, rate=rate)
            return run if rate == DEFAULT_RATE else run.thinned(DEFAULT_RATE), playback(run)

        self.run, played = await self.errands.do(compute)
        return played

    @request
    def stop(self) -> None:
        self.errands = self.errands.renewed()

    @request
    async def csv(self, semicolons: bool, prediction: str = "", energy: bool = False) -> dict[str, object]:
        """An edit does not give this up: the file is of the run that was asked for."""
        starter, run = self.history.present.starter or "", self._last_run()
        if energy:
            run = await self.visitor.errands.do(simulate, run.design, energy=True)
        trace = Trace(run, run.design.name, prediction, starter)
        content = await self.visitor.errands.do(evidence_zip, [trace], semicolons=semicolons)
        return {"name": file_name(trace.label, ".zip"), "content": content}

    @request
    def figures(self) -> dict[str, object]:
        return {"board": figures.board(), "chart": figures.chart()}


def _draft(design: Design, starter: str | None) -> Draft:
    starting(design)
    return Draft(design, starter if starter in presets.NAMES else None)
