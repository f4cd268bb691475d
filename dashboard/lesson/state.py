"""The question that is being asked, and what may be said of the run."""

from dataclasses import replace

import param

import presets
from dashboard.lesson.chain import diagram
from dashboard.units.state import Scale
from dashboard.visit.errands import Errands
from dashboard.visit.state import State, uses
from dashboard.workbench.packing import pack
from dashboard.workbench.state import Workbench
from learning.comparing.changes import changes
from learning.guidance import guide
from learning.starters.experiments import EXPERIMENTS, FREE_PROMPT, Experiment
from model.measures import measures_of
from model.pausing import paced
from model.run import Run
from model.units import PIXELS, Units

FREE_QUESTION = "What will your machine do?"


class Lesson(State):
    bench = uses(Workbench)
    set_question = param.String(doc="A teacher's, which is asked in place of the starter's.")

    @property
    def experiment(self) -> Experiment | None:
        return None if self.set_question else EXPERIMENTS.get(self.bench.starter or "")

    @property
    def question(self) -> str:
        return self.experiment.question if self.experiment else self.set_question or FREE_QUESTION

    @property
    def prompt(self) -> str:
        return self.experiment.prompt if self.experiment else FREE_PROMPT


class Story(State):
    bench = uses(Workbench)
    scale = uses(Scale)

    packed = param.Bytes(b"", doc="The `Story` of types.d.ts, for the workbench's run.")

    @param.depends("bench.playback", "scale.units", watch=True, on_init=True)
    def _follow(self) -> None:
        self.packed = b""
        if (run := self.bench.run) and self.bench.attempt:
            self.visit.start(self._tell(self.bench.errands, run, self.bench.starter or "", self.bench.attempt.id))

    async def _tell(self, errands: Errands, run: Run, starter: str, attempt: str) -> None:
        units = self.scale.units
        packed = await errands.do(lambda: pack(story_of(run, starter, units) | {"attempt": attempt}))
        if units == self.scale.units:
            self.packed = packed


def story_of(run: Run, starter: str, units: Units = PIXELS) -> dict[str, object]:
    told = {name: [replace(it, text=units.restated(it.text)) for it in said] for name, said in vars(guide(run)).items()}
    timed = {name: it for name, it in measures_of(run.design).items() if name.endswith(".period")}
    periods = [(name.rpartition(".")[0], measure.read(run)) for name, measure in paced(timed.items())]
    return {**told, **_challenge(run, starter, units), "chain": diagram(run), "periods": periods}


def _challenge(run: Run, starter: str, units: Units) -> dict[str, object]:
    """A starter that is as it came is no attempt at its challenge, so it is not told why it fails."""
    if starter not in EXPERIMENTS:
        return {}
    unmet = EXPERIMENTS[starter].task.unmet(run)
    is_attempt = bool(changes(presets.load(starter), run.design))
    return {"challengeMet": unmet is None, "challengeUnmet": units.restated(unmet) if unmet and is_attempt else None}
