"""Edits to a design, as pure functions. Each gives a new design, or a Refusal and no change."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple, TypeVar

from model.designs.blueprints import AnchorFields, anchor_fields, limits_for, place_fields
from model.designs.carrying import carried, joined_to, with_values
from model.designs.design import Design, check_part_count, free_id
from model.designs.follow_ups import FollowUp, follow_ups
from model.designs.joining import hinges
from model.designs.placement import TOUCH, tiles_overlap
from model.designs.shifting import anchors_going_with, on_board, shift_on_board, shift_to_fit, shifted
from model.errors import Refusal, quote
from model.fields import Quantity, Reference, References, Sections
from model.geometry.board import FLOOR, WIDTH
from model.geometry.bodies import Motion
from model.geometry.pieces import Box, Point
from model.language import amounts
from model.language.messages import Message, joined
from model.language.reader import ENGLISH, Reader
from model.parts import PART_TYPES, Ball, Part
from model.parts.ball import OWN_BALL
from model.parts.palette import Companion

DROP_ONTO_WHEEL = 20.0
"""The gap in px under a ball that is put above a wheel."""
ON_AXLE = 1.0
"""px from a wheel's centre to its pin."""
EVEN_SPACING = 0.01
"""How much in px the spacings of one row may differ."""

_Values = Mapping[str, object]
_Thing = TypeVar("_Thing", bound=Part)


class Edit(NamedTuple):
    design: Design
    selected: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """Where the result differs from what was asked for."""
    follow_ups: tuple[FollowUp, ...] = ()

    def completed(self, may_set: Callable[[str], bool] = bool) -> "Edit":
        """With those of its follow-ups made whose paths may be set, and a note for each."""
        made = {it.path: it.value for it in self.follow_ups if may_set(it.path)}
        notes = filter(None, (it.note if it.path in made else it.if_locked for it in self.follow_ups))
        return Edit(self.design.with_values(made) if made else self.design, self.selected, (*self.notes, *notes))


class TileRow(NamedTuple):
    """Evenly spaced tiles of one kind on one level, from left to right."""

    ids: tuple[str, ...]
    spacing: float


def adjust(design: Design, target: str, wanted: _Values, others: Mapping[str, _Values] | None = None) -> Edit:
    """Set values from a gesture, and any of `others` by id. Each is held to its range, and all is kept on the board."""
    thing, notes = _adjusted(design.find(target), wanted)
    given = [thing, *_others(design, others)]
    shift = shift_to_fit(design, given)
    changed = design.with_things(*carried(design, *given, shift=shift))
    notes = tuple(dict.fromkeys((*notes, *[_shift_note(thing)] * any(shift))))
    return Edit(changed, (target,), notes, follow_ups(design, changed, [changed.find(target)]))


def add(
    design: Design,
    kind: str,
    places: Sequence[Point],
    entry: int = 0,
    values: _Values | None = None,
    others: Mapping[str, _Values] | None = None,
    reader: Reader = ENGLISH,
) -> Edit:
    """Add one of a kind's `palette` at each place, with any further values from the gesture, as `adjust` takes them.

    Any names that it comes with are in the reader's language.
    """
    if kind not in PART_TYPES or not places or entry not in range(len(PART_TYPES[kind].palette)):
        raise Refusal("There is no {name} to add.", name=quote(kind))
    make, chosen = PART_TYPES[kind], PART_TYPES[kind].palette[entry]
    names = iter(ids_within_limit(design, [kind, *(it.kind for it in chosen.comes_with)] * len(places)))
    added: list[Part] = []
    notes: tuple[str, ...] = ()
    for x, y in places:
        part, wanted = make(id=next(names), **chosen.values), {**(values or {}), "x": x, "y": y}
        if chosen.is_name:
            part = part.replace(label=reader.say(chosen.label))
        if chosen.comes_with:
            placed = adjust(_ready_made(part, chosen.comes_with, names, reader), part.id, wanted)
            added += [placed.design.find(part.id), *(it for it in placed.design.things if it.id != part.id)]
            moved = placed.notes
        else:
            part, moved = _adjusted(part, wanted)
            added.append(part)
        notes = notes or moved
    changed = design.with_things(*added, *_others(design, others))
    return Edit(changed, (added[0].id,), notes, follow_ups(design, changed, added))


def move(design: Design, targets: Sequence[str], across: float, down: float) -> Edit:
    """Move things, with all that is joined to them, as far as all can go. What is fixed on another stays on it."""
    chosen = things_named(design, targets)
    things = things_named(design, assembled(design, chosen))
    moving = {thing.id for thing in things if not thing.anchors()}
    spots = [_spot(thing, it) for thing in things for it in anchors_going_with(thing, moving)]
    spots += [anchor.at for thing in design.things for anchor in thing.anchors() if anchor.on in moving]
    corners = [corner for thing in things if thing.id in moving for corner in thing.extent().corners()]
    if not corners and not spots:
        raise Refusal("{thing} stays on what it is fixed to. Move that instead.", thing=things[0].label)
    shift = shift_on_board(Box.around(*corners, *spots), across, down)
    notes = () if shift == (across, down) else (Message("The parts were shifted to stay on the board."),)
    changed = design.with_things(*carried(design, *shifted(things, shift, moving)))
    return Edit(changed, tuple(thing.id for thing in chosen), notes)


def remove(design: Design, targets: Sequence[str]) -> Edit:
    """Their wheels go too, and what is fixed to them. What waited for one, wanted it or ran over it no longer does."""
    gone = {thing.id: "" for thing in things_named(design, targets)}
    gone |= dict.fromkeys(_wheels_of(design, gone), "")
    gone |= {thing.id: "" for thing in design.things if holders(thing) & gone.keys()}
    kept = {thing.id: thing.retied(gone) for thing in design.things if thing.id not in gone}
    return Edit(design.replace(ball=kept.pop(OWN_BALL, None), parts=kept.values()))


def set_exactly(design: Design, target: str | None, values: _Values) -> Edit:
    """Set typed values by path. None is altered, but a part that grows or turns is shifted to stay on the board."""
    if target is None:
        return Edit(with_values(design, values))
    thing = design.find(target)
    typed = design.by_target(values).get(target, {})
    wanted = thing.replace(**_on_new_holders(design, thing, typed) | typed)
    fitting = shift_to_fit(design, [wanted])
    shift = (0 if "x" in typed else fitting[0], 0 if "y" in typed else fitting[1])
    changed = design.with_things(*carried(design, wanted, shift=shift))
    if rest := {path: value for path, value in values.items() if path.rpartition(".")[0] != target}:
        changed = with_values(changed, rest)
    notes = (_shift_note(thing),) * any(shift)
    return Edit(changed, (target,), notes, follow_ups(design, changed, [changed.find(target)]))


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
    near = [(one, other) for one, box in boxes for other, around in others if boxes_meet(box, (0, 0), around)]
    if any(tiles_overlap(*pair) for pair in (*pairwise(moved), *near)):
        raise Refusal(
            "At {distance}, tiles would stand inside each other.",
            distance=amounts.exact(spacing, "px"),
            field="spacing",
        )
    return design.with_things(*carried(design, *moved))


def ball_above(design: Design, target: str) -> Edit:
    """Put the ball at rest just above a wheel, lowering the wheel or shifting it from a wall to make room."""
    wheel, ball = design.find(target), design.ball or Ball()
    if not (drive := wheel.drive()):
        raise Refusal("{thing} is not a wheel.", thing=wheel.label)
    rise = drive.radius + DROP_ONTO_WHEEL + ball.radius
    moved = wheel.replace(x=min(max(wheel.x, ball.radius), WIDTH - ball.radius), y=max(wheel.y, rise + ball.radius))
    notes = () if moved == wheel else (Message("{thing} was moved to make room for the ball.", thing=wheel.label),)
    above = ball.replace(x=moved.x, y=moved.y - rise, speed=0)
    return Edit(design.with_things(*carried(design, moved, above)), (target,), notes)


def things_named(design: Design, targets: Collection[str]) -> list[Part]:
    """Each once, in the order of the design."""
    wanted = {design.find(target).id for target in targets}
    if not wanted:
        raise Refusal("Select a part first.")
    return [thing for thing in design.things if thing.id in wanted]


def holders(thing: Part) -> set[str]:
    """The ids of what it is fixed to."""
    holding = (name for name, field in thing.fields().items() if isinstance(field, Reference) and field.holds)
    return {target for name in holding if (target := getattr(thing, name))}


def _wheels_of(design: Design, bodies: Collection[str]) -> set[str]:
    """A wheel is a free thing that is pinned at its centre to a larger one. One that is joined to another too stays."""

    def is_wheel(thing: Part, pin: Point, body: Part) -> bool:
        own, other = (it.pieces()[0].length * it.pieces()[0].width for it in (thing, body))
        return thing.body().motion is Motion.FREE and math.dist(pin, (thing.x, thing.y)) <= ON_AXLE and own < other

    wheels, joined_elsewhere = set(), set()
    for hinge in hinges(design.things):
        for name, other in ((hinge.a, hinge.b), (hinge.b, hinge.a)):
            if other not in bodies:
                joined_elsewhere.add(name)
            elif name and not hinge.rigid and is_wheel(design.find(name), hinge.at, design.find(other)):
                wheels.add(name)
    return wheels - joined_elsewhere


def assembled(design: Design, things: Sequence[Part]) -> set[str]:
    """Their ids, and those of all that is pinned or glued to them. A pin or glue stands for what it joins."""
    held = {name for hinge in hinges(things) for name in (hinge.a, hinge.b) if name}
    return joined_to(design, held | {thing.id for thing in things})


def _spot(thing: Part, fields: AnchorFields) -> Point:
    return getattr(thing, fields.x), getattr(thing, fields.y)


def _on_new_holders(design: Design, thing: Part, typed: _Values) -> dict[str, object]:
    """An end that is given another thing goes to the middle of it. A pin, which is on two, stays."""
    fields, known = anchor_fields(type(thing)), {it.id: it for it in design.things}
    places: dict[str, object] = {}
    for on, x, y in fields if len({it.x for it in fields}) == len(fields) else ():
        if (holder := known.get(str(typed.get(on)))) and holder.id != getattr(thing, on):
            places |= {x: holder.placed()[0].x, y: holder.placed()[0].y}
    return places


def _others(design: Design, others: Mapping[str, _Values] | None) -> list[Part]:
    return [_adjusted(design.find(name), wanted)[0] for name, wanted in (others or {}).items()]


def _ready_made(part: Part, companions: Sequence[Companion], names: Iterator[str], reader: Reader) -> Design:
    """An assembly by itself, in the middle of the board."""
    ids, first = [part.id, *(next(names) for _ in companions)], part.replace(x=WIDTH / 2, y=FLOOR / 2)
    whole = [first]
    for name, (kind, (x, y), values, on, label) in zip(ids[1:], companions, strict=True):
        ties = {field: ids[number] for field, number in on.items()}
        companion = PART_TYPES[kind](id=name, x=first.x + x, y=first.y + y, **values, **ties)
        whole.append(companion.replace(label=reader.say(label)))
    return Design(ball=None).with_things(*whole)


def ids_within_limit(design: Design, kinds: Sequence[str]) -> list[str]:
    becomes_own = design.ball is None and Ball.kind in kinds
    check_part_count(len(design.parts) + len(kinds) - becomes_own)
    return next_ids(design, kinds)


def next_ids(design: Design, kinds: Sequence[str]) -> list[str]:
    """The first ball of a design without one becomes its own. That is "Ball", so the next is Ball 2."""
    used = dict.fromkeys([f"{Ball.kind}-1", *(thing.id for thing in design.things)])
    for kind in kinds:
        used[OWN_BALL if kind == Ball.kind and OWN_BALL not in used else free_id(kind, used)] = None
    return list(used)[len(used) - len(kinds) :]


def boxes_meet(box: Box, shift: Point, other: Box) -> bool:
    across = min(box.right + shift[0], other.right) - max(box.left + shift[0], other.left)
    return across > TOUCH and min(box.bottom + shift[1], other.bottom) - max(box.top + shift[1], other.top) > TOUCH


def _adjusted(thing: _Thing, wanted: Mapping[str, object]) -> tuple[_Thing, tuple[str, ...]]:
    values, notes, places = thing.values(), {}, place_fields(type(thing))
    for name, value in wanted.items():
        field = thing.fields().get(name)
        if isinstance(field, Sections) or (isinstance(field, Reference | References) and field.allows(value)):
            values[name] = field.checked(value)
            continue
        if not isinstance(field, Quantity) or not isinstance(value, int | float) or value != value:
            raise Refusal(
                "{thing}: {name} cannot be set to {value}.", thing=thing.label, name=quote(name), value=quote(value)
            )
        values[name] = field.clamp(value)
        if values[name] != value and name not in places:
            notes[name] = _stop_note(thing, name, values[name])
    for name, (low, high, because) in limits_for(type(thing), values).items():
        if not low <= values[name] <= high:
            values[name] = round(min(max(values[name], low), high), 10)
            notes[name] = joined((_stop_note(thing, name, values[name]), because))
    placed = on_board(thing.replace(**values))
    if (placed.x, placed.y) != (wanted.get("x", thing.x), wanted.get("y", thing.y)):
        notes["x"] = _shift_note(thing)
    return placed, tuple(notes.values())


def _stop_note(thing: Part, name: str, value: float) -> str:
    field = thing.fields()[name]
    assert isinstance(field, Quantity)
    return Message("{label} stops at {amount}.", label=field.label, amount=amounts.setting(value, field.unit))


def _shift_note(thing: Part) -> str:
    return Message("{thing} was shifted to stay on the board.", thing=thing.label)
