"""The starting design as the board draws it."""

from dashboard.workbench.crowding import crowding
from dashboard.workbench.history import History, machine_of, setup_of
from dashboard.workbench.playback import drawing
from model import edits
from model.design import Design


def scene_of(design: Design, history: History) -> dict[str, object]:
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
        "crowding": crowding(design),
        "canUndo": bool(history.past),
        "canRedo": bool(history.future),
    }
