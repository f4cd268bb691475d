"""How a machine fell short: where its chain stopped, and what came nearest to going on."""

import math
from collections.abc import Iterator, Sequence
from typing import Final

from learning.guidance.breaks import Reached, cast_of, is_by_joint, lost_link, miss_at, miss_of
from learning.guidance.findings import Break, broken_link, has_moved, middle_at_end, tiles_moving
from learning.guidance.hindrances import hindrances, out_of_mesh
from learning.guidance.nearness import Miss, nearest
from learning.guidance.words import Mark, Sentence, Teller, distance, told_apart
from learning.words import wording
from model.geometry.bodies import Motion
from model.language import amounts
from model.parts import Part
from model.runs.chain import ChainStep, furthest
from model.runs.run import Link, Run
from model.runs.trails import wanted

JUST_STARTED: Final = 0.5
"""Seconds. A chain whose last link is this close to the time limit has not been seen to stop."""
_TOUCHING: Final = 0.05
"""px."""
_CLEAR_OF_LABELS: Final = 30
"""How far above the tiles, in px, the gap between them is drawn."""
_MOST_GATES: Final = 2

Told = Iterator[Sentence | Mark]


def shortfall(teller: Teller, earlier: Reached | None) -> Told:
    run = teller.run
    if run.outcome == "limit":  # Nobody knows how it would have ended.
        return
    fallen = {event.target for event in run.events if event.kind == "fallen"}
    standing = [tile for tile in teller.tiles if tile.id not in fallen]
    toppling = bool(standing) and tiles_moving(run, teller.tiles)
    if standing:
        yield _tiles(teller, standing, toppling)
    if run.goal_time is not None:
        return
    yield from _wheels(teller)
    chain = [] if toppling else list(_chain(teller, standing, earlier))
    # The card scrolls to its end, so the place to look, and then the reason, come last.
    if any(isinstance(item, Mark) for item in chain):
        yield from (*_goal(teller, only_if_nearer=True), *chain)
    else:
        yield from (*chain, *_goal(teller, only_if_nearer=False))
    yield from hindrances(teller, lost_link(run, furthest(teller.steps), earlier))


def _tiles(teller: Teller, standing: Sequence[Part], toppling: bool) -> Sentence:
    run, thing = teller.run, teller.followed
    tiles, names = len(teller.tiles), teller.names(standing)
    if toppling:
        return teller.say(run.duration, "tiles", "tiles fell", "tiles moving", fallen=run.fallen, count=tiles)
    if run.fallen:
        key = "did not fall" if standing[1:] else "one did not fall"
        return teller.find("tiles", "tiles fell", key, fallen=run.fallen, count=tiles, thing=names, things=names)
    met = _met_by(run, thing) if thing else set()
    if hit := [tile for tile in standing if tile.id in met]:
        return teller.find("tiles", "touched, none fell", thing=teller.name(thing), others=teller.names(hit))
    return teller.find("tiles", "none fell")


def _met_by(run: Run, thing: Part) -> set[str | None]:
    pairs = ((event.by, event.target) for event in run.events if event.kind == "contact")
    return {name for pair in pairs if thing.id in pair for name in pair} - {thing.id}


def _wheels(teller: Teller) -> Told:
    touched = {event.target for event in teller.run.events if event.kind == "contact"}
    untouched = [part for part in teller.run.design.parts if part.drive() and part.id not in touched]
    if teller.followed and untouched:
        yield teller.find("wheels", "never touched", thing=teller.name(teller.followed), others=teller.names(untouched))


def _chain(teller: Teller, standing: Sequence[Part], earlier: Reached | None) -> Told:
    run, end = teller.run, furthest(teller.steps)
    movers, idle, released, waiting = cast = cast_of(run)
    if not (idle or released or waiting or standing or run.design.goals):
        yield from _bob(teller)
        return
    if run.outcome == "timeout" and end and run.duration - teller.steps[-1].t < JUST_STARTED:
        yield teller.find("chain", "still going")
        return

    lost = lost_link(run, end, earlier)
    miss = miss_of(run, lost, cast) if lost and lost.target in teller.parts else miss_at(run, end, cast)
    if lost and earlier and is_by_joint(earlier.design, lost):
        miss = None
    if lost and miss and run.outcome == "timeout" and miss.distance > _TOUCHING and miss.t >= run.t[-2]:
        yield teller.find("chain", "still going")  # It was on its way, and has not missed.
        return
    due = {link.through: link.t for link in reversed(earlier.links)} if lost and earlier else {}
    by_blame = sorted(waiting, key=lambda gate: (miss is not None and gate == miss.target.id, -due.get(gate, math.inf)))
    for gate in by_blame[-_MOST_GATES:]:
        key, names = "some wait" if waiting[gate][1:] else "one waits", teller.names(waiting[gate])
        yield teller.find(f"waiting {gate}", key, thing=names, things=names, gate=teller.name(gate))
    tiles = {tile.id for tile in teller.tiles}
    if (movers or end) and (unused := teller.wholes([part for part in idle if part.id not in tiles])):
        yield teller.find("idle", "not set off", things=teller.names(unused))
    for part in released[:_MOST_GATES]:
        gate = part.references()["waits_for"]
        yield teller.find(f"released {part.id}", "let go, stayed", thing=teller.name(part), gate=teller.name(gate))
    row = broken_link(run) if standing else None
    if lost and earlier and not (row and row.standing and row.standing.id == lost.target):
        by, target = (teller.name(it) if it in teller.parts else earlier.design.label_of(it) for it in lost[1:3])
        yield teller.find("chain", "lost link", by=by, target=target)
    elif row and not _led_on(teller.steps, row.last) and (miss is None or miss.target.is_tile):
        yield from _break(teller, row)
        if row.standing:
            return
    elif end and (link := end.link) and (idle or waiting or not _only_moves_it(teller, link)):
        slots = {"step": end.depth, "by": teller.name(link.by), "target": teller.name(link.target)}
        key = "chain stopped at a row" if end.within else "chain stopped"
        yield teller.find("chain", key, number=len(end.parts), **slots)
    missed = [*idle, *(part for part in movers if lost and part.id == lost.target)]
    yield from list(out_of_mesh(teller, missed)) or (_miss(teller, miss) if miss else _bob(teller))


def _only_moves_it(teller: Teller, link: Link) -> bool:
    """As a car's motor or a crane's rope does. With nothing else to set off, that is no chain that stopped."""
    return teller.parts[link.by].body().motion is Motion.FIXED or is_by_joint(teller.run.design, link)


def _led_on(steps: Sequence[ChainStep], tile: Part) -> bool:
    """Whether the chain went on from this tile's row to something else."""
    return any(step.parent and tile.id in step.parent.parts for step in steps)


def _miss(teller: Teller, miss: Miss) -> Told:
    is_gate = bool(miss.target.body().sensor)
    touched = miss.distance <= _TOUCHING and not is_gate
    yield teller.find(
        "miss",
        "too gentle" if touched else "middle nearest" if is_gate else "nearest",
        thing=teller.name(miss.mover),
        other=teller.name(miss.target),
        time=wording.seconds(miss.t),
        distance=distance(miss.distance),
    )
    if touched:
        yield teller.mark("too gentle", miss.points[1])
    else:
        yield teller.mark("missed", *miss.points, distance=distance(miss.distance))


def _bob(teller: Teller) -> Told:
    """A bob is there to hit something, so it is a finding if a ball and the bobs all move and never meet."""
    run, thing = teller.run, teller.followed
    bobs = [part for part in run.design.things if part.body().swivels and has_moved(run, part)]
    others = [part for part in run.design.things if part.tracked and not part.body().swivels]
    thing = thing if thing in others else next(iter(others), None)
    busy = {name for link in run.chain for name in (link.by, link.target)}
    if (
        thing is None
        or not has_moved(run, thing)
        or not (busy | _met_by(run, thing)).isdisjoint(bob.id for bob in bobs)
    ):
        return
    if miss := nearest(run, [thing], bobs):
        apart, time = distance(miss.distance), wording.seconds(miss.t)
        yield teller.find(
            "miss", "never met", thing=teller.name(thing), other=teller.name(miss.target), time=time, distance=apart
        )
        yield teller.mark("missed", *miss.points, distance=apart)


def _break(teller: Teller, link: Break) -> Told:
    run, tile, standing = teller.run, teller.name(link.last), link.standing
    yield teller.mark("last", middle_at_end(run, link.last))
    if standing is None:
        yield teller.find("chain", "none in its way", tile=tile)
        return
    lengths = told_apart(link.gap, link.reach)
    gap, reach = lengths or (amounts.setting(link.gap, "px", 1),) * 2
    if lengths is None:
        key = "just out of reach"
    elif link.gap > link.reach:
        key = "out of reach"
    else:
        key = "tipped" if link.tipped >= 1 else "stood"
    angle = amounts.fixed(link.tipped, 0, "°")
    yield teller.find(
        "chain", "row stopped", key, tile=tile, next=teller.name(standing), gap=gap, reach=reach, angle=angle
    )
    yield teller.mark("standing", middle_at_end(run, standing))
    level = max(min(link.last.extent().top, standing.extent().top) - _CLEAR_OF_LABELS, 0)
    yield teller.mark("gap", (link.edge, level), (link.edge + link.side * link.gap, level), gap=gap, reach=reach)


def _goal(teller: Teller, only_if_nearer: bool) -> Told:
    run = teller.run
    goals, things = run.design.goals, wanted(run.design)
    if goals and not things:
        yield teller.find("goal", "nothing wanted")
    miss = nearest(run, things, goals, lambda thing, goal: goal.notices(thing))
    if miss is None or (only_if_nearer and not miss.t):
        return
    rests = run.outcome == "settled" or not run.tracks[miss.mover.id].speed[-2:].any()
    away = distance(miss.distance)
    yield teller.find(
        "goal",
        "rests outside" if rests else "time ran out",
        "nearest to goal" if miss.t else "nearest at start",
        thing=teller.name(miss.mover),
        time=wording.seconds(miss.t),
        distance=away,
    )
    if miss.t:
        yield teller.mark("from goal", *miss.points, distance=away)
