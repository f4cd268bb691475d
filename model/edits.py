"""Edits to a design, as pure functions. Each gives a new design, or a Refusal and no change."""

import math
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple, TypeVar

from model.board import FLOOR, WIDTH
from model.design import Design, check_part_count, free_id
from model.errors import Refusal, quote
from model.fields import Quantity
from model.parts import PART_TYPES, Ball, Domino, Part, Wheel
from model.pieces import Point
from model.placement import TOUCH

DROP_ONTO_WHEEL = 20.0
"""The gap in px under a ball that is put above a wheel."""
COPY_OFFSET = 30.0
EVEN_SPACING = 0.01
"""How much in px the spacings of one row may differ."""

_Thing = TypeVar("_Thing", bound=Part)


class Edit(NamedTuple):
    design: Design
    selected: str | None = None
    notes: tuple[str, ...] = ()
    """Where the result differs from what was asked for."""


class Row(NamedTuple):
    """Evenly spaced dominoes on one level, from left to right."""

    ids: tuple[str, ...]
    spacing: float


def adjust(design: Design, target: str, wanted: Mapping[str, object]) -> Edit:
    """Set numbers from a gesture: each is held to its range, and the part is kept on the board."""
    thing, notes = _adjusted(design.find(target), wanted)
    return Edit(design.with_things(thing), target, notes)


def add(design: Design, kind: str, places: Sequence[Point]) -> Edit:
    """Add a part of one kind at each place."""
    if kind not in PART_TYPES or not places:
        raise Refusal(f"There is no {quote(kind)} to add.")
    check_part_count(len(design.parts) + len(places))
    used = {part.id for part in design.parts}
    added = []
    notes: tuple[str, ...] = ()
    for x, y in places:
        part, moved = _adjusted(PART_TYPES[kind](id=free_id(kind, used)), {"x": x, "y": y})
        used.add(part.id)
        added.append(part)
        notes = notes or moved
    return Edit(design.with_things(*added), added[0].id, notes)


def remove(design: Design, target: str) -> Edit:
    part = _part(design, target)
    return Edit(design.replace(parts=[other for other in design.parts if other is not part]))


def duplicate(design: Design, target: str) -> Edit:
    """A copy in the nearest free place beside the part. A domino's copy stays on its level."""
    part = _part(design, target)
    check_part_count(len(design.parts) + 1)
    copy = part.replace(id=free_id(part.kind, {other.id for other in design.parts}))
    across, down = COPY_OFFSET, COPY_OFFSET
    if isinstance(part, Domino):
        across, down = next((row.spacing for row in rows(design) if target in row.ids), part.width + COPY_OFFSET), 0
    for side in (1, -1):
        for steps in range(1, int(WIDTH / across) + 1):
            offset = {"x": part.x + side * steps * across, "y": part.y + side * steps * down}
            placed, _ = _adjusted(copy, offset)
            if (placed.x, placed.y) == (part.x, part.y):
                break
            if isinstance(placed, Domino) and _crowded(placed, design):
                continue
            return Edit(design.with_things(placed), copy.id)
    raise Refusal(f"There is no room for a copy of {part.label}.")


def set_exactly(design: Design, target: str | None, values: Mapping[str, object]) -> Edit:
    """Set typed values by path. None is altered, but a part that grows or turns is shifted to stay on the board."""
    if target is None:
        return Edit(design.with_values(values))
    thing = design.find(target)
    typed = {name: values[path] for name in thing.fields() if (path := f"{target}.{name}") in values}
    wanted = thing.replace(**typed)
    shifted = _on_board(wanted).replace(**typed)
    changed = design.with_values({**values, f"{target}.x": shifted.x, f"{target}.y": shifted.y})
    return Edit(changed, target, () if shifted == wanted else (_shift_note(thing),))


def rows(design: Design) -> list[Row]:
    """The rows of dominoes, longest first. The tile at a change of spacing is in two."""
    found = []
    tiles = sorted(design.parts_of(Domino), key=lambda tile: (tile.y, tile.x))
    for _, level in groupby(tiles, key=lambda tile: tile.y):
        on_level: list[Row] = []
        for left, right in pairwise(level):
            if on_level and abs(on_level[-1].spacing - (right.x - left.x)) <= EVEN_SPACING:
                on_level[-1] = Row((*on_level[-1].ids, right.id), on_level[-1].spacing)
            else:
                on_level.append(Row((left.id, right.id), round(right.x - left.x, 9)))
        found += on_level
    return sorted(found, key=lambda row: (-len(row.ids), row.spacing))


def respace(design: Design, row: Row, spacing: float) -> Design:
    """Space a row anew, middle to middle. The end tile that was laid first stays where it is."""
    order = [part.id for part in design.parts]
    direction = 1 if order.index(row.ids[0]) < order.index(row.ids[-1]) else -1
    tiles = [design.find(name) for name in row.ids[::direction]]
    room = WIDTH - tiles[-1].extent().right if direction > 0 else tiles[-1].extent().left
    widest = row.spacing + room / (len(tiles) - 1)
    if not 0 < spacing <= widest + TOUCH:
        most = math.floor(widest * 10) / 10
        raise Refusal(f"These {len(tiles)} dominoes fit with a spacing above 0 and up to {most:g} px.", field="spacing")
    try:
        moved = (tile.replace(x=round(tiles[0].x + direction * spacing * n, 9)) for n, tile in enumerate(tiles))
        return design.with_things(*moved)
    except Refusal:
        raise Refusal(f"At {spacing:g} px, dominoes would stand inside each other.", field="spacing") from None


def ball_above(design: Design, target: str) -> Edit:
    """Put the ball at rest just above a wheel, lowering the wheel or shifting it from a wall to make room."""
    wheel, ball = design.find(target), design.ball
    if not isinstance(wheel, Wheel):
        raise Refusal(f"{wheel.label} is not a wheel.")
    rise = wheel.radius + DROP_ONTO_WHEEL + ball.radius
    moved = wheel.replace(x=min(max(wheel.x, ball.radius), WIDTH - ball.radius), y=max(wheel.y, rise + ball.radius))
    notes = () if moved == wheel else (f"{wheel.label} was moved to make room for the ball.",)
    return Edit(design.with_things(moved, ball.replace(x=moved.x, y=moved.y - rise, speed=0)), target, notes)


def _part(design: Design, target: str) -> Part:
    part = design.find(target)
    if isinstance(part, Ball):
        raise Refusal("Every machine has exactly one ball.")
    return part


def _crowded(tile: Domino, design: Design) -> bool:
    try:
        design.with_things(tile)
    except Refusal:
        return True
    return False


def _adjusted(thing: _Thing, wanted: Mapping[str, object]) -> tuple[_Thing, tuple[str, ...]]:
    held, notes = {}, []
    for name, value in wanted.items():
        field = thing.fields().get(name)
        if not isinstance(field, Quantity) or not isinstance(value, int | float):
            raise Refusal(f"{thing.label}: {quote(name)} cannot be set to {quote(value)}.")
        held[name] = field.clamp(value)
        if held[name] != value and name not in ("x", "y"):
            notes.append(f"{field.label} stops at {held[name]:g} {field.unit}".rstrip().replace(" °", "°") + ".")
    placed = _on_board(thing.replace(**held))
    if (placed.x, placed.y) != (wanted.get("x", thing.x), wanted.get("y", thing.y)):
        notes.append(_shift_note(thing))
    return placed, tuple(notes)


def _on_board(thing: _Thing) -> _Thing:
    box = thing.extent()
    if box.right - box.left > WIDTH + TOUCH or box.bottom - box.top > FLOOR + TOUCH:
        raise Refusal(f"{thing.label} would not fit on the board. Make it shorter or turn it less.")
    x = _held(thing.x, thing.x - box.left, thing.x + WIDTH - box.right)
    y = _held(thing.y, thing.y - box.top, thing.y + FLOOR - box.bottom)
    return thing if (x, y) == (thing.x, thing.y) else thing.replace(x=x, y=y)


def _held(value: float, low: float, high: float) -> float:
    """The value, or the nearest whole number in range, or the range's middle where it holds none."""
    if low - TOUCH <= value <= high + TOUCH:
        return value
    first, last = math.ceil(low - TOUCH), math.floor(high + TOUCH)
    return min(max(value, first), last) if first <= last else (low + high) / 2


def _shift_note(thing: Part) -> str:
    return f"{thing.label} was shifted to stay on the board."
