"""The values that differ between two designs only because what carries them was moved, turned or resized."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from learning.comparing.rows import SAME_BASE, Kept
from model.designs.blueprints import anchor_fields, place_fields
from model.designs.carrying import SAME_SPOT, carried, joined_to
from model.designs.design import Design
from model.errors import Refusal
from model.geometry.pieces import Piece
from model.parts import Part

Causes = dict[tuple[str, str], str]
"""By a thing's id and the name of a field: the id of what it followed. Ids are those of the second design."""


def followed(first: Design, kept: Sequence[Kept]) -> Causes:
    if not any(thing.anchors() or thing.pitch_radius for thing in first.things):
        return {}
    now = {old.id: new for old, new in kept}
    changed = [(old, new) for old, new in kept if not old.anchors() and _lie(old) != _lie(new)]
    causes: Causes = {}
    foreseen = _foreseen(first, [(old, new, new) for old, new in changed])
    # Of several that turned together, the one that stayed in its place was turned first.
    for old, new in sorted(changed, key=lambda pair: (pair[0].x != pair[1].x, pair[0].y != pair[1].y)):
        if _shape(old) != _shape(new) and all(name != new.id for name, _ in causes):
            ways = (dict(_with_it(first, old, place, now)) for place in (old, new))
            causes = max(ways, key=len) | causes
            foreseen += _foreseen(first, [(old, new, new)])  # A ball that it turns has no angle to tell of that.
            if old.x == new.x and old.y != new.y and _stands_as_before(first, old, now):
                causes = {(new.id, "y"): new.id} | causes
    for part in foreseen:
        if part.anchors() and part.id in now:
            causes |= _fixed_on(first.find(part.id), part, now, {old.id for old, _ in changed})
    return causes


def _with_it(first: Design, old: Part, place: Part, now: dict[str, Part]) -> Iterator[tuple[tuple[str, str], str]]:
    """The things that went with one that took a new shape at this place. A gear may itself have made way."""
    for thing in _foreseen(first, [(old, now[old.id], place)]):
        if not thing.anchors() and thing.id in now and (thing.id != old.id or place is old):
            was = first.find(thing.id)
            names = ("x", "y") if was is old else ("x", "y", *_differing(was, thing))
            if _agree(thing, now[thing.id], *names):
                own = (name for name in names if not _agree(was, thing, name))
                yield from (((now[thing.id].id, name), now[old.id].id) for name in own)


def _stands_as_before(first: Design, old: Part, now: dict[str, Part]) -> bool:
    """Whether it was only lifted, with what is joined to it, to keep them on the same level."""
    together = joined_to(first, [old.id]) & now.keys()
    before, after = (max(find(name).extent().bottom for name in together) for find in (first.find, now.__getitem__))
    return len(together) > 1 and abs(before - after) <= SAME_BASE


def _fixed_on(old: Part, foreseen: Part, now: dict[str, Part], changed: set[str]) -> Causes:
    new, causes = now[old.id], Causes()
    others = [it for it in _differing(old, foreseen) if it not in place_fields(type(old)) and _agree(foreseen, new, it)]
    for on, x, y in anchor_fields(type(old)):
        if (holder := getattr(old, on)) in changed and _agree(foreseen, new, x, y):
            causes |= {(new.id, name): now[holder].id for name in (x, y, *others)}
    return causes


def _foreseen(first: Design, changes: Sequence[tuple[Part, Part, Part]]) -> list[Part]:
    """What the board would make of each old thing taking the shape of the new, at the third one's place."""
    with suppress(Refusal):
        return carried(first, *(new.replace(id=old.id, x=place.x, y=place.y) for old, new, place in changes))
    return []


def _lie(thing: Part) -> Piece:
    """Its first piece on the board, whatever colour it was given."""
    return thing.pieces()[0].placed(thing.pose())


def _shape(thing: Part) -> tuple[float, ...]:
    piece = thing.placed()[0]
    return piece.length, piece.width, piece.angle, round(piece.x - thing.x, 6), round(piece.y - thing.y, 6)


def _differing(one: Part, other: Part) -> list[str]:
    return [name for name in one.fields() if getattr(one, name) != getattr(other, name)]


def _agree(one: Part, other: Part, *names: str) -> bool:
    return all(abs(getattr(one, name) - getattr(other, name)) <= SAME_SPOT for name in names)
