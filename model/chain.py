"""A run's links as a tree of steps, in which a row of tiles is one part."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from model.parts import Part
from model.run import Link, Run

_SAME_LEVEL = 1.0
"""px between the bases of two tiles of one row."""


@dataclass(eq=False)
class Step:
    """One part or row being set off. A part that started by itself is a step with no link, at depth 0."""

    parts: list[str]
    """In the order in which they started."""
    link: Link | None = None
    parent: "Step | None" = None
    depth: int = 0
    within: list[Link] = field(default_factory=list)
    """The links from tile to tile of its row."""

    def path(self) -> list["Step"]:
        """From where its chain began."""
        steps = [self]
        while steps[-1].parent:
            steps.append(steps[-1].parent)
        return steps[::-1]


def steps_of(run: Run) -> list[Step]:
    """Each comes after its parent. Something that is set off again, as a cradle's bobs are, is not a new step unless
    that makes a longer path on which it has not been.
    """
    parts = {part.id: part for part in run.design.things}
    latest: dict[str, Step] = {}
    steps = []
    for link in run.chain:
        if link.by not in latest:
            steps.append(latest.setdefault(link.by, Step([link.by])))
        source, earlier = latest[link.by], latest.get(link.target)
        if earlier and (earlier.depth > source.depth or any(link.target in step.parts for step in source.path())):
            continue
        if link.through is None and _in_one_row(parts[link.by], parts[link.target]):
            source.parts.append(link.target)
            source.within.append(link)
            latest[link.target] = source
        else:
            latest[link.target] = Step([link.target], link, source, source.depth + 1)
            steps.append(latest[link.target])
    return steps


def count_steps(steps: Sequence[Step]) -> int:
    """The links on the longest path."""
    return max((step.depth for step in steps), default=0)


def _in_one_row(one: Part, other: Part) -> bool:
    levels = [part.y + (part.base() or 0.0) for part in (one, other)]
    return one.is_tile and other.is_tile and abs(levels[0] - levels[1]) <= _SAME_LEVEL
