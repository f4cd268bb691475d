"""The buttons of a motor: a wheel's, which has only a speed, or one that also has a torque."""

from collections.abc import Sequence
from typing import NamedTuple

from dashboard.builder.editor.rows import FormRow
from dashboard.builder.workbench.history import History, design_data
from model.designs.design import Design
from model.designs.follow_ups import usable_torque
from model.parts import Part

_USUAL_SPEED = 5.0


class MotorButtons(NamedTuple):
    thing: Part
    free: tuple[str, ...]
    """Of its speed and its torque, those that may be set."""

    @property
    def is_on(self) -> bool:
        return all(getattr(self.thing, name) for name in self.free)

    @property
    def reversed(self) -> dict[str, float]:
        return {"speed": -self.thing.values()["speed"]}

    def switched(self, design: Design, history: History) -> dict[str, float]:
        """On with the values that it last had. Off, it has no torque, and so it turns freely."""
        if self.is_on:
            return {self.free[-1]: 0}
        lacking = (name for name in self.free if not getattr(self.thing, name))
        return {name: self._earlier(history, name) or self._usual(design, name) for name in lacking}

    def _usual(self, design: Design, name: str) -> float:
        return _USUAL_SPEED if name == "speed" else usable_torque(design, self.thing)

    def _earlier(self, history: History, name: str) -> float:
        parts = (part for step in reversed(history.past) for part in design_data(step)["parts"])
        own = (part for part in parts if (part["id"], part["type"]) == (self.thing.id, self.thing.kind))
        return float(next(filter(None, (part[name] for part in own)), 0))


def motor_fields(thing: Part) -> tuple[str, ...]:
    return ("speed", "torque") if "torque" in thing.fields() else ("speed",) if thing.drive() else ()


def buttons_of(thing: Part, rows: Sequence[FormRow]) -> MotorButtons | None:
    """None without a motor whose speed may be set."""
    paths = {row.path for row in rows if not row.locked}
    free = tuple(name for name in motor_fields(thing) if f"{thing.id}.{name}" in paths)
    return MotorButtons(thing, free) if "speed" in free else None
