"""What changed from one design to another, counted as a pupil would count it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from learning import wording
from model.design import Design
from model.fields import Declared, Quantity
from model.parts import Ball, Domino, Part

DESIGN = "design"
"""The target of a change to gravity."""
EVEN = 0.11
"""Gaps this close, in px, count as equal: positions may have been rounded to a tenth."""
_SHORTEST_ROW = 3

Thing = Ball | Part
Pair = tuple[Thing | None, Thing | None]
"""The same thing in the first design and in the second, or None where it is missing."""
_Tiles = Sequence[tuple[Domino, Domino]]


@dataclass(frozen=True)
class Difference:
    """One value that differs. For a part that only one design has, `field` is "part" and one side is None."""

    target: str
    field: str
    before: object
    after: object


@dataclass(frozen=True)
class Change:
    """One thing that was done, which may alter several values."""

    text: str
    differences: tuple[Difference, ...]


def changes(first: Design, second: Design) -> list[Change]:
    """A design's name, and its parts' ids and order, change nothing that happens and are not counted."""
    return [*_field_changes(DESIGN, "", first, second, ["gravity"]), *_changes(pairs(first, second))]


def pairs(first: Design, second: Design) -> list[Pair]:
    """Which part is which. Ids usually tell, but those made up for a file shift when a part is inserted."""
    by_id = _paired(first, second, ("id", "values"))
    if all(old and new and _values(old) == _values(new) for old, new in by_id):
        return by_id
    return min(by_id, _paired(first, second, ("values", "id")), key=lambda pairing: len(_changes(pairing)))


def _paired(first: Design, second: Design, clues: Sequence[str]) -> list[Pair]:
    found: list[Pair] = [(first.ball, second.ball)]
    olds, news = ({part.id: part for part in design.parts} for design in (first, second))

    def key(part: Part, clue: str) -> object:
        return part.kind, {"id": part.id, "values": _values(part)}.get(clue)

    for clue in (*clues, "kind"):
        alike: dict[object, tuple[list[Part], list[Part]]] = defaultdict(lambda: ([], []))
        for side, parts in enumerate((olds, news)):
            for part in parts.values():
                alike[key(part, clue)][side].append(part)
        for before, after in alike.values():
            # A part that was removed and added again is recognised by its kind alone, if there is no other.
            if clue != "kind" or len(before) == len(after) == 1:
                found += [(olds.pop(old.id), news.pop(new.id)) for old, new in zip(before, after, strict=False)]
    return [*found, *((old, None) for old in olds.values()), *((None, new) for new in news.values())]


def _names(thing: Thing) -> list[str]:
    return [name for name in thing.fields() if name != "id"]


def _values(thing: Thing) -> tuple[object, ...]:
    return tuple(getattr(thing, name) for name in _names(thing))


def _changes(pairing: Sequence[Pair]) -> list[Change]:
    found = list(_row_changes(pairing))
    moved_with_row = {difference.target for change in found for difference in change.differences}
    for old, new in pairing:
        if old and new:
            if new.id not in moved_with_row and (moves := _moves(old, new)):
                found.append(Change(f"{new.label} moved {_shift(old, new)}", moves))
            others = [name for name in _names(new) if name not in ("x", "y")]
            found += _field_changes(new.id, new.label, old, new, others)
        elif thing := old or new:
            data = {"type": thing.kind, **thing.values()}
            difference = Difference(thing.id, "part", data if old else None, data if new else None)
            found.append(Change(f"{thing.label} {'removed' if old else 'added'}", (difference,)))
    return found


def _field_changes(target: str, owner: str, old: Declared, new: Declared, names: Sequence[str]) -> Iterator[Change]:
    for name in names:
        before, after, field = getattr(old, name), getattr(new, name), new.fields()[name]
        if before != after:
            subject = f"{owner} {str(field.label).lower()}" if owner else field.label
            step = wording.from_to(before, after, field.unit) if isinstance(field, Quantity) else f"{before} → {after}"
            yield Change(f"{subject}, {step}", (Difference(target, name, before, after),))


def _moves(old: Thing, new: Thing) -> tuple[Difference, ...]:
    both = (Difference(new.id, "x", old.x, new.x), Difference(new.id, "y", old.y, new.y))
    return tuple(difference for difference in both if difference.before != difference.after)


def _shift(old: Thing, new: Thing) -> str:
    steps = ((new.x - old.x, "right", "left"), (new.y - old.y, "down", "up"))
    return " and ".join(f"{wording.amount(abs(by), 'px')} {more if by > 0 else less}" for by, more, less in steps if by)


def _row_changes(pairing: Sequence[Pair]) -> Iterator[Change]:
    levels: dict[tuple[float, float], list[tuple[Domino, Domino]]] = defaultdict(list)
    for old, new in pairing:
        if isinstance(old, Domino) and isinstance(new, Domino):
            levels[old.y, new.y].append((old, new))
    for tiles in levels.values():
        tiles.sort(key=lambda tile: tile[0].x)
        moved = [index for index, tile in enumerate(tiles) if _moves(*tile)]
        if len(moved) > 1 and (text := _row_text(tiles, moved)):
            yield Change(text, tuple(difference for tile in tiles for difference in _moves(*tile)))


def _row_text(tiles: _Tiles, moved: Sequence[int]) -> str | None:
    """The one change that explains all the moves on a level, if there is one."""
    first, last = moved[0], moved[-1]
    span = tiles[first : last + 1]
    if np.ptp([new.x - old.x for old, new in span]) <= EVEN and len(moved) == len(span):
        if len(span) == len(tiles) >= _SHORTEST_ROW:
            return f"The row of {len(span)} tiles moved {_shift(*span[0])}"
        if (first == 0) != (last == len(tiles) - 1):
            (old_left, left), (old_right, right) = tiles[first - 1 : first + 1] if first else tiles[last : last + 2]
            if left.x < right.x:
                step = wording.from_to(old_right.x - old_left.x, right.x - left.x, "px")
                return f"Spacing from {left.label} to {right.label}, {step}"
    if span[0][0].y != span[0][1].y:
        return None
    # A respaced row keeps at most one tile where it was: at either end, or within.
    for row in (tiles[first - 1 : last + 1] if first else (), tiles[first : last + 2], span):
        if len(row) >= _SHORTEST_ROW and len(row) - len(moved) <= 1 and (step := _respacing(row)):
            return f"Spacing of the row from {row[0][1].label} to {row[-1][1].label}, {step}"
    return None


def _respacing(row: _Tiles) -> str:
    before, after = (np.array([right[side].x - left[side].x for left, right in pairwise(row)]) for side in (0, 1))
    if after.min() <= 0 or before.min() <= 0 or np.abs(after - before).sum() <= EVEN:
        return ""
    old, new = float(before.mean()), float(after.mean())
    if np.ptp(after) <= EVEN:
        return wording.from_to(old, new, "px") if np.ptp(before) <= EVEN else f"uneven → {wording.amount(new, 'px')}"
    stretched = np.abs(after - before * new / old).max() <= EVEN or np.ptp(after - before) <= EVEN
    return f"{wording.from_to(old, new, 'px')} on average" if stretched else ""
