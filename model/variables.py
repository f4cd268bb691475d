"""What a pupil can vary in a design: each number of a field, and a few that stand for two fields at once."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, cast

from model import edits
from model.board import RAMP_THICKNESS
from model.design import Design
from model.errors import Refusal
from model.fields import Declared, Quantity
from model.parts import Ball, Part, Pulley, Ramp
from model.pieces import Point, offset

RELEASE_HEIGHT, MASS_DIFFERENCE = "release_height", "mass_difference"
_SITS = 0.5
"""px from touching a ramp, within which a ball sits on it."""
_CLEAR = 1e-4
"""px. A ball is put this far off the ramp, so that rounding never puts it inside."""


class Variable(NamedTuple):
    target: str
    """The part's id, or empty for the design's own."""
    field: str
    label: str
    """Without its part's name."""
    unit: str
    value: float
    sets: tuple[str, ...]
    """The fields that go with it."""
    set_in: Callable[[Design, float], edits.Edit]
    doc: str = ""
    """Only where it is not a declared field."""

    @property
    def name(self) -> str:
        return f"{self.target}.{self.field}" if self.target else self.field

    @property
    def paths(self) -> list[str]:
        """Of the fields that it sets."""
        return [f"{self.target}.{name}" if self.target else name for name in self.sets]

    def title(self, design: Design) -> str:
        label = self.label.lower() if self.label[1:] else self.label
        return f"{design.label_of(self.target)} {label}" if self.target else self.label


def variables_of(design: Design) -> dict[str, Variable]:
    own = (it for it in _declared(design, "") if it.field == "gravity")
    of_things = (it for thing in design.things for it in _of_thing(design, thing))
    return {variable.name: variable for variable in (*of_things, *own)}


def find_variable(design: Design, name: str) -> Variable | None:
    target = name.rpartition(".")[0]
    thing = next((it for it in design.things if it.id == target), None)
    found = _of_thing(design, thing) if thing else _declared(design, "")
    return next((variable for variable in found if variable.name == name), None)


def derived(design: Design, thing: Part) -> Iterator[Variable]:
    if isinstance(thing, Ball) and (ramp := ramp_under(design, thing)):
        height = round(_along(ramp, thing)[0] * _rise(ramp), 3) + 0.0
        doc = f"Above the low end of {ramp.label}, which it sits on."
        slide = partial(_released_from, thing.id, ramp)
        yield Variable(thing.id, RELEASE_HEIGHT, "Release height", "px", height, ("x", "y"), slide, doc)
    if isinstance(thing, Pulley):
        difference, masses = round(thing.right_mass - thing.left_mass, 9), ("left_mass", "right_mass")
        doc, share = "Right minus left. Their total stays the same.", partial(_shared_out, thing.id)
        yield Variable(thing.id, MASS_DIFFERENCE, "Mass difference", "balls", difference, masses, share, doc)


def ramp_under(design: Design, ball: Ball) -> Ramp | None:
    """The slope that it sits on."""
    for ramp in design.parts_of(Ramp):
        if 0 < abs(ramp.angle) < 90:
            along, above = _along(ramp, ball)
            if -_SITS <= along <= ramp.length + _SITS and abs(above - _seat(ball)) <= _SITS:
                return ramp
    return None


def _of_thing(design: Design, thing: Part) -> Iterator[Variable]:
    yield from derived(design, thing)
    yield from sorted(_declared(thing, thing.id), key=lambda it: it.field in ("x", "y"))


def _declared(owner: Declared, target: str) -> Iterator[Variable]:
    def set_in(path: str, design: Design, value: float) -> edits.Edit:
        field = design.locate(path)[1]
        if field.checked(value) is None:
            raise Refusal(f"{field.label} must be {field.allowed}.")
        return edits.set_exactly(design, target or None, {path: value})

    for name, field in owner.fields().items():
        if isinstance(field, Quantity):
            change = partial(set_in, f"{target}.{name}" if target else name)
            yield Variable(target, name, str(field.label), field.unit, getattr(owner, name), (name,), change)


def _rise(ramp: Ramp) -> float:
    return abs(math.sin(math.radians(ramp.angle)))


def _seat(ball: Ball) -> float:
    return ball.radius + RAMP_THICKNESS / 2


def _along(ramp: Ramp, ball: Ball) -> Point:
    """How far its centre is up the ramp from the low end, and above the ramp's centre line."""
    right, down = offset((0, 0), -ramp.angle, ball.x - ramp.x, ball.y - ramp.y)
    return ramp.length / 2 - right * math.copysign(1, ramp.angle), -down


def _released_from(target: str, ramp: Ramp, design: Design, height: float) -> edits.Edit:
    ball, highest = cast(Ball, design.find(target)), ramp.length * _rise(ramp)
    if not 0 <= height <= highest + 1e-6:
        most = math.floor(highest * 10 + 1e-5) / 10
        raise Refusal(f"On {ramp.label}, the release height must be from 0 to {most:g} px.")
    right = (ramp.length / 2 - height / _rise(ramp)) * math.copysign(1, ramp.angle)
    x, y = offset((ramp.x, ramp.y), ramp.angle, right, -_seat(ball) - _CLEAR)
    try:
        return edits.Edit(design.with_things(ball.replace(x=round(x, 5), y=round(y, 5))), (ball.id,))
    except Refusal:
        raise Refusal(f"At that height, {ball.label} would be off the board.") from None


def _shared_out(target: str, design: Design, difference: float) -> edits.Edit:
    pulley = cast(Pulley, design.find(target))
    total, field = pulley.left_mass + pulley.right_mass, Pulley.fields()["left_mass"]
    assert isinstance(field, Quantity)
    most = round(min(total - 2 * field.span[0], 2 * field.span[1] - total), 9)
    if not abs(difference) <= most:
        raise Refusal(f"With {total:g} balls in all, the difference must be from {-most:g} to {most:g} balls.")
    if difference == round(pulley.right_mass - pulley.left_mass, 9):
        return edits.Edit(design, (pulley.id,))
    left, right = (round((total + side * difference) / 2, 9) for side in (-1, 1))
    return edits.Edit(design.with_things(pulley.replace(left_mass=left, right_mass=right)), (pulley.id,))
