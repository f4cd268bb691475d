"""The starting design as the board draws it."""

from dashboard.builder.workbench.crowding import crowding
from dashboard.builder.workbench.history import History, machine_of, setup_of
from dashboard.builder.workbench.playback import drawing
from learning.exports.filenames import file_name
from learning.lessons import hiding, locks, screen
from learning.lessons.lesson import LessonStep
from model.designs import edits
from model.designs.design import Design
from model.language.reader import Reader


def scene_of(
    board: str,
    title: str,
    design: Design,
    history: History,
    reader: Reader,
    played: LessonStep | None = None,
    written: LessonStep | None = None,
) -> dict[str, object]:
    """The `Scene` of types.d.ts. It is made for every edit, so its few words are said here, and not searched for."""
    step, withheld = history.present, hiding.withheld(played)
    drawn = drawing(design)
    for entry, thing in zip(drawn["things"], design.things, strict=True):
        entry["label"] = reader.say(thing.label)
    return drawn | {
        "name": reader.say(title),
        "fileStem": file_name(reader.say(title), ""),
        "board": board,
        "machine": machine_of(step),
        "setup": setup_of(step),
        "rows": [row._asdict() for row in edits.rows(design)],
        "captions": [(thing.id, reader.say(withheld.caption(thing))) for thing in design.things],
        "named": [thing.id for thing in design.things if thing.pitch or (thing.given_name and not thing.number)],
        "tiles": [tile.id for tile in design.tiles],
        "goals": [goal.id for goal in design.goals],
        "crowding": reader.throughout(crowding(design)),
        "locks": _locks(design, played, enforced=True) if played and played.has_locks else _locks(design, written),
        "hidden": withheld.paths,
        "withheldUnits": sorted(withheld.on_board),
        "screen": _screen(played, written),
        "canUndo": bool(history.past),
        "canRedo": bool(history.future),
    }


def _locks(design: Design, step: LessonStep | None, *, enforced: bool = False) -> dict[str, object] | None:
    if step is None or step.may_change is None:
        return None
    free = {thing.id: locks.free_fields(step, thing) for thing in step.design.things}
    return {"enforced": enforced, "free": free, "kit": locks.kit_left(step, design)}


def _screen(played: LessonStep | None, written: LessonStep | None) -> dict[str, object]:
    """A writer needs every tool, so only the frame holds for them."""
    step = played or written
    return {
        "away": screen.put_away(played) if played else [],
        "on": list(played.switched_on) if played else [],
        "frame": dict(step.frame) if step and step.frame else None,
        "practical": bool(played and played.table),
    }
