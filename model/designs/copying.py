"""Copies of parts: for Duplicate, for the clipboard, and from another machine's file."""

import math
from collections.abc import Iterator, Sequence

from model.designs import edits
from model.designs.design import MOST_PARTS, Design
from model.designs.edits import Edit, boxes_meet, holders
from model.designs.follow_ups import follow_ups
from model.designs.shifting import extent_of, shift_on_board, shifted
from model.errors import Refusal
from model.geometry.board import WIDTH
from model.geometry.pieces import Box, Point
from model.language import amounts
from model.language.messages import Message, Plural
from model.parts import Part
from model.parts.ball import OWN_BALL

COPY_OFFSET = 30.0
BESIDE = 16.0
"""px from a rope, coil, sheave or push to a copy on the same things."""
_MOST_STACKED = 20
"""Copies that are pasted one after another, each a little further on."""

_ADDED = Plural(
    "{count} part was added. Drag it to move it.", "{count} parts were added. Drag one of them to move them all."
)


def copied_with(design: Design, targets: Sequence[str]) -> list[Part]:
    """These, all that is pinned or glued to them, and what is fixed to those alone or to the backboard."""
    ids = edits.assembled(design, edits.things_named(design, targets))
    fixed = [thing for thing in design.things if holders(thing) and holders(thing) <= ids]
    whole = ids | {thing.id for thing in fixed}
    leaving = {
        it.id for it in fixed for name in it.references().values() if design.find(name).anchors() and name not in whole
    }
    return edits.things_named(design, ids | (whole - leaving))


def duplicate(design: Design, targets: Sequence[str]) -> Edit:
    """Copies in the nearest free place. They stay tied to whatever was not copied."""
    chosen, things = edits.things_named(design, targets), copied_with(design, targets)
    shift = _free_place(design, things)
    if shift is None and len(chosen) > 1:
        raise Refusal("There is no room for a copy of these parts.")
    if shift is None:
        raise Refusal("There is no room for a copy of {thing}.", thing=chosen[0].label)
    copies = _copies(design, things, shift)
    return Edit(design.with_things(*copies.values()), tuple(copies[it.id].id for it in chosen))


def excerpt(design: Design, targets: Sequence[str]) -> Design:
    """The design with only these things and what is copied with them, so that it needs nothing else."""
    kept = {thing.id for thing in copied_with(design, targets)}
    others = [thing.id for thing in design.things if thing.id not in kept]
    alone = edits.remove(design, others).design if others else design
    if not alone.things:
        raise Refusal(
            "{thing} is fixed to other parts. Select those too, or use Duplicate.", thing=design.label_of(targets[0])
        )
    return alone


def paste(design: Design, source: Design) -> Edit:
    """Copies of all its things, where they were or else in the nearest free place. Failing that, they may overlap."""
    things = source.things
    ids = edits.next_ids(design, [it.kind for it in things])
    if (count := len(design.parts) + len(ids) - (OWN_BALL in ids)) > MOST_PARTS:
        raise Refusal(
            "That would make {number} parts, and a machine can have at most {most}. Remove some first.",
            number=count,
            most=MOST_PARTS,
        )
    shift = _free_place(design, things, in_place=True)
    if shift is None:
        shift = _overlapping_place(design, things)
    copies = list(_copies(design, things, shift).values())
    changed = design.with_things(*copies)
    air = tuple(it for it in follow_ups(design, changed, copies) if it.path == "air" and source.air)
    return Edit(changed, tuple(it.id for it in copies), follow_ups=air)


def add_machine(design: Design, other: Design) -> Edit:
    """Paste a whole machine. Its goals are left out if the design has one, since a run ends at the first."""
    notes: list[str] = []
    if design.goals and other.goals:
        other = edits.remove(other, [goal.id for goal in other.goals]).design
        notes.append(Message("The file's goal was left out, because your machine has one."))
    if not other.things:
        raise Refusal("That file has no parts to add.")
    edit = paste(design, other)
    if other.gravity != design.gravity:
        gravity = amounts.setting(other.gravity, "px/s²")
        notes.append(Message("The file's gravity of {acceleration} is not used here.", acceleration=gravity))
    if other.air != design.air and not edit.follow_ups:
        air = amounts.setting(other.air, "kg/m³")
        notes.append(Message("The file's air density of {amount} is not used here.", amount=air))
    return edit._replace(notes=(_ADDED.format(count=len(other.things)), *notes))


def _copies(design: Design, things: Sequence[Part], shift: Point) -> dict[str, Part]:
    """By the id of its original, each with an id that is free in the design. Those that were tied are tied alike."""
    names = dict(zip((it.id for it in things), edits.ids_within_limit(design, [it.kind for it in things]), strict=True))
    copies = [thing.retied(names).replace(id=names[thing.id]) for thing in things]
    moving = {it.id for it in copies if not it.anchors()} or {name for it in copies for name in holders(it)}
    return dict(zip(names, shifted(copies, shift, moving), strict=True))


def _free_place(design: Design, things: Sequence[Part], *, in_place: bool = False) -> Point | None:
    """A shift at which none stands inside another thing, or hides one of its own kind."""
    own, standing = ([it.box for it in some if it.base() is not None] for some in (things, design.things))
    for shift in (*[(0.0, 0.0)] * in_place, *_shifts(design, things)):
        if not _hides(design, things, shift) and not _any_meet(own, shift, standing):
            return shift
    return None


def _overlapping_place(design: Design, things: Sequence[Part]) -> Point:
    """Only what may never start inside its like is kept apart."""
    own, others = ([it.box for it in some if it.kept_apart] for some in (things, design.things))
    box = extent_of(things)
    sideways = (side * BESIDE * steps for steps in range(int(WIDTH / BESIDE)) for side in (1, -1))
    shifts = dict.fromkeys(shift_on_board(box, across, 0) for across in sideways)
    allowed = [shift for shift in shifts if not _any_meet(own, shift, others)]
    if not allowed:
        raise Refusal("There is no room for these parts, because dominoes would stand inside each other.")
    return next((shift for shift in allowed if not _hides(design, things, shift)), allowed[0])


def _any_meet(boxes: Sequence[Box], shift: Point, others: Sequence[Box]) -> bool:
    return any(boxes_meet(box, shift, other) for box in boxes for other in others)


def _hides(design: Design, things: Sequence[Part], shift: Point) -> bool:
    """A rope's first end may stay where it is, so what is fixed on others counts only when nothing else is copied."""
    taken = {(it.kind, round(it.x), round(it.y)) for it in design.things}
    leading = [it for it in things if not it.anchors()] or things
    return any((it.kind, round(it.x + shift[0]), round(it.y + shift[1])) in taken for it in leading)


def _shifts(design: Design, things: Sequence[Part]) -> Iterator[Point]:
    """Best first. What stands on something stays on its level if it can, and a row is carried on."""
    box = extent_of(things)
    across, down = math.ceil(box.right - box.left) + COPY_OFFSET, math.ceil(box.bottom - box.top) + COPY_OFFSET

    def repeated(dx: float, dy: float) -> Iterator[Point]:
        for steps in range(1, int(WIDTH / max(abs(dx), abs(dy), 1)) + 1):
            if shift_on_board(box, steps * dx, steps * dy) != (steps * dx, steps * dy):
                return
            yield steps * dx, steps * dy

    if all(thing.anchors() for thing in things):
        is_flat = box.right - box.left > box.bottom - box.top
        dx, dy = BESIDE * (not is_flat), BESIDE * is_flat
    else:
        ids = {thing.id for thing in things}
        row = next((row for row in edits.rows(design) if ids <= set(row.ids)), None)
        if row and all(thing == design.find(thing.id) for thing in things):
            across = max(thing.x for thing in things) - min(thing.x for thing in things) + row.spacing
        if len(things) > 1 or things[0].base() is not None:
            for step in (across, 0.0), (-across, 0.0), (0.0, -down), (0.0, down):
                yield from repeated(*step)
        dx = dy = COPY_OFFSET
    nearby = (shift_on_board(box, side * dx * n, side * dy * n) for side in (1, -1) for n in range(1, _MOST_STACKED))
    yield from filter(any, dict.fromkeys(nearby))
