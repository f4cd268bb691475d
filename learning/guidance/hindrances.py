"""What plainly kept a motor, a gear, a winch, a fan, a rope or a balloon from doing its work."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import Final

import numpy as np

from learning.guidance.findings import LAST_MOMENTS, has_moved
from learning.guidance.words import Mark, Sentence, Teller, distance
from learning.words import wording
from model.designs.joining import MESH_GAP, gearings, groups, path_of, tied_pairs
from model.engine.settings import SET_OFF_DISTANCE
from model.geometry.bodies import CUBIC_PX, Motion
from model.geometry.joints import BACKBOARD, Cord, Motor, Stream
from model.language import amounts
from model.parts import Part
from model.pausing import paced
from model.runs.chain import furthest
from model.runs.motion import stretches
from model.runs.run import Link, Run
from model.runs.trails import wanted

STALLED: Final = 0.01
"""A motor that turns at less than this share of its speed is not turning."""
NEARLY_FLOATS: Final = 2.5
"""A ball that is up to this many times as dense as the air is taken to be meant as a balloon."""
NEARLY_MESHED: Final = 40.0
"""px between two gears' rims."""
LET_OUT: Final = 50.0
"""px of new slack from which a winch is taken to turn the wrong way."""
_MOST_OF_A_KIND: Final = 2


def hindrances(teller: Teller, lost: Link | None) -> Iterator[Sentence]:
    """For a run that reached no goal. `lost` is the first link that an earlier run had and this one lacks."""
    for found in (_fans(teller), _ropes(teller), _winches(teller), _balloons(teller), _motors(teller, lost)):
        yield from islice(found, _MOST_OF_A_KIND)


def _started_at(run: Run, *parts: Part) -> float:
    """When the last of them stopped waiting for its gate, which may be never."""
    gates = {gate for part in parts if (gate := part.references().get("waits_for"))}
    crossings = ([it.t for it in run.events if (it.kind, it.target) == ("gate", gate)] for gate in gates)
    return max((min(times, default=math.inf) for times in crossings), default=0.0)


def _fans(teller: Teller) -> Iterator[Sentence]:
    things = () if teller.run.design.air else teller.run.design.things
    if fans := [part for part in things if any(isinstance(joint, Stream) for joint in part.joints())]:
        yield teller.find("air", "no air", things=teller.names(fans))


def _ropes(teller: Teller) -> Iterator[Sentence]:
    run = teller.run
    for name, extension in paced(list(run.extensions.items())):
        rope, spare = teller.parts[name], -float(extension.max())
        is_rope = rope.anchors() and not any(isinstance(it, Cord) and it.stretches for it in rope.joints())
        # A jerk can fall between two samples, so it must stay slack by more than it changes from one to the next.
        if is_rope and np.ptp(extension) >= SET_OFF_DISTANCE and spare > np.abs(np.diff(extension)).max():
            yield teller.find(f"slack {name}", "never taut", thing=teller.name(rope), distance=distance(spare))


def _winches(teller: Teller) -> Iterator[Sentence]:
    """Those whose motor is still letting out a rope that already hangs slack."""
    run = teller.run
    trains = {name: it for it in groups((a.id, b.id) for a, b, _ in gearings(run.design.things)) for name in it}

    def is_driving(name: str) -> bool:
        motors = (it for it in teller.parts[name].joints() if isinstance(it, Motor))
        return any(it.speed * run.angular_speeds[name][-1] > 0 for it in motors)

    for name, extension in paced(list(run.extensions.items())):
        rope = teller.parts[name]
        if not rope.anchors() or extension[-1] > min(extension[0], 0) - LET_OUT:
            continue
        path = path_of(next(it for it in rope.joints() if isinstance(it, Cord)), teller.parts)
        for end, way in ((path[0], 1), (path[-1], -1)):
            lets_out = end.drum and way * end.drum * run.angular_speeds[end.on][-1] < 0
            if lets_out and any(map(is_driving, trains.get(end.on, [end.on]))):
                yield teller.find(f"slack {name}", "let out", gear=teller.name(end.on), thing=teller.name(rope))
                break


def _balloons(teller: Teller) -> Iterator[Sentence]:
    run = teller.run
    if not run.design.air or not run.design.gravity:
        return
    pairs = tied_pairs(run.design.things)
    held = {name for pair in pairs if BACKBOARD in pair for name in pair}
    tied = {name: group for group in groups(pairs) for name in group}

    def air_mass(part: Part) -> float:
        return run.design.air * CUBIC_PX * part.body().bulk.volume

    for ball in paced([part for part in run.design.things if part.body().scores]):
        parts = [teller.parts[name] for name in tied.get(ball.id, [ball.id])]
        is_light = ball.body().mass <= air_mass(ball)
        weighed = parts if is_light else [ball]
        mass, air = sum(part.body().mass for part in weighed), sum(map(air_mass, weighed))
        is_free = all(part.id not in held and part.body().motion is Motion.FREE for part in weighed)
        if not is_free or ball.body().mass > NEARLY_FLOATS * air_mass(ball) or mass <= 1.01 * air:
            continue
        heights = run.tracks[max(weighed, key=lambda part: part.body().mass - air_mass(part)).id].y
        if heights[0] - heights[-1] < SET_OFF_DISTANCE and _started_at(run, *weighed) < run.duration:
            masses = {"mass": amounts.significant(mass, "balls"), "air": amounts.significant(air, "balls")}
            key = "load too heavy" if is_light else "too heavy"
            yield teller.find(f"heavy {ball.id}", key, thing=teller.name(ball), **masses)


def _had_further_to_go(teller: Teller, lost: Link | None) -> set[str]:
    """What the goal wants and what the chain stopped at, with all that is tied to them."""
    names = {thing.id for thing in wanted(teller.run.design)}
    if lost:
        names |= {lost.by} if lost.target in teller.parts else set()
    elif end := furthest(teller.steps):
        names.update(end.parts)
    tied = groups(tied_pairs(teller.run.design.things))
    return names.union(*(group for group in tied if not names.isdisjoint(group)))


def _motors(teller: Teller, lost: Link | None) -> Iterator[Sentence]:
    run = teller.run
    motors = [(part, it) for part in run.design.things for it in part.joints() if isinstance(it, Motor) and it.speed]
    unfinished = _had_further_to_go(teller, lost) if motors else set()
    for part, motor in paced(motors):
        start = _started_at(run, part, *(teller.parts[name] for name in (motor.a, motor.b) if name))
        if start > run.duration:
            continue
        own, other = (run.angular_speeds.get(name, np.zeros_like(run.t)) for name in (motor.a, motor.b))
        share, is_on = np.radians(own - other) / motor.speed, run.t >= start
        back = [it for it in stretches((share < -STALLED) & is_on) if np.ptp(run.t[it]) >= LAST_MOMENTS]
        still = [it for it in stretches((np.abs(share) <= STALLED) & is_on) if it.stop == len(run.t)]
        topic, thing = f"motor {part.id}", teller.name(part)
        if back:
            yield teller.find(topic, "turned back", thing=thing, time=wording.seconds(float(run.t[back[0].start])))
        elif still and (run.outcome == "settled" or np.ptp(run.t[still[0]]) >= LAST_MOMENTS):
            if share[is_on].max() <= STALLED:
                yield teller.find(topic, "stalled at once", thing=thing)
            elif {motor.a, motor.b} & unfinished:  # A winch that has done its work stalls too.
                yield teller.find(topic, "stalled", thing=thing, time=wording.seconds(float(run.t[still[0].start])))


def out_of_mesh(teller: Teller, missed: list[Part]) -> Iterator[Sentence | Mark]:
    """The nearest that a gear which turned is to meshing with one that it did not set off."""
    turning = [part for part in teller.run.design.things if part.pitch_radius and has_moved(teller.run, part)]
    gaps = (
        (math.dist((one.x, one.y), (other.x, other.y)) - one.pitch_radius - other.pitch_radius, one, other)
        for one in paced(turning)
        for other in missed
        if other.pitch_radius
    )
    near = [it for it in gaps if MESH_GAP < abs(it[0]) <= min(NEARLY_MESHED, it[1].pitch_radius, it[2].pitch_radius)]
    if not near:
        return
    gap, one, other = min(near, key=lambda it: abs(it[0]))
    apart, way = distance(abs(gap)), complex(other.x - one.x, other.y - one.y)
    rims = (complex(one.x, one.y) + way / abs(way) * (one.pitch_radius + more) for more in (0, gap))
    key = "gears apart" if gap > 0 else "gears overlap"
    yield teller.find("miss", key, thing=teller.name(one), other=teller.name(other), distance=apart)
    yield teller.mark("no mesh", *((rim.real, rim.imag) for rim in rims))
