"""What else acts on a thing while it waits for a gate.

The solver treats it as fixed and logs nothing for it, so these are the opposites of the forces that it exerts, and the
pulls of its cords and pushes. Places and forces are complex numbers, x + iy.
"""

import cmath
import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from model.designs.drawing import leg_between
from model.designs.joining import path_of
from model.geometry.bodies import Motion
from model.geometry.joints import Anchor, Cord, Hinge, Thrust
from model.parts import Part
from model.runs.forces import COUNTERWEIGHT, Force, Forces
from model.runs.outlines import Points, outline_during
from model.runs.run import Run, Series


def origin_of(run: Run, name: str) -> Points:
    """The point from which the `at_x` and `at_y` of a thing's forces count."""
    thing, is_counterweight = _thing(run, name)
    pose, body = thing.pose(), (is_counterweight and thing.counterweight()) or run.design.body_of(thing)
    if body.motion is Motion.FREE:
        return run.tracks[thing.id].x + 1j * run.tracks[thing.id].y
    if body.motion is Motion.HINGED:
        return np.asarray(complex(pose.x, pose.y) + pose.rocker * np.sign(run.angles[thing.id]), np.complex128)
    solid = next(it for it in thing.pieces() if it.solid and it.counterweight == is_counterweight)
    centre = solid._replace(x=body.centre[0], y=body.centre[1]).placed(pose._replace(travel=0.0))
    travel = run.travel[thing.id] - (run.extensions[thing.id] if is_counterweight else 0.0)
    return np.asarray(complex(centre.x, centre.y) + complex(*centre.slide) * travel, np.complex128)


def loads_on_waiting(run: Run, forces: Forces, name: str) -> Iterator[Force]:
    """At the times of `forces`, which may be fewer than the run's. They are true only until the thing is let go."""
    thing = _thing(run, name)[0]
    origins = {it: origin_of(run, it)[0] for it in (thing.id, thing.id + COUNTERWEIGHT) if it in forces}
    for kind, by, force, at in (*_reactions(run, forces, thing), *_pulls(run, forces.t, thing)):
        arm = at - origins[name] + np.zeros(len(forces.t))
        force = force * (np.abs(arm) <= np.min([np.abs(at - it) for it in origins.values()], axis=0))  # Which bucket.
        yield Force(kind, by, force.real, force.imag, (arm.conj() * force).imag, arm.real, arm.imag)


_Load = tuple[str, str, Points, Points | complex]
"""A force's kind, what exerts it, the force, and where it acts."""


def _thing(run: Run, name: str) -> tuple[Part, bool]:
    return run.design.find(name.removesuffix(COUNTERWEIGHT)), name.endswith(COUNTERWEIGHT)


def _reactions(run: Run, forces: Forces, thing: Part) -> Iterator[_Load]:
    """From what touches it or is pinned to it."""
    hinges = ((part.id, it) for part in run.design.parts for it in part.joints() if isinstance(it, Hinge))
    pins = {name for name, it in hinges if thing.id in (it.a, it.b)}
    for name in forces:
        other = _thing(run, name)[0]
        for force in forces.solved(name) if other is not thing else ():
            if force.by == thing.id or (force.by in pins and force.kind == "pin"):
                at = origin_of(run, name)[run.t.searchsorted(forces.t)] + force.at_x + 1j * force.at_y
                yield force.kind, str(force.by) if force.by in pins else other.id, -(force.x + 1j * force.y), at


def _pulls(run: Run, t: Series, thing: Part) -> Iterator[_Load]:
    things = {it.id: it for it in run.design.things}
    for part, joint in ((it, joint) for it in run.design.parts if it.anchors() for joint in it.joints()):
        if isinstance(joint, Thrust) and joint.anchor.on == thing.id:
            (start, end), push = run.acting[part.id], cmath.rect(joint.force, math.radians(joint.direction))
            yield "push", part.id, np.where((start <= t) & (t < end), push, 0j), complex(*joint.anchor.at)
        elif isinstance(joint, Cord) and part.id in run.tensions:
            kind, tension = "spring" if joint.stretches else "tension", run.tensions[part.id][run.t.searchsorted(t)]
            for ends in (it for it in pairwise(path_of(joint, things)) if thing.id in (it[0].on, it[1].on)):
                places = np.array(list(map(leg_between, *(_carried(run, it, t) for it in ends)))).T
                for anchor, own, far in zip(ends, places, places[::-1], strict=True):
                    if anchor.on == thing.id:
                        yield kind, part.id, tension * np.exp(1j * np.angle(far - own)), own


def _carried(run: Run, anchor: Anchor, t: Series) -> list[Anchor]:
    if not anchor.on:
        return [anchor] * len(t)
    outline = outline_during(run, run.design.find(anchor.on), t)
    centre, along = outline.centre[0], outline.along[0]
    places = centre + (complex(*anchor.at) - centre[0]) * along / along[0] + np.zeros(len(t))
    return [anchor._replace(at=(it.real, it.imag)) for it in places.tolist()]
