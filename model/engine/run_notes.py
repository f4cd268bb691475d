"""Which notes a run gets: of things that were moved to start, that skidded, or that could not turn."""

import math
from collections.abc import Mapping, Sequence
from typing import Final

import numpy as np

from model.designs.design import Design
from model.designs.joining import assemblies
from model.engine.pack import Packed
from model.engine.records.layout import Array
from model.engine.settings import SKID_TIME, SLOP
from model.geometry.joints import Hinge, Motor
from model.geometry.pieces import Point
from model.parts import Part
from model.runs.notes import lock_note, moved_note, moved_together_note, skid_note, wheelspin_note
from model.runs.run import Series

_MOST_LOCK_NOTES: Final = 3


def moved_notes(design: Design, moved: Mapping[str, Point]) -> list[str]:
    """One for each thing or assembly. None is needed for a move too small to see or to write."""
    notes: list[str] = []
    together = {name: names for names in assemblies(design.things) for name in names} if moved else {}
    for name, place in moved.items():
        part = design.find(name)
        if math.dist(place, (part.x, part.y)) < SLOP:
            continue
        if name not in together:
            notes.append(moved_note(part, place))
        elif name == next(it for it in moved if it in together[name]):
            notes.append(moved_together_note(part))
    return notes


def skid_notes(design: Design, world: Array, packed: Packed) -> list[str]:
    """A ball that is glued or braked is meant to slide."""
    skids = zip(packed.ids, world["bodies"]["log"]["skid_time"][: len(packed.ids)].tolist(), strict=True)
    skidding = [design.find(name) for name, time in skids if time >= SKID_TIME]
    joints = [joint for thing in design.things for joint in thing.joints()] if skidding else []
    driven = {name for it in joints if isinstance(it, Motor) and it.speed for name in (it.a, it.b)}
    held = {
        name for it in joints if isinstance(it, Motor) or (isinstance(it, Hinge) and it.rigid) for name in (it.a, it.b)
    }
    return [(wheelspin_note if it.id in driven else skid_note)(it) for it in skidding if it.id not in held - driven]


def lock_notes(locks: Sequence[tuple[Part, str, str]], angles: Mapping[str, Series]) -> list[str]:
    """A linkage that starts at its dead point only seems to be locked."""
    unmoved = (part for part, a, b in locks if np.ptp(angles.get(a, 0.0) - angles.get(b, 0.0)) < 0.5)
    return [lock_note(part) for part in unmoved][:_MOST_LOCK_NOTES]
