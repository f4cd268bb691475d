"""Which pins and gears cannot turn, because the other joints leave them no way to."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from model.designs.joining import gearings, groups, hinges
from model.geometry.bodies import Motion
from model.geometry.joints import BACKBOARD, Hinge
from model.parts import Part

_SIZE = 100.0
"""px. It makes turns and moves of like size."""
_FREE = 1e-12
"""A motion is free if the joints resist it by less than this share of the most that they resist any."""
_STILL = 1e-5
"""A pin is jammed if no free motion of size 1 turns it this much."""


def jammed(things: Sequence[Part]) -> list[tuple[Part, str, str]]:
    """Each with the two things that it should let turn. It is true of small moves from the start."""
    turning = [
        (it, joint.a, joint.b) for it in things for joint in it.joints() if isinstance(joint, Hinge) and not joint.rigid
    ]
    turning += ((gear, gear.id, BACKBOARD) for gear in things if gear.pitch_radius)
    if not turning or not _has_loop(things):
        return []
    places = {thing.id: (3 * number, thing) for number, thing in enumerate(it for it in things if it.body().mass)}

    def motion(name: str, x: float = 0.0, y: float = 0.0) -> NDArray[np.float64]:
        """A point's two speeds and the spin, from all the bodies' velocities."""
        rows = np.zeros((3, 3 * len(places)))
        if name != BACKBOARD:
            first, thing = places[name]
            rows[:, first + 2] = (thing.y - y) / _SIZE, (x - thing.x) / _SIZE, 1
            rows[0, first] = rows[1, first + 1] = thing.body().motion is Motion.FREE
        return rows

    held = [(motion(it.a, *it.at) - motion(it.b, *it.at))[: 2 + it.rigid] for it in hinges(things)]
    for a, b, shares_axle in gearings(things):
        held.append(motion(a.id)[2:] + motion(b.id)[2:] * (-1 if shares_axle else b.pitch_radius / a.pitch_radius))
    matrix = np.concatenate(held)
    sizes, ways = np.linalg.eigh(matrix.T @ matrix)
    free = ways[:, sizes < _FREE * sizes[-1]]
    return [(it, a, b) for it, a, b in turning if np.abs((motion(a)[2] - motion(b)[2]) @ free).max(initial=0) < _STILL]


def _has_loop(things: Sequence[Part]) -> bool:
    """Without one, every pin can turn. What is on a pivot of its own is joined to the backboard by that."""
    pivoted = {thing.id for thing in things if thing.body().motion is Motion.HINGED}
    pairs = [(hinge.a, hinge.b) for hinge in hinges(things)]
    pairs += [(name, BACKBOARD) for name in pivoted.intersection(name for pair in pairs for name in pair)]
    pairs += ((gearing.a.id, gearing.b.id) for gearing in gearings(things))
    fixed = {name for pair in pairs if BACKBOARD in pair for name in pair}
    # It takes one joint for each thing to hold a group to the backboard, and one fewer to hold it together.
    return len(pairs) > sum(len(group) - fixed.isdisjoint(group) for group in groups(pairs))
