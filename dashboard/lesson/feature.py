import presets
from dashboard.shell.feature import Feature, request
from dashboard.workbench.feature import Workbench
from learning.comparing.changes import changes
from learning.guidance import guide
from learning.starters.experiments import EXPERIMENTS, FREE_PROMPT
from learning.traces.trace import LONGEST_PREDICTION
from model.run import Run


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
        run, starter = workbench.run, workbench.history.present.starter or ""
        if run is None:
            return None
        return await workbench.errands.do(lambda: vars(guide(run)) | _challenge(run, starter))


def _challenge(run: Run, starter: str) -> dict[str, object]:
    """A starter that is as it came is no attempt at its challenge, so it is not told why it fails."""
    if starter not in EXPERIMENTS:
        return {}
    unmet = EXPERIMENTS[starter].task.unmet(run)
    is_attempt = bool(changes(presets.load(starter), run.design))
    return {"challengeMet": unmet is None, "challengeUnmet": unmet if is_attempt else None}
