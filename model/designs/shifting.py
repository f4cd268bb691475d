"""Moving things by a distance, and keeping them on the board."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import TypeVar

from model.designs.blueprints import AnchorFields, anchor_fields
from model.designs.carrying import room_for
from model.designs.design import Design
from model.designs.placement import TOUCH
from model.errors import Refusal
from model.geometry.board import FLOOR, WIDTH
from model.geometry.pieces import Box, Point
from model.parts import Part

_Thing = TypeVar("_Thing", bound=Part)


def extent_of(things: Collection[Part]) -> Box:
    return Box.around(*(corner for thing in things for corner in thing.extent().corners()))


def anchors_going_with(thing: Part, moving: Collection[str]) -> list[AnchorFields]:
    """Those that are on the backboard or on one of these."""
    fields = anchor_fields(type(thing))
    staying = {it.x for it in fields if (holder := getattr(thing, it.on)) and holder not in moving}
    return [it for it in fields if it.x not in staying]


def shifted(things: Collection[Part], shift: Point, moving: Collection[str]) -> list[Part]:
    """An end that is on a thing which is not `moving` stays."""

    def moved(thing: Part, name: str, by: float, most: float) -> float:
        value: float = getattr(thing, name)
        return min(max(round(value + by, 10), 0), most) if by else value

    def places(thing: Part) -> Iterator[tuple[str, float]]:
        for pair in [it[1:] for it in anchors_going_with(thing, moving)] if thing.anchors() else [("x", "y")]:
            yield from ((it[0], moved(thing, *it)) for it in zip(pair, shift, (WIDTH, FLOOR), strict=True))

    return [thing.replace(**dict(places(thing))) for thing in things]


def shift_to_fit(design: Design, changed: Sequence[Part]) -> Point:
    """What keeps them on the board, with all that they carry."""
    box, thing = room_for(design, *changed), changed[0]
    x, y = _place_on_board(thing, box)
    return x - thing.x, y - thing.y


def shift_on_board(box: Box, across: float, down: float) -> Point:
    if math.isnan(across) or math.isnan(down):
        raise Refusal("The parts cannot be moved by that.")
    return _held(across, -box.left, WIDTH - box.right), _held(down, -box.top, FLOOR - box.bottom)


def on_board(thing: _Thing) -> _Thing:
    x, y = _place_on_board(thing, thing.extent())
    return thing if (x, y) == (thing.x, thing.y) else thing.replace(x=x, y=y)


def _place_on_board(thing: Part, box: Box) -> Point:
    """The thing's nearest x, y at which a box that goes with it is on the board."""
    if box.right - box.left > WIDTH + TOUCH or box.bottom - box.top > FLOOR + TOUCH:
        raise Refusal("{thing} would not fit on the board. Make it shorter or turn it less.", thing=thing.label)
    x = _held(thing.x, thing.x - box.left, thing.x + WIDTH - box.right)
    return x, _held(thing.y, thing.y - box.top, thing.y + FLOOR - box.bottom)


def _held(value: float, low: float, high: float) -> float:
    """The value, or the nearest whole number in range, or the range's middle where it holds none."""
    if low - TOUCH <= value <= high + TOUCH:
        return value
    first, last = math.ceil(low - TOUCH), math.floor(high + TOUCH)
    return min(max(value, first), last) if first <= last else (low + high) / 2
