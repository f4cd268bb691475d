"""A run's links as a tree of steps, in which a row of tiles is one part, and so are things that are pinned or glued."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from model.designs.design import Design
from model.designs.joining import assembly_of
from model.geometry.pieces import Box
from model.runs.run import Link, Run

_BEFORE_CHAINS = "1"
"""The version of the model that recorded no links."""


@dataclass(eq=False)
class ChainStep:
    """One part, row or assembly being set off. A part that started by itself is a step with no link, at depth 0."""

    t: float
    """Of its link; at depth 0, of the first link that leaves it."""
    parts: list[str]
    """A row's are in the order in which they started. An assembly's begin with the one that its link names."""
    link: Link | None = None
    parent: "ChainStep | None" = None
    depth: int = 0
    within: list[Link] = field(default_factory=list)
    """The link of each tile that joined its row."""
    again: bool = False
    """Its first part is in an earlier step too."""

    @property
    def last(self) -> str:
        """The part that was set off last."""
        return self.within[-1].target if self.within else self.parts[0]

    def path(self) -> list["ChainStep"]:
        """From where its chain began."""
        steps = [self]
        while steps[-1].parent:
            steps.append(steps[-1].parent)
        return steps[::-1]


def has_chain(run: Run) -> bool:
    return run.model_version != _BEFORE_CHAINS


def between_parts(design: Design, links: Iterable[Link]) -> Iterator[Link]:
    """Of the links between bodies. An assembly does not set itself off, and one cause sets off all of it at once."""
    first = {name: group[0] for name, group in assembly_of(design.things).items()}
    latest: dict[str, Link] = {}
    for link in dict.fromkeys(links):
        by, target = (first.get(name, name) for name in (link.by, link.target))
        before = latest.get(target)
        is_repeat = before and before.target != link.target and first.get(before.by, before.by) == by
        if link.by != link.target and (link.through or not (by == target or is_repeat)):
            latest[target] = link
            yield link


def steps_of(run: Run) -> list[ChainStep]:
    """In order of time. Something that is set off again, as a cradle's bobs are, is not a new step unless that makes
    a longer path on which it has not been.
    """
    if not run.chain:
        return []
    tree = _Tree(run.design)
    for link in run.chain:
        tree.add(link)
    return tree.steps


def count_steps(steps: Sequence[ChainStep]) -> int:
    """The links on the longest path."""
    return max((step.depth for step in steps), default=0)


def furthest(steps: Sequence[ChainStep]) -> ChainStep | None:
    """The end of the longest path; of several, the last to be reached."""
    return max(reversed(steps), key=lambda step: step.depth, default=None)


def main_steps(steps: Sequence[ChainStep], most_aside: int = 24) -> list[ChainStep]:
    """The longest path, and the earliest others that bring in a new part, each with all that led to it."""
    end = furthest(steps)
    kept = set(end.path() if end else ())
    room = len(kept) + most_aside
    for step in steps:
        if len(kept) < room and not step.again and (step.link or step.within):
            with_it = kept.union(step.path())
            kept = with_it if len(with_it) <= room else kept
    return [step for step in steps if step in kept]


class _Tree:
    """Sets of steps are kept as bits, since a tumbling pile has thousands of links on paths of a hundred steps."""

    def __init__(self, design: Design) -> None:
        self.steps: list[ChainStep] = []
        self._assembly = assembly_of(design.things)
        self._tiles = {tile.id: tile.extent() for tile in design.tiles if tile.id not in self._assembly}
        self._latest: dict[str, ChainStep] = {}
        self._bit: dict[ChainStep, int] = {}
        self._path: dict[ChainStep, int] = {}
        self._steps_with: dict[str, int] = defaultdict(int)
        self._rows_from: dict[ChainStep, list[ChainStep]] = defaultdict(list)

    def add(self, link: Link) -> None:
        source = self._latest.get(link.by) or self._begin(ChainStep(link.t, [link.by]))
        if self._path[source] & self._steps_with[link.target]:
            return
        row, earlier = self._row_for(link, source), self._latest.get(link.target)
        # What is set off again from elsewhere, on a path as long, passes on that blow and not the earlier one.
        is_other_blow = earlier and earlier.link and not row and earlier.parent is not source
        if earlier and earlier.depth >= (row.depth if row else source.depth + (2 if is_other_blow else 1)):
            return
        if row:
            row.parts.append(link.target)
            row.within.append(link)
            self._enter(link.target, row)
        else:
            step = self._begin(
                ChainStep(link.t, [link.target], link, source, source.depth + 1, again=earlier is not None)
            )
            if link.target in self._tiles:
                self._rows_from[source].append(step)

    def _row_for(self, link: Link, source: ChainStep) -> ChainStep | None:
        """That of the tile which set this one off, or one next to it that the same thing has already set off."""
        if (tile := self._tiles.get(link.target)) is None:
            return None
        if link.through is None and link.by in self._tiles and _side_by_side(self._tiles[link.by], tile):
            return source
        rows = self._rows_from[source]
        return next((row for row in rows if any(_next_to(self._tiles[other], tile) for other in row.parts)), None)

    def _begin(self, step: ChainStep) -> ChainStep:
        self._bit[step] = 1 << len(self.steps)
        self._path[step] = self._bit[step] | (self._path[step.parent] if step.parent else 0)
        self.steps.append(step)
        step.parts += sorted(name for name in self._assembly.get(step.parts[0], ()) if name != step.parts[0])
        for part in step.parts:
            self._enter(part, step)
        return step

    def _enter(self, part: str, step: ChainStep) -> None:
        self._latest[part] = step
        self._steps_with[part] |= self._bit[step]


def _side_by_side(one: Box, other: Box) -> bool:
    """At least half of the shorter is level with the other, so a row may go up a stair but not off a shelf."""
    shared = min(one.bottom, other.bottom) - max(one.top, other.top)
    return 2 * shared >= min(one.bottom - one.top, other.bottom - other.top)


def _next_to(one: Box, other: Box) -> bool:
    return _side_by_side(one, other) and max(one.left - other.right, other.left - one.right) < one.bottom - one.top
