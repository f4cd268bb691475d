"""Words for the report and the terminal: what the model leaves out, and a run's chain in brief."""

from learning.words import wording
from model.runs.chain import count_steps, furthest, has_chain, steps_of
from model.runs.run import Run

MODEL_LIMITS = (
    "This is a flat teaching model. The 3D view shows the same flat motion.",
    "There is no air. Only springs give way: nothing else bends, dents or breaks.",
    "Bounce and friction are settings, not real materials.",
    "The same design always gives the same run. A real machine varies from try to try.",
)
SCALE = "One pixel (px) stands for 1 cm and an ordinary ball for 1 kg, so Earth's gravity is 981 px/s²."
OLDER_MODEL = "In runs of model version 1 the ball never spun, and of the parts only tiles could touch each other."


def chain_summary(run: Run) -> str:
    if not has_chain(run):
        return "This run is from an older model, which did not record what set off what."
    steps = count_steps(steps_of(run))
    return f"The chain has {wording.counted(steps, 'step')}." if steps else "The chain has no steps."


def chain_rows(run: Run) -> list[tuple[str, str, str]]:
    """The longest path: each step's number, its time, and what set off what."""
    end, rows = furthest(steps_of(run)), []
    for step in end.path() if end else ():
        if step.link:
            text = wording.setting_off(run, step.link)
            row = f" (a row of {len(step.parts)} tiles)" if step.within else ""
            rows.append((str(step.depth), wording.seconds(step.link.t), text + row))
    return rows
