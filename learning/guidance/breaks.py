"""Where a machine broke: at the first link that an earlier run had, or else next to its last moving part."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

import numpy as np

from learning.guidance.findings import has_moved
from learning.guidance.nearness import Miss, nearest
from model.designs.carrying import joined_to
from model.designs.design import Design
from model.designs.joining import glued_down, tied_pairs
from model.geometry.bodies import Motion
from model.geometry.joints import Hinge
from model.parts import Part
from model.pausing import paced
from model.runs.chain import ChainStep, furthest, has_chain, steps_of
from model.runs.outlines import Outline, gap_between, outline
from model.runs.run import Link, Run

CLEARLY_NEAR: Final = 60.0
"""px. Of several parts that were never set off, none that is further than this is said to be the one that was meant."""


class Reached(NamedTuple):
    """How far a run got."""

    design: Design
    steps: int
    links: tuple[Link, ...]
    """In order of time: along its longest path, tile by tile, and to what the parts of that let go through gates."""

    def is_of(self, design: Design) -> bool:
        """Whether this is still that machine: at least half of its parts are where they were."""
        places = {(part.id, part.x, part.y) for part in design.things}
        return 2 * sum((part.id, part.x, part.y) in places for part in self.design.things) >= len(self.design.things)


class Cast(NamedTuple):
    movers: list[Part]
    idle: list[Part]
    """They could have moved, and nothing moved them."""
    released: list[Part]
    """A gate let them go, and they stayed where they were."""
    waiting: dict[str, list[Part]]
    """By the gate, which nothing crossed."""


def reached(run: Run) -> Reached:
    steps = steps_of(run)
    if (end := furthest(steps)) is None:
        return Reached(run.design, 0, ())
    path = set(end.path())
    # Such as a spring that sends the path's own ball on its way, which is a step aside and yet is needed.
    aside = [it.link for it in steps if it.link and it.link.through and it.parent in path and it not in path]
    links = [*_links_to(end), *(link for link in aside if link.t < end.t)]
    return Reached(run.design, end.depth, tuple(sorted(links, key=lambda link: link.t)))


def furthest_yet(run: Run, earlier: Reached | None) -> Reached:
    """What the next run is to be compared with."""
    now = reached(run)
    is_short = earlier and earlier.steps > now.steps and earlier.is_of(run.design) and run.goal_time is None
    return earlier if earlier and is_short else now


def _links_to(end: ChainStep) -> Iterator[Link]:
    path = end.path()
    for step, following in zip(path, [*path[1:], None], strict=True):
        yield from [step.link] if step.link else ()
        yield from (it for it in step.within if following is None or it.t <= following.t)


def lost_link(run: Run, end: ChainStep | None, earlier: Reached | None) -> Link | None:
    """If an earlier run got further, the first of its links whose target nothing has set off this time."""
    if earlier is None or earlier.steps <= (end.depth if end else 0) or not earlier.is_of(run.design):
        return None
    going = _in_chain(run)
    return next((link for link in earlier.links if link.target not in going), None)


def is_by_joint(design: Design, link: Link) -> bool:
    """Whether it was passed on by a joint, so that how near its two things came means nothing."""
    return not link.through and not {(link.by, link.target), (link.target, link.by)}.isdisjoint(
        tied_pairs(design.things)
    )


def _in_chain(run: Run) -> set[str]:
    return joined_to(run.design, {name for link in run.chain for name in (link.by, link.target)})


def cast_of(run: Run) -> Cast:
    cast = Cast([], [], [], {})
    crossed = {event.target for event in run.events if event.kind == "gate"}
    moved = {part.id for part in paced(run.design.things) if has_moved(run, part)}
    started, fixed = _in_chain(run) | joined_to(run.design, moved), glued_down(run.design.things)
    for part in paced(run.design.things):
        if part.id in fixed or {type(joint) for joint in part.joints()} == {Hinge}:  # It has nothing to do.
            continue
        if (gate := part.references().get("waits_for")) and gate not in crossed:
            cast.waiting.setdefault(gate, []).append(part)
        elif part.id in started:
            if part.body().motion is not Motion.FIXED:
                cast.movers.append(part)
        elif part.body().mass and has_chain(run):
            (cast.released if gate else cast.idle).append(part)
    return cast


def miss_of(run: Run, link: Link, cast: Cast) -> Miss | None:
    """How near a lost link came to happening, if both its ends are still there."""
    sources, targets = (joined_to(run.design, [name]) for name in (link.by, link.target))
    by = [part for part in cast.movers if part.id in sources]
    wanted = [link.through] if link.through in cast.waiting else [it.id for it in cast.idle if it.id in targets]
    return _nearest_after(run, by, [part for part in run.design.things if part.id in wanted], 0.0)


def miss_at(run: Run, end: ChainStep | None, cast: Cast) -> Miss | None:
    """What the chain's last part came nearest to, if it is clear that it was meant to reach that."""
    targets = [*cast.idle, *(part for part in run.design.things if part.id in cast.waiting)]
    has_link = end is not None and (end.link is not None or bool(end.within))
    movers = [part for part in cast.movers if part.id in end.parts] if end and has_link else cast.movers
    miss = _nearest_after(run, movers, targets, end.t if end and end.link else 0.0)
    if miss is None or _is_walled_off(run.design, miss):
        return None
    whole = joined_to(run.design, [miss.target.id])
    has_rival = any(not (it.id in whole or (it.is_tile and miss.target.is_tile)) for it in targets)
    return None if has_rival and miss.distance > CLEARLY_NEAR else miss


def _nearest_after(run: Run, movers: Sequence[Part], targets: Sequence[Part], since: float) -> Miss | None:
    """The log comes first, since a touch can fall between two samples."""
    moving, unmoved = ({part.id: part for part in parts} for parts in (movers, targets))
    met = {pair[::way] for pair in tied_pairs(run.design.things) for way in (1, -1)}  # They need not come near.
    for event in run.events:
        by, target = event.by or "", event.target
        by, target = (by, target) if by in moving else (target, by)
        if event.kind == "contact" and by in moving and target in unmoved:
            if event.t >= since and event.t > run.t[1]:
                return Miss(moving[by], unmoved[target], event.t, 0.0, ((event.x, event.y),) * 2)
            met.add((by, target))
    sensors = {part.id for part in targets if part.body().sensor}

    def can_set_off(mover: Part, target: Part) -> bool:
        return bool(mover.tracked) if target.id in sensors else (mover.id, target.id) not in met

    return nearest(run, movers, targets, can_set_off, since)


def _is_walled_off(design: Design, miss: Miss) -> bool:
    """Whether something fixed, such as a shelf, lies across the gap."""
    start, end = (complex(*point) for point in miss.points)
    if start == end:
        return False
    values = (start + end) / 2, (end - start) / abs(end - start), abs(end - start) / 2, 0.0, 0.0
    line = Outline._make(np.full((1, 1), it) for it in values)
    down = glued_down(design.things)
    fixed = [part for part in design.things if part.body().motion is Motion.FIXED or part.id in down]
    walls = [part for part in fixed if part.is_solid]
    return any(gap_between(line, outline(part)).width[0] < -1 for part in paced(walls))
