"""What a `design-picture` shows of a step. Hidden values are not in it."""

from dashboard.builder.workbench.playback import drawing
from learning.lessons import hiding, locks
from learning.lessons.lesson import LessonStep
from model.language.reader import Reader


def picture_of(step: LessonStep) -> dict[str, object]:
    return {"things": drawing(hiding.masked(step.design, step))["things"], "frame": step.frame}


def locked_ids(step: LessonStep) -> list[str]:
    return [it.id for it in step.design.things if step.may_change is not None and not locks.free_fields(step, it)]


def named_picture_of(step: LessonStep, reader: Reader) -> dict[str, object]:
    locked = locked_ids(step)
    names = [{"id": it.id, "name": reader.say(it.label), "locked": it.id in locked} for it in step.design.things]
    return picture_of(step) | {"names": names}
