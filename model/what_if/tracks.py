"""Pieces of track whose ends touch are fixed to each other, and so are put down as one."""

import cmath
import math
from collections.abc import Sequence

import numpy as np

from model.geometry.board import RAMP_THICKNESS
from model.parts import Part


def joined_tracks(things: Sequence[Part]) -> dict[str, list[Part]]:
    """By the id of each piece: all the pieces of its track, in the design's order."""
    owners = [part for part in things for _ in part.track_ends()]
    ends = np.array([end for part in things for end in _ends(part)], complex)
    tracks = {part.id: {part.id} for part in owners}
    for one, other in np.argwhere(np.abs(ends[:, None] - ends) <= RAMP_THICKNESS):
        own, theirs = tracks[owners[one].id], tracks[owners[other].id]
        if own is not theirs:
            own |= theirs
            tracks |= dict.fromkeys(theirs, own)
    return {name: [part for part in things if part.id in track] for name, track in tracks.items()}


def moved_as_one(pieces: Sequence[Part], shift: complex, tilt: float) -> list[Part]:
    """Shifted, and turned about its middle so that its furthest point moves by about `tilt` px, as a ramp's ends do."""
    corners = [complex(*corner) for piece in pieces for corner in piece.extent().corners()]
    middle = sum(corners) / len(corners)
    turn = math.atan2(tilt, max(abs(corner - middle) for corner in corners))

    def moved(piece: Part) -> Part:
        place = middle + shift + (complex(piece.x, piece.y) - middle) * cmath.rect(1, turn)
        dial = piece.handles().dials[0]
        angle = math.remainder(getattr(piece, dial.field) + dial.sign * math.degrees(turn), 2 * (dial.wraps or 180))
        return piece.replace(x=place.real, y=place.imag, **{dial.field: angle})

    return list(map(moved, pieces))


def _ends(part: Part) -> list[complex]:
    facing = cmath.rect(1, math.radians(part.pose().angle))
    return [complex(part.x, part.y) + complex(*end.at) * facing for end in part.track_ends()]
