"""Rows of tiles, hinged or loose: finding them, and saying what was done to their spacing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from learning.words import wording
from model.language import amounts
from model.language.messages import Message
from model.parts import Part

EVEN = 0.11
"""Lengths this close, in px, count as equal: positions may have been rounded to a tenth."""
SAME_BASE = 1.0
"""px. The editor stands things on whole numbers."""
SHORTEST_ROW = 3

Kept = tuple[Part, Part]
"""A thing before and after."""


def level(part: Part) -> float:
    """The y of what it stands on, to the nearest px."""
    return round(part.y + (part.base() or 0.0))


def rows_among(things: Iterable[Part]) -> Iterator[list[Part]]:
    """Tiles of one kind on one level that are evenly spaced, or else each within reach of the next."""
    levels: dict[tuple[str, float], list[Part]] = defaultdict(list)
    for tile in sorted((thing for thing in things if thing.is_tile), key=lambda tile: tile.x):
        levels[tile.kind, level(tile)].append(tile)
    for tiles in levels.values():
        gaps = np.diff([tile.x for tile in tiles])
        rows = [[tiles[0]]]
        for index, (left, right) in enumerate(pairwise(tiles)):
            box = left.extent()
            repeated = np.count_nonzero(abs(gaps[max(index - 1, 0) : index + 2] - gaps[index]) <= EVEN) > 1
            if not repeated and right.extent().left - box.right > box.bottom - box.top:
                rows.append([])
            rows[-1].append(right)
        yield from (row for row in rows if len(row) >= SHORTEST_ROW)


def by_level(kept: Iterable[Kept]) -> Iterable[list[Kept]]:
    """The tiles that share a level both before and after, from left to right."""
    levels: dict[tuple[float, float], list[Kept]] = defaultdict(list)
    for old, new in sorted(kept, key=lambda pair: pair[0].x):
        if old.is_tile and new.is_tile:
            levels[level(old), level(new)].append((old, new))
    return levels.values()


def spacing_text(tiles: Sequence[Kept]) -> str | None:
    """The one change of spacing that explains all the moves on a level, if there is one."""
    moved = [index for index, (old, new) in enumerate(tiles) if old.x != new.x]
    if len(moved) < 2:
        return None
    first, last = moved[0], moved[-1]
    span = tiles[first : last + 1]
    as_one = np.ptp([new.x - old.x for old, new in span]) <= EVEN and len(moved) == len(span)
    if as_one and (first == 0) != (last == len(tiles) - 1):
        (old_left, left), (old_right, right) = tiles[first - 1 : first + 1] if first else tiles[last : last + 2]
        if left.x < right.x:
            step = wording.from_to(old_right.x - old_left.x, right.x - left.x, "px")
            return Message("Spacing from {first} to {last}, {values}", first=left.label, last=right.label, values=step)
    # A respaced row keeps at most one tile where it was: at either end, or within.
    for row in (tiles[first - 1 : last + 1] if first else (), tiles[first : last + 2], span):
        if len(row) >= SHORTEST_ROW and len(row) - len(moved) <= 1 and (step := _respacing(row)):
            ends = {"first": row[0][1].label, "last": row[-1][1].label}
            return Message("Spacing of the row from {first} to {last}, {values}", values=step, **ends)
    return None


def _respacing(row: Sequence[Kept]) -> str:
    before, after = (np.array([right[side].x - left[side].x for left, right in pairwise(row)]) for side in (0, 1))
    if after.min() <= 0 or before.min() <= 0 or np.abs(after - before).sum() <= EVEN:
        return ""
    old, new = float(before.mean()), float(after.mean())
    if np.ptp(after) <= EVEN:
        if np.ptp(before) <= EVEN:
            return wording.from_to(old, new, "px")
        return Message("uneven → {distance}", distance=amounts.setting(new, "px"))
    stretched = np.abs(after - before * new / old).max() <= EVEN or np.ptp(after - before) <= EVEN
    return Message("{values} on average", values=wording.from_to(old, new, "px")) if stretched else ""
