"""Edits to a design, as pure functions. Each gives a new design, or a Refusal and no change."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple, TypeVar

from model.designs.blueprints import limits_for
from model.designs.design import Design, check_part_count, free_id
from model.designs.placement import TOUCH, tiles_overlap
from model.errors import Refusal, quote
from model.fields import Quantity
from model.geometry.board import FLOOR, WIDTH
from model.geometry.pieces import Box, Point
from model.language import amounts
from model.language.messages import Message, joined
from model.parts import PART_TYPES, Ball, Part
from model.parts.ball import OWN_BALL

DROP_ONTO_WHEEL = 20.0
"""The gap in px under a ball that is put above a wheel."""
COPY_OFFSET = 30.0
EVEN_SPACING = 0.01
"""How much in px the spacings of one row may differ."""

_Thing = TypeVar("_Thing", bound=Part)


class Edit(NamedTuple):
    design: Design
    selected: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """Where the result differs from what was asked for."""


class TileRow(NamedTuple):
    """Evenly spaced tiles of one kind on one level, from left to right."""

    ids: tuple[str, ...]
    spacing: float


def adjust(design: Design, target: str, wanted: Mapping[str, object]) -> Edit:
    """Set numbers from a gesture: each is held to its range, and the part is kept on the board."""
    thing, notes = _adjusted(design.find(target), wanted)
    return Edit(design.with_things(thing), (target,), notes)


def add(
    design: Design, kind: str, places: Sequence[Point], entry: int = 0, values: Mapping[str, object] | None = None
) -> Edit:
    """Add a part at each place, as one of its kind's `palette` with any further numbers from the gesture."""
    if kind not in PART_TYPES or not places or entry not in range(len(PART_TYPES[kind].palette)):
        raise Refusal("There is no {name} to add.", name=quote(kind))
    make = PART_TYPES[kind]
    added = []
    notes: tuple[str, ...] = ()
    for name, (x, y) in zip(_new_ids(design, [kind] * len(places)), places, strict=True):
        part, moved = _adjusted(make(id=name, **make.palette[entry].values), {**(values or {}), "x": x, "y": y})
        added.append(part)
        notes = notes or moved
    return Edit(design.with_things(*added), (added[0].id,), notes)


def move(design: Design, targets: Sequence[str], across: float, down: float) -> Edit:
    """Move things together, as far as all of them can go."""
    things = _found(design, targets)
    shift = _shift_on_board(_extent(things), across, down)
    notes = () if shift == (across, down) else (Message("The parts were shifted to stay on the board."),)
    return Edit(design.with_things(*_shifted(things, shift)), tuple(thing.id for thing in things), notes)


def remove(design: Design, targets: Sequence[str]) -> Edit:
    """Whatever waited for one of them, or wanted it, no longer does."""
    gone = {thing.id: "" for thing in _found(design, targets)}
    kept = {thing.id: thing.retied(gone) for thing in design.things if thing.id not in gone}
    return Edit(design.replace(ball=kept.pop(OWN_BALL, None), parts=kept.values()))


def duplicate(design: Design, targets: Sequence[str]) -> Edit:
    """Copies in the nearest free place. Those of things that were tied to each other are tied to each other."""
    things = _found(design, targets)
    names = dict(zip((it.id for it in things), _new_ids(design, [it.kind for it in things]), strict=True))
    copies = [thing.retied(names).replace(id=names[thing.id]) for thing in things]
    standing = [thing.extent() for thing in design.things if thing.base() is not None]
    own = [thing.extent() for thing in things if thing.base() is not None]
    for shift in _places_for_copies(design, things):
        if not any(_meet(box, shift, other) for box in own for other in standing):
            return Edit(design.with_things(*_shifted(copies, shift)), tuple(names.values()))
    if len(things) > 1:
        raise Refusal("There is no room for a copy of these parts.")
    raise Refusal("There is no room for a copy of {thing}.", thing=things[0].label)


def set_exactly(design: Design, target: str | None, values: Mapping[str, object]) -> Edit:
    """Set typed values by path. None is altered, but a part that grows or turns is shifted to stay on the board."""
    if target is None:
        return Edit(design.with_values(values))
    thing = design.find(target)
    typed = {name: values[path] for name in thing.fields() if (path := f"{target}.{name}") in values}
    wanted = thing.replace(**typed)
    shifted = _on_board(wanted).replace(**typed)
    changed = design.with_values({**values, f"{target}.x": shifted.x, f"{target}.y": shifted.y})
    return Edit(changed, (target,), () if shifted == wanted else (_shift_note(thing),))


def rows(design: Design) -> list[TileRow]:
    """The rows of tiles, longest first. The tile at a change of spacing is in two."""

    def footing(tile: Part) -> tuple[str, float]:
        return tile.kind, round(tile.y + (tile.base() or 0), 4)

    found = []
    for _, level in groupby(sorted(design.tiles, key=lambda tile: (footing(tile), tile.x)), key=footing):
        on_level: list[TileRow] = []
        for left, right in pairwise(level):
            if on_level and abs(on_level[-1].spacing - (right.x - left.x)) <= EVEN_SPACING:
                on_level[-1] = TileRow((*on_level[-1].ids, right.id), on_level[-1].spacing)
            else:
                on_level.append(TileRow((left.id, right.id), round(right.x - left.x, 9)))
        found += on_level
    return sorted(found, key=lambda row: (-len(row.ids), row.spacing))


def respace(design: Design, row: TileRow, spacing: float) -> Design:
    """Space a row anew, middle to middle. The end tile that was laid first stays where it is."""
    order = [part.id for part in design.parts]
    direction = 1 if order.index(row.ids[0]) < order.index(row.ids[-1]) else -1
    tiles = [design.find(name) for name in row.ids[::direction]]
    room = WIDTH - tiles[-1].extent().right if direction > 0 else tiles[-1].extent().left
    widest = row.spacing + room / (len(tiles) - 1)
    if not 0 < spacing <= widest + TOUCH:
        most = math.floor(widest * 10) / 10
        raise Refusal(
            "These {number} tiles fit with a spacing above 0 and up to {high}.",
            number=len(tiles),
            high=amounts.exact(most, "px"),
            field="spacing",
        )
    moved = [tile.replace(x=round(tiles[0].x + direction * spacing * n, 9)) for n, tile in enumerate(tiles)]
    others = [(tile, tile.extent()) for tile in design.tiles if tile.id not in row.ids]
    boxes = [(tile, tile.extent()) for tile in moved]
    near = [(one, other) for one, box in boxes for other, around in others if _meet(box, (0, 0), around)]
    if any(tiles_overlap(*pair) for pair in (*pairwise(moved), *near)):
        raise Refusal(
            "At {distance}, tiles would stand inside each other.",
            distance=amounts.exact(spacing, "px"),
            field="spacing",
        )
    return design.with_things(*moved)


def ball_above(design: Design, target: str) -> Edit:
    """Put the ball at rest just above a wheel, lowering the wheel or shifting it from a wall to make room."""
    wheel, ball = design.find(target), design.ball or Ball()
    if not (drive := wheel.drive()):
        raise Refusal("{thing} is not a wheel.", thing=wheel.label)
    rise = drive.radius + DROP_ONTO_WHEEL + ball.radius
    moved = wheel.replace(x=min(max(wheel.x, ball.radius), WIDTH - ball.radius), y=max(wheel.y, rise + ball.radius))
    notes = () if moved == wheel else (Message("{thing} was moved to make room for the ball.", thing=wheel.label),)
    return Edit(design.with_things(moved, ball.replace(x=moved.x, y=moved.y - rise, speed=0)), (target,), notes)


def _found(design: Design, targets: Sequence[str]) -> list[Part]:
    """Each once, in the order of the design."""
    wanted = {design.find(target).id for target in targets}
    if not wanted:
        raise Refusal("Select a part first.")
    return [thing for thing in design.things if thing.id in wanted]


def _new_ids(design: Design, kinds: Sequence[str]) -> list[str]:
    becomes_own = design.ball is None and Ball.kind in kinds
    check_part_count(len(design.parts) + len(kinds) - becomes_own)
    return next_ids(design, kinds)


def next_ids(design: Design, kinds: Sequence[str]) -> list[str]:
    """The first ball of a design without one becomes its own. That is "Ball", so the next is Ball 2."""
    used = dict.fromkeys([f"{Ball.kind}-1", *(thing.id for thing in design.things)])
    for kind in kinds:
        used[OWN_BALL if kind == Ball.kind and OWN_BALL not in used else free_id(kind, used)] = None
    return list(used)[len(used) - len(kinds) :]


def _extent(things: Collection[Part]) -> Box:
    return Box.around(*(corner for thing in things for corner in thing.extent().corners()))


def _shifted(things: Collection[Part], shift: Point) -> list[Part]:
    def moved(thing: Part, name: str, by: float, most: float) -> float:
        value: float = getattr(thing, name)
        return min(max(round(value + by, 10), 0), most) if by else value

    return [it.replace(x=moved(it, "x", shift[0], WIDTH), y=moved(it, "y", shift[1], FLOOR)) for it in things]


def _shift_on_board(box: Box, across: float, down: float) -> Point:
    if math.isnan(across) or math.isnan(down):
        raise Refusal("The parts cannot be moved by that.")
    return _held(across, -box.left, WIDTH - box.right), _held(down, -box.top, FLOOR - box.bottom)


def _places_for_copies(design: Design, things: Sequence[Part]) -> Iterator[Point]:
    """Shifts, best first. What stands on something stays on its level if it can, and a row is carried on."""
    box, ids = _extent(things), {thing.id for thing in things}
    across, down = math.ceil(box.right - box.left) + COPY_OFFSET, math.ceil(box.bottom - box.top) + COPY_OFFSET
    if row := next((row for row in rows(design) if ids <= set(row.ids)), None):
        across = max(thing.x for thing in things) - min(thing.x for thing in things) + row.spacing
    beside = [(across, 0.0), (-across, 0.0), (0.0, -down), (0.0, down)]
    for dx, dy in beside if len(things) > 1 or things[0].base() is not None else ():
        for steps in range(1, int(WIDTH / max(abs(dx + dy), 1)) + 1):
            if _shift_on_board(box, steps * dx, steps * dy) != (steps * dx, steps * dy):
                break
            yield steps * dx, steps * dy
    for distance in (COPY_OFFSET, -COPY_OFFSET):
        if any(shift := _shift_on_board(box, distance, distance)):
            yield shift


def _meet(box: Box, shift: Point, other: Box) -> bool:
    across = min(box.right + shift[0], other.right) - max(box.left + shift[0], other.left)
    return across > TOUCH and min(box.bottom + shift[1], other.bottom) - max(box.top + shift[1], other.top) > TOUCH


def _adjusted(thing: _Thing, wanted: Mapping[str, object]) -> tuple[_Thing, tuple[str, ...]]:
    values, notes = thing.values(), {}
    for name, value in wanted.items():
        field = thing.fields().get(name)
        if not isinstance(field, Quantity) or not isinstance(value, int | float) or value != value:
            raise Refusal(
                "{thing}: {name} cannot be set to {value}.", thing=thing.label, name=quote(name), value=quote(value)
            )
        values[name] = field.clamp(value)
        if values[name] != value and name not in ("x", "y"):
            notes[name] = _stop_note(thing, name, values[name])
    for name, (low, high, because) in limits_for(type(thing), values).items():
        if not low <= values[name] <= high:
            values[name] = round(min(max(values[name], low), high), 10)
            notes[name] = joined((_stop_note(thing, name, values[name]), because))
    placed = _on_board(type(thing)(**values))
    if (placed.x, placed.y) != (wanted.get("x", thing.x), wanted.get("y", thing.y)):
        notes["x"] = _shift_note(thing)
    return placed, tuple(notes.values())


def _stop_note(thing: Part, name: str, value: float) -> str:
    field = thing.fields()[name]
    assert isinstance(field, Quantity)
    return Message("{label} stops at {amount}.", label=field.label, amount=amounts.setting(value, field.unit))


def _on_board(thing: _Thing) -> _Thing:
    box = thing.extent()
    if box.right - box.left > WIDTH + TOUCH or box.bottom - box.top > FLOOR + TOUCH:
        raise Refusal("{thing} would not fit on the board. Make it shorter or turn it less.", thing=thing.label)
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
    return Message("{thing} was shifted to stay on the board.", thing=thing.label)
