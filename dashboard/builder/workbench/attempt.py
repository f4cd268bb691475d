"""A press of Run, and working its run out for the page."""

from dataclasses import dataclass, replace
from functools import cached_property

from dashboard.builder.workbench.history import machine_of
from dashboard.builder.workbench.packing import pack_run
from dashboard.builder.workbench.playback import playback
from dashboard.session.notebooks import LessonPlace
from dashboard.storage.notebooks import SavedAttempt, UndoStep
from learning.lessons import hiding, lesson
from learning.lessons.reference import StepReference
from model.designs import buildfile
from model.designs.design import Design
from model.language.reader import Reader
from model.runs.run import DEFAULT_RATE, STEPS_PER_SECOND, Run

_MOST_FULL_RATE_SECONDS = 1500
"""Parts × seconds up to which every step is sampled for the page. Larger runs have the rate of the evidence."""


@dataclass(frozen=True)
class Attempt:
    """A press of Run. A design always gives the same run, so this is all that has to be kept of one."""

    id: str
    step: UndoStep
    prediction: str
    ran_at: float
    at: StepReference
    starter: str | None = None
    has_secret: bool = False
    """Whether its step hides a value. Its design alone would then give another run."""

    @classmethod
    def of(cls, saved: SavedAttempt, at: StepReference, place: LessonPlace | None) -> "Attempt":
        about = (place.starter, bool(place.step.hidden)) if place else (None, False)
        return cls(saved.id, UndoStep(saved.id, saved.build), saved.prediction, saved.ran_at, at, *about)

    @cached_property
    def design(self) -> Design:
        return buildfile.reopened(self.step.build)

    @cached_property
    def machine(self) -> str:
        return machine_of(self.step)


def work_out(design: Design, step: lesson.LessonStep | None, attempt_id: str, language: str) -> tuple[Run, bytes]:
    """The lines of the packed log have no amounts in them, so they outlast a change of units."""
    rate = STEPS_PER_SECOND if len(design.parts) * design.seconds <= _MOST_FULL_RATE_SECONDS else DEFAULT_RATE
    run = hiding.run_of(design, step, rate, knocks=True)
    packed = pack_run(playback(run, Reader(language)) | {"id": attempt_id})
    run = replace(run, knocks=None)
    return run if rate == DEFAULT_RATE else run.thinned(DEFAULT_RATE), packed
