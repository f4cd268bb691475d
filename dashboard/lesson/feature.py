import asyncio

from dashboard.shell.feature import Feature, request
from dashboard.workbench.feature import Workbench
from learning.experiments import EXPERIMENTS, FREE_PROMPT
from learning.guidance import guide
from learning.trace import LONGEST_PREDICTION


class Lesson(Feature):
    folder = "lesson"

    @classmethod
    def template_values(cls) -> dict[str, object]:
        shown = ("question", "change", "prompt", "evidence", "challenge")
        return {
            "experiments": {name: {key: getattr(it, key) for key in shown} for name, it in EXPERIMENTS.items()},
            "free_prompt": FREE_PROMPT,
            "longest_prediction": LONGEST_PREDICTION,
        }

    @request
    async def guidance(self) -> dict[str, object] | None:
        """All that may be said of the workbench's run. The page holds each part back until its time."""
        workbench = self.visitor.feature(Workbench)
        run, experiment = workbench.run, EXPERIMENTS.get(workbench.history.present.starter or "")
        if run is None:
            return None
        return await asyncio.to_thread(
            lambda: vars(guide(run)) | {"challengeMet": experiment is not None and experiment.met_by(run)}
        )
