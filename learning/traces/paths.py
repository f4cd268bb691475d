"""Where the points of a moving thing are at each sample of a run."""

from typing import cast

import numpy as np
from numpy.typing import NDArray

from model.geometry.bodies import Motion
from model.geometry.pieces import Piece
from model.parts import Part
from model.runs.run import Run, Series

VISIBLE = 2.0
"""The distance in px beyond which two positions look different on the board."""

Points = NDArray[np.complex128]
"""Places on the board as x + iy."""


def moves(part: Part) -> bool:
    return part.body().motion is not Motion.FIXED


def corners(pieces: list[Piece]) -> Points:
    """From their part's x, y, at an angle and a travel of 0. A disc has only its centre."""
    return np.unique([complex(*point) for piece in pieces for point in piece.core()])


def turned(part: Part, points: Points, angles: Series) -> Points:
    """Points of a part, from its x, y, in poses of these angles: a row for each point."""
    pivot = np.copysign(part.pose().rocker, angles)
    return cast(Points, pivot + (points[:, None] - pivot) * np.exp(1j * np.radians(angles)))


def pose_angles(run: Run, part: Part) -> Series:
    return part.angle_sign * run.angles[part.id] if part.id in run.angles else np.full(len(run.t), part.pose().angle)


def path(run: Run, part: Part) -> Points:
    """Of a tracked centre; or else of the middle of what slides, or of the point furthest from the hinge."""
    if track := run.tracks.get(part.id):
        return cast(Points, track.x + 1j * track.y)
    place, angles = complex(part.x, part.y), pose_angles(run, part)
    if part.id in run.travel:
        piece = max(part.pieces(), key=lambda piece: abs(complex(*piece.slide)))
        middle = turned(part, np.array([complex(piece.x, piece.y)]), angles)[0]
        slack = -run.extensions[part.id] if piece.counterweight and part.id in run.extensions else 0.0
        return cast(Points, place + middle + complex(*piece.slide) * (run.travel[part.id] + slack))
    points = corners([piece for piece in part.pieces() if piece.turns])
    return cast(Points, place + turned(part, points[[np.abs(points).argmax()]], angles)[0])


def followed(run: Run) -> Part | None:
    """The design's own ball, or else the thing that goes furthest. A wheel or gear, which only spins, is last."""

    def rank(part: Part) -> tuple[bool, float]:
        distance = float(np.abs(np.diff(path(run, part))).sum())
        return distance > VISIBLE and part.body().motion is not Motion.DRIVEN and not part.pitch_radius, distance

    return run.design.ball or max(filter(moves, run.design.parts), key=rank, default=None)
