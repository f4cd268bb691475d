"""What a pupil can vary in a design: each number of a field, and a few that are worked out from fields."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from model.designs import carrying, edits
from model.designs.blueprints import place_fields
from model.designs.design import CONDITIONS, Design
from model.errors import Refusal
from model.fields import Declared, Quantity, range_slots
from model.geometry.pieces import Point, offset
from model.language import amounts
from model.language.messages import Message, uncapitalised
from model.parts import Part
from model.parts.part import Slope

DERIVED_LABELS = {
    "release_height": Message("Release height"),
    "mass_difference": Message("Mass difference"),
    "launch_angle": Message("Launch angle"),
    "elevation": Message("Angle above the level"),
}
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
    held: float | str | None = None
    """What one that stands for two fields leaves as it is: the total mass, or the id of the ramp."""

    @property
    def name(self) -> str:
        return f"{self.target}.{self.field}" if self.target else self.field

    @property
    def paths(self) -> list[str]:
        """Of the fields that it sets."""
        return [f"{self.target}.{name}" if self.target else name for name in self.sets]

    def title(self, design: Design) -> str:
        return value_title(design.label_of(self.target), self.label) if self.target else self.label


def value_title(thing: str, label: str) -> str:
    """ "Ramp 2 angle", from the labels of a part and of one of its values. A part called Motor has a "Motor speed"."""
    if label.startswith(f"{thing} "):
        return label
    return Message("{thing} {property}", thing=thing, property=uncapitalised(label))


def variables_of(design: Design) -> dict[str, Variable]:
    own = (it for it in _declared(design, design, "") if it.field in CONDITIONS)
    of_things = (it for thing in design.things for it in _of_thing(design, thing))
    return {variable.name: variable for variable in (*of_things, *own)}


def find_variable(design: Design, name: str) -> Variable | None:
    target = name.rpartition(".")[0]
    thing = next((it for it in design.things if it.id == target), None)
    found = _of_thing(design, thing) if thing else _declared(design, design, "")
    return next((variable for variable in found if variable.name == name), None)


def in_effect(design: Design, path: str) -> float:
    """The number at a path. For one that is unset, the least that it could be set to without changing the run."""
    owner, field = design.locate(path)
    return _in_effect(design, owner, str(field.name))


def _in_effect(design: Design, owner: Declared, name: str) -> float:
    def own(thing: Declared) -> float | None:
        """Things that stick have at least their sliding friction."""
        names = (name, "friction") if name == "static_friction" else (name,)
        return max((it for each in names if (it := getattr(thing, each, None)) is not None), default=None)

    if (value := getattr(owner, name)) is not None or (value := own(owner)) is not None:
        return float(value)
    # Of two things that touch, the lower counts.
    return max((it for thing in design.things if (it := own(thing)) is not None), default=0.0)


def derived(design: Design, thing: Part) -> Iterator[Variable]:
    if seat := seat_of(design, thing):
        height = round(seat.along(thing)[0] * seat.rise, 3) + 0.0
        doc = Message("Above the low end of {thing}, which it sits on.", thing=seat.ramp.label)
        slide = partial(_released_from, thing.id, seat)
        yield Variable(
            thing.id,
            "release_height",
            DERIVED_LABELS["release_height"],
            "px",
            height,
            ("x", "y"),
            slide,
            doc,
            seat.ramp.id,
        )
    if masses := thing.opposed_masses:
        left, right = (getattr(thing, name) for name in masses)
        difference, total = round(right - left, 9), round(left + right, 8)
        doc, share = Message("Right minus left. Their total stays the same."), partial(_shared_out, thing.id)
        yield Variable(
            thing.id,
            "mass_difference",
            DERIVED_LABELS["mass_difference"],
            "balls",
            difference,
            masses,
            share,
            doc,
            total,
        )
    if name := thing.elevation:
        doc, aim = Message("0 is level to the right, and 90 is straight up."), partial(_aimed, thing.id)
        yield Variable(thing.id, name, DERIVED_LABELS[name], "°", _angle_of(thing), ("direction",), aim, doc)


def field_path(design: Design, name: str) -> str:
    """The path of the field for which an angle above the level stands. Any other name is left as it is."""
    return next(
        (f"{it.id}.direction" for it in design.things if it.elevation and name == f"{it.id}.{it.elevation}"), name
    )


class Seat(NamedTuple):
    """The slope that a ball sits on."""

    ramp: Part
    slope: Slope

    @property
    def rise(self) -> float:
        return abs(math.sin(math.radians(self.slope.angle)))

    def along(self, ball: Part) -> Point:
        """How far its centre is up the slope from the low end, and above the slope's centre line."""
        right, down = offset((0, 0), -self.slope.angle, ball.x - self.ramp.x, ball.y - self.ramp.y)
        return self.slope.length / 2 - right * math.copysign(1, self.slope.angle), -down


def seat_of(design: Design, ball: Part) -> Seat | None:
    if (radius := ball.seat()) is None:
        return None
    for ramp in design.parts:
        if (slope := ramp.slope()) and 0 < abs(slope.angle) < 90:
            seat = Seat(ramp, slope)
            along, above = seat.along(ball)
            if -_SITS <= along <= slope.length + _SITS and abs(above - (radius + slope.thickness / 2)) <= _SITS:
                return seat
    return None


def _of_thing(design: Design, thing: Part) -> Iterator[Variable]:
    """An angle above the level comes just before its direction."""
    own = {it.field: it for it in derived(design, thing)}
    angle = own.pop(thing.elevation, None)
    yield from own.values()
    for it in sorted(_declared(design, thing, thing.id), key=lambda it: it.field in place_fields(type(thing))):
        yield from (angle, it) if angle and it.sets == angle.sets else (it,)


def _declared(design: Design, owner: Declared, target: str) -> Iterator[Variable]:
    def set_in(path: str, design: Design, value: float) -> edits.Edit:
        is_left_unset = design.value_at(path) is None and value == in_effect(design, path)
        kept = None if is_left_unset else design.locate(path)[1].checked(value)
        return edits.set_exactly(design, target or None, {path: kept})

    for name, field in owner.fields().items():
        if isinstance(field, Quantity):
            value = _in_effect(design, owner, name)
            change = partial(set_in, f"{target}.{name}" if target else name)
            yield Variable(target, name, str(field.label), field.unit, value, (name,), change)


def _angle_of(thing: Part) -> float:
    """Above -180, and up to 180."""
    return round(180 - (180 + float(thing.values()["direction"])) % 360, 9) + 0.0


def _aimed(target: str, design: Design, angle: float) -> edits.Edit:
    path = f"{target}.direction"
    if angle == _angle_of(design.find(target)):
        return edits.Edit(design, (target,))
    return edits.set_exactly(design, target, {path: design.locate(path)[1].checked(0.0 - angle)})


def _released_from(target: str, seat: Seat, design: Design, height: float) -> edits.Edit:
    ball, ramp, slope = design.find(target), seat.ramp, seat.slope
    highest, clear = slope.length * seat.rise, (ball.seat() or 0) + slope.thickness / 2
    if not 0 <= height <= highest + 1e-6:
        most = math.floor(highest * 10 + 1e-5) / 10
        raise Refusal(
            "On {thing}, the release height must be from 0 to {high}.", thing=ramp.label, high=amounts.exact(most, "px")
        )
    right = (slope.length / 2 - height / seat.rise) * math.copysign(1, slope.angle)
    x, y = offset((ramp.x, ramp.y), slope.angle, right, -clear - _CLEAR)
    try:
        slid = ball.replace(x=round(x, 5), y=round(y, 5))
        return edits.Edit(design.with_things(*carrying.carried(design, slid)), (ball.id,))
    except Refusal:
        raise Refusal("At that height, {thing} would be off the board.", thing=ball.label) from None


def _shared_out(target: str, design: Design, difference: float) -> edits.Edit:
    pulley = design.find(target)
    left, right = (getattr(pulley, name) for name in pulley.opposed_masses)
    total, field = left + right, pulley.fields()[pulley.opposed_masses[0]]
    assert isinstance(field, Quantity)
    most = round(min(total - 2 * field.span[0], 2 * field.span[1] - total), 9)
    if not abs(difference) <= most:
        raise Refusal(
            "With {mass} in all, the difference must be from {low} to {high}.",
            mass=amounts.exact(total, "balls"),
            **range_slots(-most, most, "balls"),
        )
    if difference == round(right - left, 9):
        return edits.Edit(design, (pulley.id,))
    shares = zip(pulley.opposed_masses, (-difference, difference), strict=True)
    masses = {name: round((total + extra) / 2, 9) for name, extra in shares}
    return edits.Edit(design.with_things(pulley.replace(**masses)), (pulley.id,))
