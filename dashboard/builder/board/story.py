"""What may be said of the run: its guidance, its chain and its challenge."""

from dataclasses import replace

import param

from dashboard.builder.chain.diagram import diagram
from dashboard.builder.workbench.packing import pack
from dashboard.builder.workbench.state import Workbench
from dashboard.session.jobs import Jobs
from dashboard.session.notebooks import LessonPlace, Progress
from dashboard.session.state import State, uses
from dashboard.session.units import UnitsSetting
from learning.guidance import guide
from learning.guidance.breaks import Reached, furthest_yet
from learning.lessons import hiding, judging
from learning.lessons.lesson import LessonStep
from learning.lessons.reference import StepReference
from model.designs.design import CONDITIONS
from model.language.messages import Message
from model.language.reader import ENGLISH, Reader
from model.pausing import paced
from model.runs.measures import measure_of
from model.runs.run import Run

_HIDDEN = Message(
    "A value is hidden here, so there are no hints, and no reading gives it away. Measure, and work it out!"
)
_NO_HINTS = {"t": 0, "topic": "", "text": _HIDDEN, "tone": "waiting"}


class Story(State):
    bench = uses(Workbench)
    units_setting = uses(UnitsSetting)
    progress = uses(Progress)

    packed = param.Bytes(b"", doc="The `Story` of types.d.ts, for the workbench's run, in this page's words.")

    _furthest: tuple[StepReference, Reached] | None = None
    """Of the runs on this board since it was opened."""
    _labels: list[str]
    """What it calls the parts."""

    @param.depends("bench.playback", "bench.place", "units_setting.units", watch=True, on_init=True)
    def _follow(self) -> None:
        self.packed, self._labels = b"", self.bench.design.labels if self.bench.attempt else []
        if (run := self.bench.run) and self.bench.attempt:
            self.session.start(self._tell(self.bench.jobs, run, self.bench.place, self.bench.attempt.id))

    @param.depends("bench.history", watch=True)
    def _follow_names(self) -> None:
        if self.bench.attempt and self._labels != self.bench.design.labels:
            self._follow()
            self._want_run()

    @param.depends("bench.place", "units_setting.units", watch=True)
    def _want_run(self) -> None:
        self.bench.recall()

    async def _tell(self, jobs: Jobs, run: Run, place: LessonPlace | None, attempt: str) -> None:
        reader, board = self.session.reader, self.bench.reference
        earlier = self._furthest[1] if self._furthest and self._furthest[0] == board else None

        def told() -> tuple[bytes, object, Reached]:
            story = story_of(run, place.step if place else None, reader, earlier)
            return pack(story | {"attempt": attempt}), story.get("challengeMet"), furthest_yet(run, earlier)

        packed, is_met, furthest = await jobs.do(told)
        self._furthest = board, furthest
        if place and is_met:
            self.progress.put(place, replace(self.progress.of(place), met=True))
        if (reader, place, run.design.labels) == (self.session.reader, self.bench.place, self._labels):
            self.packed = packed


def story_of(
    run: Run, step: LessonStep | None = None, reader: Reader = ENGLISH, earlier: Reached | None = None
) -> dict[str, object]:
    """Guidance reasons from the design's values, so with a hidden one it would be wrong or would give it away."""
    told: dict[str, object] = {"sentences": [_NO_HINTS], "marks": []}
    if not hiding.withheld(step):
        told = {name: list(map(vars, entries)) for name, entries in vars(guide(run, earlier)).items()}
    timed = [thing for thing in run.design.things if "period" in thing.measures]
    periods = [(thing.id, measure_of(thing, "period").read(run)) for thing in paced(timed)]
    told |= _challenge(run, step) if step and step.rules else {}
    return dict(reader.throughout(told | {"chain": diagram(run), "periods": periods}))


def _challenge(run: Run, step: LessonStep) -> dict[str, object]:
    verdicts = judging.verdicts(step, run.design, run)
    start = hiding.masked(step.design, step)
    tried = run.design.adorned_as(start)
    return {
        "challengeMet": all(it.holds for it in verdicts),
        "verdicts": [(it.holds, it.reason) for it in verdicts],
        "isAttempt": any(getattr(start, name) != getattr(tried, name) for name in ("things", *CONDITIONS)),
    }
