"""The velocities on each side of the impact in a recording, with their uncertainties."""

from dataclasses import dataclass

import numpy as np

from learning.recordings import finding
from learning.recordings.finding import Impact, Intervals
from learning.recordings.fitting import VelocityFit
from learning.recordings.recording import CartMotion, quoted
from learning.recordings.speeds import Speeds
from learning.words.wording import seconds
from model.carts import Measurements, Uncertainties
from model.errors import Refusal
from model.language import amounts
from model.language.messages import Message, joined

MASS_ERROR = 0.01
"""As a share of the mass, where none is given."""
_MOST_SIDEWAYS = 0.12
"""As a share of the highest speed."""
_FASTEST = 1000

_IN_A_PLANE = Message("These bodies move in a plane. The cart lab needs motion along one straight line.")
_NOT_FOUND = Message(
    "No collision was found: there is no moment at which both carts change from one steady velocity to another."
)
_AS_ONE = Message("Both columns read the same throughout, as if the carts were joined or one cart was recorded twice.")
_ENDS = Message("The sensor of {heading} lost its cart at {time}: its readings end there.")
_LOST = Message(
    "The sensor of {heading} seems to have lost its cart at {time}: its reading is frozen while the other cart "
    "rolls on. There is no velocity after the collision. Move the sensor, and record again."
)
_FREEZES = Message("The reading of {heading} freezes at {time}. If the cart did not stop there, its sensor lost it.")
_UNCHANGING = Message("The reading of {heading} never changes, so its sensor may not see its cart.")
_REVERSED_IN_COLLISION = Message(
    "The second sensor faces the other way, so its readings were turned round. As recorded, one cart would have been "
    "pulled towards the cart that hit it."
)
_REVERSED_IN_EXPLOSION = Message(
    "The second sensor faces the other way, so its readings were turned round. As recorded, carts that push each other "
    "apart would have gone the same way."
)
_REVERSED_AS_TOLD = Message("The second sensor's readings were turned round, as you asked.")

Two = tuple[float, float]


@dataclass(frozen=True)
class Reading:
    """Pairs are in the order of the file's columns, and positive is the first cart's own positive."""

    intervals: Intervals
    time: float
    is_explosion: bool
    is_reversed: bool
    before: Two
    after: Two
    before_errors: Two
    after_errors: Two
    notes: tuple[str, ...]

    @property
    def order(self) -> tuple[int, int]:
        """The places of carts A and B. A is on the left, where right is positive."""
        closing = self.after[1] - self.after[0] if self.is_explosion else self.before[0] - self.before[1]
        return (0, 1) if closing >= 0 else (1, 0)

    def measured(self, masses: Two, mass_error: float | None = None) -> tuple[Measurements, Uncertainties]:
        """To the nearest mm/s, as the page shows them, so that a pupil's own sums give the same."""
        mass_errors = [round(MASS_ERROR * mass, 9) if mass_error is None else mass_error for mass in masses]

        def named(mass: Two | list[float], before: Two, after: Two) -> dict[str, float]:
            rows = {"mass": mass, "before": [round(it, 3) for it in before], "after": [round(it, 3) for it in after]}
            return {
                f"{row}_{who}": rows[row][place] + 0.0
                for row in rows
                for who, place in zip("ab", self.order, strict=True)
            }

        values = Measurements(**named(masses, self.before, self.after))
        return values, Uncertainties(**named(mass_errors, self.before_errors, self.after_errors))


def read(motion: CartMotion, speeds: Speeds, intervals: Intervals | None = None, facing: bool | None = None) -> Reading:
    """Over these intervals, or those that are found. `facing` says whether the second sensor faces the other way."""
    found = finding.find(motion, speeds, facing)
    lost = finding.lost_cart(speeds, found) if found else None
    if lost and (not intervals or lost[1] < intervals.after.end):
        raise Refusal(_LOST.format(heading=quoted(motion.tracks[lost[0]].name), time=seconds(lost[1])))
    impact = finding.chosen(motion, speeds, intervals, facing, found) if intervals else found
    if impact is None:
        raise Refusal(_why_not_found(motion, speeds))
    tilt = _tilt([it for side in impact.fits for it in side])
    signs = np.array([tilt, -tilt if impact.is_reversed else tilt])
    before, after = (signs * impact.before).tolist(), (signs * impact.after).tolist()
    errors = [[tilt * it.uncertainty(impact.time) for it in side] for side in impact.fits]
    if np.abs([before, after, *errors]).max() > _FASTEST:
        limit = amounts.exact(_FASTEST, "m/s")
        raise Refusal("That would be a speed of over {limit}. Check the units of length and time.", limit=limit)
    notes = [*motion.notes, *_on_reversal(impact, told=facing is not None)]
    return Reading(
        impact.intervals,
        impact.time,
        impact.starts_together and impact.strength > 2 * impact.error,
        impact.is_reversed,
        (before[0], before[1]),
        (after[0], after[1]),
        (errors[0][0], errors[0][1]),
        (errors[1][0], errors[1][1]),
        tuple(notes),
    )


def notes_on(motion: CartMotion, reading: Reading, conserved: bool | None) -> list[str]:
    """A sensor that froze at the impact looks like a cart that stopped. That is said if `conserved` is false."""
    frozen = [
        _FREEZES.format(heading=quoted(track.name), time=seconds(reading.time))
        for track, before, after in zip(motion.tracks, reading.before, reading.after, strict=True)
        if conserved is False and abs(after) < 0.002 < 0.05 < abs(before)
    ]
    return [*reading.notes, *frozen]


def _on_reversal(impact: Impact, *, told: bool) -> list[str]:
    found = _REVERSED_IN_EXPLOSION if impact.starts_together else _REVERSED_IN_COLLISION
    return [_REVERSED_AS_TOLD if told else found] if impact.is_reversed else []


def _tilt(fits: list[VelocityFit]) -> float:
    """A camera's axis need not lie along the track. This turns a velocity along the axis into one along the track."""
    velocities = np.array([it.velocity for it in fits])
    if velocities.shape[1] == 1 or not velocities[:, 0].any():
        return 1.0
    along = np.linalg.svd(velocities)[2][0]
    sideways = np.linalg.norm(velocities - np.outer(velocities @ along, along), axis=1).max()
    allowed = _MOST_SIDEWAYS * np.linalg.norm(velocities, axis=1).max() + 3 * max(it.scatter for it in fits)
    if sideways > allowed or abs(along[0]) < 0.3:
        raise Refusal(_IN_A_PLANE)
    return float(1 / abs(along[0]))


def _why_not_found(motion: CartMotion, speeds: Speeds) -> str:
    first, second = motion.tracks
    places = np.vstack([it.values - it.values.mean(axis=0) for it in motion.tracks])
    spreads = np.linalg.svd(places, compute_uv=False)
    if len(spreads) > 1 and spreads[1] > 0.2 * spreads[0]:
        return _IN_A_PLANE
    for track, other in ((first, second), (second, first)):
        if track.times[-1] < other.times[-1] - 0.5:
            return joined((_NOT_FOUND, _ENDS.format(heading=quoted(track.name), time=seconds(track.times[-1]))))
    smooth = np.nan_to_num(speeds.values)
    if speeds.top > 0.05 and np.quantile(np.abs(smooth[0] - smooth[1]), 0.95) < 0.05 * speeds.top + 4 * speeds.scatter:
        return joined((_NOT_FOUND, _AS_ONE))
    for cart, track in enumerate(motion.tracks):
        moving = np.flatnonzero(np.abs(smooth[cart]) > 0.01 + 3 * speeds.scatter)
        if not len(moving):
            return joined((_NOT_FOUND, _UNCHANGING.format(heading=quoted(track.name))))
        if moving[-1] < len(speeds.times) - 5 and np.abs(smooth[cart, moving[-2:]]).mean() > 0.2 * speeds.top:
            time = seconds(speeds.times[moving[-1]])
            return joined((_NOT_FOUND, _FREEZES.format(heading=quoted(track.name), time=time)))
    return _NOT_FOUND
