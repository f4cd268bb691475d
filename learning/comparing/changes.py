"""What changed from one design to another, counted as a pupil would count it."""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from learning.comparing.pairing import BY_ID, BY_SHAPE, BY_VALUES, Pair, identity, paired
from learning.comparing.rows import EVEN, Kept, by_level, rows_among, spacing_text
from learning.words import wording
from model.designs.design import Design
from model.designs.variables import derived, seat_of, value_title
from model.fields import Choice, Declared, Quantity, Reference
from model.language import amounts
from model.language.messages import Message, all_of, joined, uncapitalised
from model.parts import Part

DESIGN = "design"
"""The target of a change to gravity."""
_SAME_BASE = 1.0
"""px. The editor stands things on whole numbers."""


@dataclass(frozen=True)
class Difference:
    """One value that differs. For a part that only one design has, `field` is "part" and one side is None."""

    target: str
    field: str
    before: object
    after: object
    unit: str = dataclasses.field(default="", compare=False)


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
    return pairs, [_setting(DESIGN, first, second, "gravity"), *found] if first.gravity != second.gravity else found


class _Comparer:
    """The changes between two designs, given which thing is which."""

    def __init__(self, first: Design, second: Design, pairs: Sequence[Pair]) -> None:
        self._first, self._second = first, second
        self._kept = [(old, new) for old, new in pairs if old and new]
        self._removed = [old for old, new in pairs if old and not new]
        self._added = [new for old, new in pairs if new and not old]
        self._new_ids = {old.id: new.id for old, new in self._kept}

    def changes(self) -> list[Change]:
        edits = (change for old, new in self._kept for change in self._edits(old, new))
        return [*map(self._as_a_slide, _moves(self._kept)), *edits, *self._removals(), *self._additions()]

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
        for name, field in new.fields().items():
            if isinstance(field, Reference):
                yield from self._rewiring(old, new, name, field)
            elif name not in ("id", "x", "y") and getattr(old, name) != getattr(new, name):
                change = _setting(new.id, old, new, name)
                yield Change(change.text, (*change.differences, *shift))
                shift = ()

    def _rewiring(self, old: Part, new: Part, name: str, field: Reference) -> Iterator[Change]:
        before, after = getattr(old, name), getattr(new, name)
        if before and after:
            was, now = self._first.find(before), self._second.find(after)
            if self._new_ids.get(before) == after or identity(self._first, was) == identity(self._second, now):
                return
        elif not after and before not in self._new_ids:  # It went with what it named, if it named anything.
            return
        ends = (
            design.label_of(target) if target else uncapitalised(field.none)
            for design, target in ((self._first, before), (self._second, after))
        )
        difference = Difference(new.id, name, before or None, after or None)
        yield Change(joined((_title(new, name), joined(ends, " → ")), ", "), (difference,))

    def _removals(self) -> Iterator[Change]:
        for group in _rows_and_the_rest(self._removed):
            gone = {thing.id for thing in group}
            loosed = (
                Difference(new.id, name, target, None)
                for old, new in self._kept
                for name, target in old.references().items()
                if target in gone and not getattr(new, name)
            )
            row = Message("A row of {number} tiles removed", number=len(group))
            text = row if group[1:] else Message("{thing} removed", thing=group[0].label)
            yield Change(text, (*(Difference(old.id, "part", _data(old), None) for old in group), *loosed))

    def _additions(self) -> Iterator[Change]:
        for group in _rows_and_the_rest(self._added):
            row = Message("A row of {number} tiles added", number=len(group))
            text = row if group[1:] else Message("{thing} added", thing=group[0].label)
            yield Change(text, tuple(Difference(new.id, "part", None, _data(new)) for new in group))


def _setting(target: str, old: Declared, new: Declared, name: str) -> Change:
    before, after, field = getattr(old, name), getattr(new, name), new.fields()[name]
    if isinstance(field, Quantity):
        step = wording.from_to(before, after, field.unit)
    else:
        step = joined((field.shown[it] if isinstance(field, Choice) else str(it) for it in (before, after)), " → ")
    difference = Difference(target, name, before, after, getattr(field, "unit", ""))
    return Change(joined((_title(new, name), step), ", "), (difference,))


def _title(owner: Declared, name: str) -> str:
    label = str(owner.fields()[name].label)
    if not isinstance(owner, Part):
        return label
    return value_title(owner.label, label)


def _data(thing: Part) -> dict[str, object]:
    unset = {name: None for name, field in thing.fields().items() if isinstance(field, Reference)}
    return {"type": thing.kind, **thing.values(), **unset, **thing.references()}


def _rows_and_the_rest(things: Sequence[Part]) -> list[list[Part]]:
    rows = list(rows_among(things))
    in_rows = {tile.id for row in rows for tile in row}
    return [*rows, *([thing] for thing in things if thing.id not in in_rows)]


def _kept_its_footing(old: Part, new: Part) -> bool:
    before, after = old.base() or 0.0, new.base() or 0.0
    return before != after and abs(old.y + before - new.y - after) <= _SAME_BASE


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
