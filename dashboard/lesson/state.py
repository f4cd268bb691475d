"""The question that is being asked, and what may be said of the run."""

from dataclasses import replace

import param

from dashboard.lesson.chain import diagram
from dashboard.shelf.state import Place, Progress
from dashboard.units.state import Scale
from dashboard.visit.errands import Errands
from dashboard.visit.state import State, uses
from dashboard.workbench.packing import pack
from dashboard.workbench.state import Workbench
from learning.guidance import guide
from learning.lessons import hiding, judging
from learning.lessons.lesson import Step
from model.measures import measures_of
from model.pausing import paced
from model.run import Run
from model.units import PIXELS, Units

FREE_QUESTION = "What will your machine do?"
FREE_PROMPT = "What do you think will happen?"
_NO_HINTS = {"t": 0, "topic": "", "text": "A value is hidden here, so there are no hints. Measure!", "tone": "waiting"}


class Asking(State):
    bench = uses(Workbench)
    set_question = param.String(doc="A teacher's, which is asked in place of a starter's.")

    @property
    def place(self) -> Place | None:
        place = self.bench.place
        return None if place and place.is_starter and self.set_question else place

    @property
    def question(self) -> str:
        if place := self.place:
            return place.step.title or place.lesson.title
        return self.set_question or FREE_QUESTION

    @property
    def prompt(self) -> str:
        return (self.place and self.place.step.prompt) or FREE_PROMPT


class Story(State):
    bench = uses(Workbench)
    scale = uses(Scale)
    progress = uses(Progress)

    packed = param.Bytes(b"", doc="The `Story` of types.d.ts, for the workbench's run.")

    @param.depends("bench.playback", "bench.place", "scale.units", watch=True, on_init=True)
    def _follow(self) -> None:
        self.packed = b""
        if (run := self.bench.run) and self.bench.attempt:
            self.visit.start(self._tell(self.bench.errands, run, self.bench.place, self.bench.attempt.id))

    async def _tell(self, errands: Errands, run: Run, place: Place | None, attempt: str) -> None:
        units = self.scale.units

        def told() -> tuple[bytes, object]:
            story = story_of(run, place.step if place else None, units)
            return pack(story | {"attempt": attempt}), story.get("challengeMet")

        packed, is_met = await errands.do(told)
        if place and is_met:
            self.progress.put(place, replace(self.progress.of(place), met=True))
        if (units, place) == (self.scale.units, self.bench.place):
            self.packed = packed


def story_of(run: Run, step: Step | None = None, units: Units = PIXELS) -> dict[str, object]:
    """Guidance reasons from the design's values, so with a hidden one it would be wrong or would give it away."""
    told: dict[str, object] = {"sentences": [_NO_HINTS], "marks": []}
    if not (step and step.hidden):
        told = {
            name: [replace(it, text=units.restated(it.text)) for it in said] for name, said in vars(guide(run)).items()
        }
    timed = {name: it for name, it in measures_of(run.design).items() if name.endswith(".period")}
    periods = [(name.rpartition(".")[0], measure.read(run)) for name, measure in paced(timed.items())]
    return {
        **told,
        **(_challenge(run, step, units) if step and step.rules else {}),
        "chain": diagram(run),
        "periods": periods,
    }


def _challenge(run: Run, step: Step, units: Units) -> dict[str, object]:
    verdicts = judging.verdicts(step, run.design, run)
    start = hiding.masked(step.design, step)
    return {
        "challengeMet": all(it.holds for it in verdicts),
        "verdicts": [(it.holds, units.restated(it.reason)) for it in verdicts],
        "isAttempt": (start.things, start.gravity) != (run.design.things, run.design.gravity),
    }
