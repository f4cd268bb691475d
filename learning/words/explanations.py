"""Words for the report and the terminal: what the model leaves out, and a run's chain in brief."""

from learning.words import wording
from model.language.messages import Message, Plural
from model.runs.chain import count_steps, furthest, has_chain, steps_of
from model.runs.run import Run

MODEL_LIMITS = (
    Message("This is a flat teaching model. The 3D view shows the same flat motion."),
    Message("There is no air unless it is turned on. Only springs and coils give way: nothing else bends or breaks."),
    Message("Bounce and friction are settings, not real materials."),
    Message("The same design always gives the same run. A real machine varies from try to try."),
)
SCALE = Message("One pixel (px) stands for 1 cm and an ordinary ball for 1 kg, so Earth's gravity is 981 px/s².")
"""For a reader who has chosen pixels."""
OLDER_MODEL = Message(
    "In runs of model version 1 the ball never spun, and of the parts only tiles could touch each other."
)


def chain_summary(run: Run) -> str:
    if not has_chain(run):
        return Message("This run is from an older model, which did not record what set off what.")
    if steps := count_steps(steps_of(run)):
        return Plural("The chain has {count} step.", "The chain has {count} steps.", count=steps)
    return Message("The chain has no steps.")


def chain_rows(run: Run) -> list[tuple[str, str, str]]:
    """The longest path: each step's number, its time, and what set off what."""
    end, rows = furthest(steps_of(run)), []
    for step in end.path() if end else ():
        if step.link:
            text = wording.setting_off(run, step.link)
            if step.within:
                text = Message("{link} (a row of {number} tiles)", link=text, number=len(step.parts))
            rows.append((str(step.depth), wording.seconds(step.link.t), text))
    return rows
