"""What changed from one design to another, counted as a pupil would count it."""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from learning.comparing.following import followed
from learning.comparing.pairing import BY_ID, BY_SHAPE, BY_VALUES, Pair, identity, paired
from learning.comparing.rows import EVEN, SAME_BASE, Kept, by_level, rows_among, spacing_text
from learning.words import wording
from model.designs.blueprints import anchor_fields, place_fields
from model.designs.design import CONDITIONS, Design
from model.designs.joining import groups, hinges
from model.designs.variables import DERIVED_LABELS, derived, seat_of, value_title
from model.fields import Choice, Declared, Flag, OptionalQuantity, Quantity, Reference, References, Sections
from model.language import amounts
from model.language.messages import Message, all_of, joined, uncapitalised
from model.parts import Part

DESIGN = "design"
"""The target of a change to gravity or the air."""
_SWITCHED = {True: Message("on", context="a tick box"), False: Message("off", context="a tick box")}
_END_MOVES = Message("The first end of {thing} moved {way}"), Message("The second end of {thing} moved {way}")
_REMOVED = Message("{thing} removed"), Message("{things} removed"), Message("A row of {number} tiles removed")
_ADDED = Message("{thing} added"), Message("{things} added"), Message("A row of {number} tiles added")


@dataclass(frozen=True)
class Difference:
    """One value that differs. For a part that only one design has, `field` is "part" and one side is None."""

    target: str
    field: str
    before: object
    after: object
    unit: str = dataclasses.field(default="", compare=False)
    follows: bool = dataclasses.field(default=False, compare=False)
    """It only went with another."""


@dataclass(frozen=True)
class Change:
    """One thing that was done, which may alter several values."""

    text: str
    differences: tuple[Difference, ...]


def changes(first: Design, second: Design) -> list[Change]:
    """A design's name, its way of ending, and its parts' ids and order change no motion and are not counted."""
    return matched(first, second)[1]


def matched(first: Design, second: Design) -> tuple[list[Pair], list[Change]]:
    """Which thing is which, and what changed. Ids usually tell, but made-up ones shift when a part is inserted."""
    tried: list[tuple[list[Pair], list[Change]]] = []
    for clues in (BY_ID, BY_VALUES, BY_SHAPE):
        pairs = paired(first, second, clues)
        if any(pairs == earlier for earlier, _ in tried):
            continue
        tried.append((pairs, _Comparer(first, second, pairs).changes()))
        if not tried[-1][1]:
            break
    pairs, found = min(tried, key=lambda reading: len(reading[1]))
    own = (_setting(DESIGN, first, second, it) for it in CONDITIONS if getattr(first, it) != getattr(second, it))
    return pairs, [*own, *found]


class _Comparer:
    """The changes between two designs, given which thing is which."""

    def __init__(self, first: Design, second: Design, pairs: Sequence[Pair]) -> None:
        self._first, self._second = first, second
        self._kept = [(old, new) for old, new in pairs if old and new]
        self._removed = [old for old, new in pairs if old and not new]
        self._added = [new for old, new in pairs if new and not old]
        self._new_ids = {old.id: new.id for old, new in self._kept}
        self._causes = followed(first, self._kept)

    def changes(self) -> list[Change]:
        whole = [(old, new) for old, new in self._kept if self._moves_whole(old, new)]
        for _, new in (pair for pair in whole if pair[1].anchors()):
            self._causes |= {(new.id, name): new.id for name in place_fields(type(new))}
        ends = (change for old, new in self._kept if new.anchors() for change in self._ends(old, new))
        edits = (change for old, new in self._kept for change in self._edits(old, new))
        found = self._with_followers([*map(self._as_a_slide, _moves(whole)), *ends, *edits])
        return [*found, *self._removals(), *self._additions()]

    def _moves_whole(self, old: Part, new: Part) -> bool:
        """Whether any move of it is one of its own, which takes all its points along."""
        if _reshaping(old, new):
            return False
        if not new.anchors():
            return (new.id, "x") not in self._causes and (new.id, "y") not in self._causes
        steps = [_step(old, new, *point) for point in _points(new)]
        is_rigid = all(steps) and all(abs(step - steps[0]) <= EVEN for step in steps)
        return is_rigid and any(self._own_points(old, new)) and not self._retied(old, new)

    def _retied(self, old: Part, new: Part) -> dict[str, tuple[str, str]]:
        return {on: (x, y) for on, x, y in anchor_fields(type(new)) if self._is_rewired(old, new, on)}

    def _own_points(self, old: Part, new: Part) -> Iterator[tuple[str, str]]:
        """Those that neither went with their thing, nor were put on another."""
        retied = self._retied(old, new).values()
        return (it for it in _points(new) if it not in retied and (new.id, it[0]) not in self._causes)

    def _ends(self, old: Part, new: Part) -> Iterator[Change]:
        for point in self._own_points(old, new):
            if step := _step(old, new, *point):
                text = _END_MOVES[_points(new).index(point)].format(thing=new.label, way=_way(step))
                yield Change(text, _shifted(old, new, *point))

    def _with_followers(self, found: list[Change]) -> list[Change]:
        """Each value that only followed goes with the first change to what it followed."""
        kept = {new.id: (old, new) for old, new in self._kept}
        told = {(it.target, it.field) for change in found for it in change.differences}
        for (target, name), cause in self._causes.items():
            if (target, name) in told or getattr(kept[target][0], name) == getattr(kept[target][1], name):
                continue
            change = _setting(target, *kept[target], name)
            places = (n for n, it in enumerate(found) if any(other.target == cause for other in it.differences))
            if (place := next(places, None)) is None:
                found.append(change)
            else:
                value = dataclasses.replace(change.differences[0], follows=True)
                found[place] = Change(found[place].text, (*found[place].differences, value))
        return found

    def _as_a_slide(self, move: Change) -> Change:
        """A ball that has only been slid along its ramp has a new release height."""
        old, new = next(pair for pair in self._kept if pair[1].id == move.differences[0].target)
        was, now = seat_of(self._first, old), seat_of(self._second, new)
        if not was or not now or was.ramp != now.ramp or move.differences[-1].target != new.id:
            return move
        before, after = next(derived(self._first, old)), next(derived(self._second, new))
        step = wording.from_to(before.value, after.value, after.unit)
        text = joined((after.title(self._second), step), ", ")
        return Change(text, move.differences) if before.value != after.value else move

    def _edits(self, old: Part, new: Part) -> Iterator[Change]:
        """Growing or turning on the spot shifts a centre, and that goes with the first such edit."""
        shift = _shifted(old, new, "y") if _kept_its_footing(old, new) else ()
        retied, apart = self._retied(old, new), ("id", *place_fields(type(new)))
        if reshaping := _reshaping(old, new):
            differences = (it for name in reshaping for it in _setting(new.id, old, new, name).differences)
            yield Change(Message("{thing} reshaped", thing=new.label), tuple(differences))
            apart += reshaping
        for name, field in new.fields().items():
            if isinstance(field, References):
                yield from self._rethreading(old, new, name)
            elif isinstance(field, Reference):
                point = retied.pop(name, ())
                if self._is_rewired(old, new, name):
                    yield self._rewiring(old, new, field, () if point in retied.values() else point)
            elif name not in apart and getattr(old, name) != getattr(new, name) and (new.id, name) not in self._causes:
                change = _setting(new.id, old, new, name)
                yield Change(change.text, (*change.differences, *shift))
                shift = ()

    def _is_same(self, before: str, after: str) -> bool:
        was, now = self._first.find(before), self._second.find(after)
        return self._new_ids.get(before) == after or identity(self._first, was) == identity(self._second, now)

    def _is_rewired(self, old: Part, new: Part, name: str) -> bool:
        before, after = getattr(old, name), getattr(new, name)
        if before and after:
            return not self._is_same(before, after)
        if before and before not in self._new_ids:  # It went with what it named, unless it was left on the backboard.
            return name in (it.on for it in anchor_fields(type(new)))
        return bool(before or after)

    def _rethreading(self, old: Part, new: Part, name: str) -> Iterator[Change]:
        """A list that only lost removed things, or gained added ones, changed with them."""
        before, after = getattr(old, name), getattr(new, name)
        was, now = [it for it in before if it in self._new_ids], [it for it in after if it in self._new_ids.values()]
        if len(was) != len(now) or not all(map(self._is_same, was, now)):
            lists = (
                all_of(map(design.label_of, ids)) if ids else uncapitalised(Message("Nothing"))
                for design, ids in ((self._first, before), (self._second, after))
            )
            difference = Difference(new.id, name, list(before), list(after))
            yield Change(joined((_title(new, name), joined(lists, " → ")), ", "), (difference,))

    def _threaded(self, gone: set[str], come: set[str]) -> Iterator[Difference]:
        """The lists that lost or gained these, and are otherwise as they were."""
        for old, new in (pair for pair in self._kept if pair[1].anchors()):
            for name in (name for name, field in new.fields().items() if isinstance(field, References)):
                before, after = getattr(old, name), getattr(new, name)
                if (gone & set(before) or come & set(after)) and not any(self._rethreading(old, new, name)):
                    yield Difference(new.id, name, list(before), list(after), follows=True)

    def _rewiring(self, old: Part, new: Part, field: Reference, point: Sequence[str]) -> Change:
        """An end that is put on another thing moves too."""
        name = str(field.name)
        before, after = getattr(old, name), getattr(new, name)
        ends = (
            design.label_of(target) if target else uncapitalised(field.none)
            for design, target in ((self._first, before), (self._second, after))
        )
        difference = Difference(new.id, name, before or None, after or None)
        text = joined((_title(new, name), joined(ends, " → ")), ", ")
        return Change(text, (difference, *_shifted(old, new, *point)))

    def _removals(self) -> Iterator[Change]:
        for group in _wholes(self._removed):
            gone = {thing.id for thing in group}
            loosed = (
                Difference(new.id, name, target, None)
                for old, new in self._kept
                for name, target in old.references().items()
                if target in gone and not new.anchors() and not getattr(new, name)
            )
            parts = (Difference(old.id, "part", _data(old), None) for old in group)
            yield Change(_said_of(group, *_REMOVED), (*parts, *loosed, *self._threaded(gone, set())))

    def _additions(self) -> Iterator[Change]:
        for group in _wholes(self._added):
            parts = (Difference(new.id, "part", None, _data(new)) for new in group)
            yield Change(_said_of(group, *_ADDED), (*parts, *self._threaded(set(), {new.id for new in group})))


def _reshaping(old: Part, new: Part) -> tuple[str, ...]:
    """If it was drawn anew: the fields that differ, of its shape, and of where and which way that sets off."""
    shapes = [name for name, field in new.fields().items() if isinstance(field, Sections)]
    names = (*shapes, "angle", "x", "y") if any(getattr(old, it) != getattr(new, it) for it in shapes) else ()
    return tuple(name for name in names if getattr(old, name) != getattr(new, name))


def _said_of(group: Sequence[Part], one: Message, several: Message, row: Message) -> str:
    if not group[1:]:
        return one.format(thing=group[0].label)
    if all(thing.is_tile for thing in group):
        return row.format(number=len(group))
    return several.format(things=wording.listed([it.label for it in sorted(group, key=lambda it: bool(it.anchors()))]))


def _setting(target: str, old: Declared, new: Declared, name: str) -> Change:
    before, after, field = getattr(old, name), getattr(new, name), new.fields()[name]
    if isinstance(field, OptionalQuantity) and None in (before, after):
        said = (uncapitalised(field.none) if it is None else amounts.setting(it, field.unit) for it in (before, after))
        step = joined(said, " → ")
    elif isinstance(field, Quantity):
        step = wording.from_to(before, after, field.unit)
    elif isinstance(field, Flag):
        step = joined((_SWITCHED[before], _SWITCHED[after]), " → ")
    else:
        step = joined((field.shown[it] if isinstance(field, Choice) else str(it) for it in (before, after)), " → ")
    difference = Difference(target, name, before, after, getattr(field, "unit", ""))
    title = _title(new, name)
    if name == "direction" and isinstance(old, Part) and isinstance(new, Part) and new.elevation:
        title, step = (
            value_title(new.label, DERIVED_LABELS[new.elevation]),
            wording.from_to(0.0 - before, 0.0 - after, "°"),
        )
    return Change(joined((title, step), ", "), (difference,))


def _title(owner: Declared, name: str) -> str:
    label = str(owner.fields()[name].label)
    if not isinstance(owner, Part):
        return label
    return value_title(owner.label, label)


def _data(thing: Part) -> dict[str, object]:
    values = {name: list(it) if isinstance(it := getattr(thing, name), tuple) else it for name in thing.fields()}
    ids = {name: values[name] or None for name, field in thing.fields().items() if isinstance(field, Reference)}
    return {"type": thing.kind, **values, **ids}


def _wholes(things: Sequence[Part]) -> list[list[Part]]:
    """What comes or goes at once: a row of tiles, or things that are pinned or glued, with what is fixed on them."""
    by_id = {thing.id: thing for thing in things}
    ties = [(hinge.a, hinge.b) for hinge in hinges(things) if hinge.a in by_id and hinge.b in by_id]
    for part in (thing for thing in things if thing.anchors()):
        named = [by_id[name] for name in part.references().values() if name in by_id]
        holders = [it for it in named if it.id in (anchor.on for anchor in part.anchors())]
        ties += [(part.id, it.id) for it in (*holders[:1], *(it for it in named if it.anchors()))]
    joined_up = [[thing for thing in things if thing.id in group] for group in map(set, groups(ties))]
    taken = {thing.id for group in joined_up for thing in group}
    rows = list(rows_among([thing for thing in things if thing.id not in taken]))
    taken |= {tile.id for row in rows for tile in row}
    return [*rows, *joined_up, *([thing] for thing in things if thing.id not in taken)]


def _points(thing: Part) -> list[tuple[str, str]]:
    names = place_fields(type(thing))
    return list(zip(names[::2], names[1::2], strict=True))


def _step(old: Part, new: Part, x: str, y: str) -> complex:
    return complex(getattr(new, x) - getattr(old, x), getattr(new, y) - getattr(old, y))


def _kept_its_footing(old: Part, new: Part) -> bool:
    before, after = old.base() or 0.0, new.base() or 0.0
    return before != after and abs(old.y + before - new.y - after) <= SAME_BASE


def _offset(old: Part, new: Part) -> complex:
    return complex(new.x - old.x, 0.0 if _kept_its_footing(old, new) else new.y - old.y)


def _shifted(old: Part, new: Part, *names: str) -> tuple[Difference, ...]:
    found = (Difference(new.id, name, getattr(old, name), getattr(new, name), "px") for name in names)
    return tuple(difference for difference in found if difference.before != difference.after)


def _moves(kept: Sequence[Kept]) -> Iterator[Change]:
    """A row's new spacing is one change, and so are all the moves by one offset."""

    def change(text: str, group: Sequence[Kept]) -> Change:
        axes = ((old, new, "xy" if _offset(old, new).imag else "x") for old, new in group)
        return Change(text, tuple(found for old, new, names in axes for found in _shifted(old, new, *names)))

    moved = {new.id: (old, new) for old, new in kept if _offset(old, new)}
    together = [{new.id for _, new in group} for group in _by_offset(list(moved.values()))]
    for tiles in by_level(kept) if moved else ():
        own = {new.id for _, new in tiles if new.id in moved}
        with_others = any(own < group for group in together)
        if not with_others and not any(_offset(*tile).imag for tile in tiles) and (text := spacing_text(tiles)):
            yield change(text, [moved.pop(new.id) for _, new in tiles if new.id in own])
    for group in _by_offset(list(moved.values())):
        things, way = [new for _, new in group], _way(_offset(*group[0]))
        if len(next(rows_among(things), ())) == len(things):
            yield change(Message("The row of {number} tiles moved {way}", number=len(things), way=way), group)
        else:
            names = wording.listed([thing.label for thing in things])
            yield change(Message("{things} moved {way}", things=names, way=way), group)


def _by_offset(moved: Sequence[Kept]) -> list[list[Kept]]:
    groups: dict[complex, list[Kept]] = {}
    for pair in moved:
        offset = _offset(*pair)
        near = (other for other in groups if max(abs((other - offset).real), abs((other - offset).imag)) <= EVEN)
        groups.setdefault(next(near, offset), []).append(pair)
    return list(groups.values())


def _way(offset: complex) -> str:
    steps = (
        (offset.real, Message("{distance} right"), Message("{distance} left")),
        (offset.imag, Message("{distance} down"), Message("{distance} up")),
    )
    return all_of(
        (more if by > 0 else less).format(distance=amounts.setting(abs(by), "px")) for by, more, less in steps if by
    )
