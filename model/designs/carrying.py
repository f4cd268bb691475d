"""What goes with a thing that is moved, turned or resized. builder/gestures/carrying.js previews the same."""

import cmath
import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from model.designs.blueprints import AnchorFields, anchor_fields, limits_for
from model.designs.design import Design
from model.designs.joining import assemblies, gearings, groups, hinges
from model.geometry.board import FLOOR, WIDTH
from model.geometry.joints import BACKBOARD
from model.geometry.pieces import Box, Piece, Point
from model.parts import Part

SAME_SPOT = 1e-4
"""px, or degrees: more than the rounding of any number of edits."""

_Changes = dict[str, dict[str, Any]]


class _Carry(NamedTuple):
    """How the spots on a thing move: `old` goes to `new`. The rest are stretched in axes at `angle`, then turned."""

    old: complex
    new: complex
    turn: float = 0.0
    angle: float = 0.0
    stretch: Point = (1.0, 1.0)

    def of(self, spot: complex) -> complex:
        own = (spot - self.old) * cmath.rect(1, -math.radians(self.angle))
        stretched = complex(own.real * self.stretch[0], own.imag * self.stretch[1])
        return self.new + stretched * cmath.rect(1, math.radians(self.angle + self.turn))

    def then(self, rigid: "_Carry") -> "_Carry":
        return self._replace(new=rigid.of(self.new), turn=self.turn + rigid.turn)


_STILL = _Carry(0j, 0j)


def carried(design: Design, *changed: Part, shift: Point = (0.0, 0.0)) -> list[Part]:
    """These things as they are to be, and after them all that must change with them. `shift` moves it all further.

    What is fixed on one stays on the same spot of it, what is pinned or glued to it goes along, and gears stay in mesh.
    Use it as in `design.with_things(*carried(design, block.replace(x=300)))`.
    """
    given = {thing.id: thing for thing in changed}
    changes: _Changes = {name: {} for name in given} | _changes(design, given)
    things = (_changed(given.get(name) or design.find(name), values, shift) for name, values in changes.items())
    return [thing for thing in things if thing.id in given or thing is not design.find(thing.id)]


def with_values(design: Design, values: Mapping[str, object]) -> Design:
    """`Design.with_values`, with all that the changed things carry."""
    by_target = design.by_target(values)
    own = by_target.pop("", {})
    changed = design.with_things(*carried(design, *(design.find(name).replace(**it) for name, it in by_target.items())))
    return changed.replace(**own) if own else changed


def room_for(design: Design, *changed: Part) -> Box:
    """The box round all that `carried` would move, which need not lie on the board."""
    given = {thing.id: thing for thing in changed}
    corners = [corner for thing in changed for corner in thing.extent().corners()]
    for name, values in _changes(design, given).items():
        thing = given.get(name) or design.find(name)
        if fields := anchor_fields(type(thing)):
            corners += [(values[it.x], values[it.y]) for it in fields if it.x in values]
        else:
            unmoved = thing.replace(**values | {"x": thing.x, "y": thing.y})
            corners += [(x + values["x"] - thing.x, y + values["y"] - thing.y) for x, y in unmoved.extent().corners()]
    return Box.around(*corners)


def joined_to(design: Design, ids: Collection[str]) -> set[str]:
    """These, and all that is pinned or glued to them."""
    return {*ids, *(name for group in assemblies(design.things) if set(group) & set(ids) for name in group)}


def only_carried(before: Design, after: Design, part: Part) -> set[str]:
    """The fields of a fixed part that are as its things alone would leave them. A pin in the backboard has none."""
    now, found, fields = after.find(part.id), set[str](), anchor_fields(type(part))
    still = {it.x for it in fields if getattr(part, it.on) == BACKBOARD}
    for on, x, y in fields:
        if x not in still and getattr(now, on) == (holder := getattr(part, on)):
            carry = _between(before.find(holder), after.find(holder))
            spot = carry.of(complex(getattr(part, x), getattr(part, y)))
            wanted = {x: spot.real, y: spot.imag} | _turned(part, carry.turn)
            found |= {name for name, value in wanted.items() if abs(getattr(now, name) - value) <= SAME_SPOT}
    return found


def _changes(design: Design, given: Mapping[str, Part]) -> _Changes:
    """By id, the places and angles that follow from the given things. Each of those that carries has its own."""
    known = {thing.id: thing for thing in design.things}
    now = known | dict(given)
    own = {name: _between(known[name], it) for name, it in given.items() if name in known and not it.anchors()}
    carries: dict[str, _Carry] = {}
    changes: _Changes = {}

    def follow(name: str, rigid: _Carry) -> None:
        carries[name], place = own.get(name, _STILL).then(rigid), rigid.of(_place(now[name]))
        changes[name] = {"x": place.real, "y": place.imag} | _turned(now[name], rigid.turn)

    for name, shift in _kept_in_mesh(design, given):
        follow(name, _Carry(0j, shift))
    for name in own:
        if name not in carries and now[name].pose()[:3] != known[name].pose()[:3]:
            follow(name, _STILL)
    # An anchor that has been given a place of its own goes with nothing.
    held = {name: fields for name, part in known.items() if (fields := _left_alone(part, now[name]))}
    joins, waiting = hinges(known[name] for name in held), list(carries)
    while waiting or (waiting := [name for name in own if name not in carries][:1]):
        if (name := waiting.pop(0)) not in carries:
            follow(name, _STILL)
        for hinge in joins:
            other = hinge.b if name == hinge.a else hinge.a if name == hinge.b else BACKBOARD
            if other != BACKBOARD and other not in carries:
                at = complex(*hinge.at)
                follow(other, _Carry(own.get(other, _STILL).of(at), carries[name].of(at), carries[name].turn))
                waiting.append(other)
    order = {name: place for place, name in enumerate(carries)}
    for name, fields in held.items():
        part = now[name]
        # Where two things share a spot, the one that leads has the last word.
        for on, x, y in sorted(fields, key=lambda it: -order.get(getattr(part, it.on), 0)):
            if carry := carries.get(getattr(part, on)):
                spot = carry.of(complex(getattr(part, x), getattr(part, y)))
                changes.setdefault(name, {}).update({x: spot.real, y: spot.imag} | _turned(part, carry.turn))
    return changes


def _left_alone(old: Part, new: Part) -> list[AnchorFields]:
    fields = anchor_fields(type(old))
    moved = {it.x for it in fields if any(getattr(old, name) != getattr(new, name) for name in it)}
    return [it for it in fields if it.x not in moved]


def _kept_in_mesh(design: Design, given: Mapping[str, Part]) -> Iterator[tuple[str, complex]]:
    """How far the axles move, in each train where a gear only changes its size. The oldest gear stays."""
    gears = {thing.id: thing for thing in design.things if thing.pitch_radius}
    grown = {
        name: it.pitch_radius - gears[name].pitch_radius
        for name, it in given.items()
        if name in gears and it.pitch_radius != gears[name].pitch_radius and _place(it) == _place(gears[name])
    }
    pairs = list(gearings(gears.values())) if grown else []
    for train in groups((pair.a.id, pair.b.id) for pair in pairs):
        shifts = {min(train, key=list(gears).index): 0j} if grown.keys() & train else {}
        for name in (waiting := list(shifts)):
            for a, b, shares_axle in pairs:
                one, other = (a, b) if name == a.id else (b, a)
                if one.id == name and other.id not in shifts:
                    apart, more = _place(other) - _place(one), grown.get(name, 0) + grown.get(other.id, 0)
                    shifts[other.id] = shifts[name] + (0 if shares_axle else more * apart / abs(apart))
                    waiting.append(other.id)
        yield from shifts.items()


def _between(old: Part, new: Part) -> _Carry:
    """A spot keeps its share of the way along and across the thing's first piece."""
    before, after = old.placed()[0], new.placed()[0]
    along, across = (now / was for was, now in zip(_sizes(before), _sizes(after), strict=True))
    turn = after.angle - before.angle
    return _Carry(complex(before.x, before.y), complex(after.x, after.y), turn, before.angle, (along, across))


def _sizes(piece: Piece) -> Iterable[float]:
    """Without a rod's round ends, so that a spot at its end stays there."""
    straight = piece.length - 2 * piece.rounding
    return straight if straight > SAME_SPOT else piece.length, piece.width


def _turned(thing: Part, degrees: float) -> dict[str, float]:
    dial = next((it for it in thing.handles().dials if not it.aims), None) if degrees else None
    if dial is None:
        return {}
    return {dial.field: round(math.remainder(getattr(thing, dial.field) + dial.sign * degrees, 360), 9)}


def _changed(thing: Part, values: Mapping[str, Any], shift: Point) -> Part:
    values = dict(values)
    fields = [(it.x, it.y) for it in anchor_fields(type(thing))] or [("x", "y")]
    for pair in dict.fromkeys(pair for pair in fields if pair[0] in values):
        for name, by, most in zip(pair, shift, (WIDTH, FLOOR), strict=True):
            was, value = getattr(thing, name), values[name] + by
            value = was if abs(value - was) < 1e-10 else round(value, 10)
            values[name] = min(max(value, 0), most) if -SAME_SPOT < value < most + SAME_SPOT else value
    if all(getattr(thing, name) == value for name, value in values.items()):
        return thing
    if thing.anchors():  # A coil whose ends come together cannot keep all its stretch.
        for name, (low, high, _) in limits_for(type(thing), thing.values() | values).items():
            values[name] = min(max(getattr(thing, name), low), high)
    return thing.replace(**values)


def _place(thing: Part) -> complex:
    return complex(thing.x, thing.y)
