"""The starting design as the board draws it."""

from dashboard.workbench.crowding import crowding
from dashboard.workbench.history import History, machine_of, setup_of
from dashboard.workbench.playback import drawing
from learning.lessons import locks
from learning.lessons.lesson import Step
from model import edits
from model.design import Design


def scene_of(
    design: Design, history: History, played: Step | None = None, written: Step | None = None
) -> dict[str, object]:
    """The `Scene` of types.d.ts."""
    step = history.present
    return drawing(design) | {
        "starter": step.starter,
        "lineage": step.lineage,
        "machine": machine_of(step),
        "setup": setup_of(step),
        "rows": [row._asdict() for row in edits.rows(design)],
        "captions": [(thing.id, thing.caption) for thing in design.things],
        "tiles": [tile.id for tile in design.tiles],
        "goals": [goal.id for goal in design.goals],
        "crowding": crowding(design),
        "locks": _locks(design, played, enforced=True) if played and played.has_locks else _locks(design, written),
        "hidden": played.hidden if played else (),
        "canUndo": bool(history.past),
        "canRedo": bool(history.future),
    }


def _locks(design: Design, step: Step | None, *, enforced: bool = False) -> dict[str, object] | None:
    if step is None or step.may_change is None:
        return None
    free = {thing.id: locks.free_fields(step, thing) for thing in step.design.things}
    return {"enforced": enforced, "free": free, "kit": locks.kit_left(step, design)}
