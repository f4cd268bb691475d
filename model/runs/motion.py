"""What the samples of a centre say of its motion. Velocities are complex numbers, vx + i vy."""

import numpy as np
from numpy.typing import NDArray

from model.runs.run import Series, Track

STILL = 1e-3
"""Degrees or px a second."""
FEWEST_SAMPLES = 3
"""With fewer, a median would not leave out a knock."""
_SETTLING = 10.0
"""px. A motion that ends sooner is a thing dropping into its place."""
_ABRUPT = 0.25
"""The share by which an acceleration must change in one sample to be another motion's."""


def stretches(holds: NDArray[np.bool_]) -> list[slice]:
    """Each unbroken series of samples for which something holds."""
    edges = np.flatnonzero(np.diff(holds, prepend=False, append=False)).tolist()
    return list(map(slice, edges[::2], edges[1::2]))


def path_lengths(t: Series, track: Track) -> Series:
    """From each sample to the next. A straight line would cut the corner of a bounce, and a curve short."""
    moves, velocity, spans = np.diff(track.x + 1j * track.y), track.vx + 1j * track.vy, np.diff(t)
    before, after = velocity[:-1], velocity[1:]
    lost = before - after
    corner = ((moves - after * spans) * lost.conj()).real / np.maximum(np.abs(lost) ** 2, 1e-300)
    corner = np.clip(corner, 0, spans)
    return np.asarray(np.maximum(np.abs(before) * corner + np.abs(after) * (spans - corner), np.abs(moves)))


def first_acceleration(t: Series, track: Track) -> float | None:
    """Its median size in the first motion, which ends when the thing stops or what acts on it changes at a stroke.

    So a trolley's is that of the pull, however long it coasts afterwards.
    """
    moving = track.speed >= STILL
    if not moving.any():
        return 0.0
    if len(t) <= FEWEST_SAMPLES:
        return None
    gains, lengths = np.diff(track.vx + 1j * track.vy) / np.diff(t), path_lengths(t, track)
    sizes, changes = np.abs(gains), np.abs(np.diff(gains, prepend=gains[0]))
    # That of a swing passes through zero, but it changes no faster there than just before and after.
    padded = np.pad(changes, 2, constant_values=np.inf)
    usual = np.minimum(padded[:-4], padded[4:])
    abrupt = (changes > _ABRUPT * sizes + 1) & (changes > 4 * usual)
    motions = [it for it in stretches((moving[:-1] | moving[1:]) & ~abrupt) if it.stop - it.start >= FEWEST_SAMPLES]
    first = max(motions, key=lambda it: min(float(lengths[it].sum()), _SETTLING), default=None)
    return float(np.median(sizes[first])) if first else None
