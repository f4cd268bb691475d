"""The numbers that can be read from a run, by name. JSON, tables and maps all use this one list."""

import math
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from model.designs.design import Design
from model.errors import Refusal, quote
from model.language.messages import Message
from model.parts import Part
from model.pausing import paced
from model.runs.chain import count_steps, has_chain, steps_of
from model.runs.flights import first_flight
from model.runs.motion import FEWEST_SAMPLES, STILL, first_acceleration, path_lengths, stretches
from model.runs.run import Event, Run, Series
from model.units import FORCE

_SMALLEST_SWING = 0.05
"""Degrees or px. Anything less is not timed."""
_TAUT = 1e-3
"""The least tension that counts."""
_SLACK = 0.5
"""px. A taut cord is nearer than this to its own length."""
_MOST_REST = 0.6
"""Something that is still for more than this share of the time is not swinging. A cradle's end bob rests for half."""


class Measure(NamedTuple):
    label: str
    unit: str
    read: Callable[[Run], float | None]
    rare: bool = False
    """A list to choose from keeps it out of the way."""


def top_speed(run: Run, part: Part) -> float:
    """Of a tracked part. The log counts too: a peak just before an impact falls between samples."""
    events = (event for event in run.events if event.by == part.id)
    logged = (speed or 0.0 for event in events for speed in (event.speed_before, event.speed_after))
    return max([float(run.tracks[part.id].speed.max()), *logged])


def _top_height(run: Run, part: Part) -> float:
    return max(float(run.height(part).max()), 0.0)


def _swinging(run: Run, part: Part) -> tuple[Series, Series]:
    """Its angle, travel or extension, and how fast that changes."""
    if part.id in run.angles:
        return run.angles[part.id], run.angular_speeds[part.id]
    if part.id in run.travel:
        return run.travel[part.id], run.travel_speeds[part.id]
    places = run.extensions[part.id]
    if len(places) < FEWEST_SAMPLES:
        return places, 0 * places
    speeds = np.gradient(places, run.t, edge_order=2)
    if abs(speeds[0]) < abs(speeds[1]) / 10:  # It starts from rest, which differences only come near to.
        speeds[0] = 0
    return places, speeds


def _period(run: Run, part: Part) -> float | None:
    """The mean time of a whole swing, over the longest unbroken series of them. None before a whole swing."""
    places, speeds = _swinging(run, part)
    moving = np.flatnonzero(np.abs(speeds) >= STILL)
    t, place, speed = run.t[moving], places[moving], speeds[moving]
    before = np.flatnonzero(speed[:-1] * speed[1:] < 0)
    turns = t[before] + (t[before + 1] - t[before]) * speed[before] / (speed[before] - speed[before + 1])
    ends = place[before]
    if len(moving) and (release := _release_time(run, part, float(t[0]))) is not None:
        turns, ends = np.append(release, turns), np.append(places[0], ends)
    breaks = np.flatnonzero(np.concatenate(([True], np.abs(np.diff(ends)) < _SMALLEST_SWING, [True])))
    longest = int(np.argmax(np.diff(breaks)))
    first, swings = breaks[longest], int(breaks[longest + 1] - breaks[longest] - 1) // 2
    if not swings:
        return None
    start, end = turns[first], turns[first + 2 * swings]
    during = np.abs(speeds[(start <= run.t) & (run.t <= end)])
    return float(end - start) / swings if np.mean(during < STILL) <= _MOST_REST else None


def _release_time(run: Run, part: Part, moving_at: float) -> float | None:
    """When it was let go from rest, which is a turning point. None if it was struck instead."""
    link = next((link for link in run.chain if link.target == part.id), None)
    if link and link.t <= moving_at:
        return link.t if link.through else None
    return 0.0 if moving_at == run.t[1] else None


def _first_stretch(holds: NDArray[np.bool_]) -> slice | None:
    """One that is only a sample or two long is passed over for any that is longer."""
    return max(stretches(holds), key=lambda it: min(it.stop - it.start, FEWEST_SAMPLES), default=None)


def _acceleration(run: Run, part: Part) -> float | None:
    """While it first moves. The median leaves out the knocks that start and stop it. That of a travel has a sign."""
    if part.id in run.tracks:
        return first_acceleration(run.t, run.tracks[part.id])
    speeds = run.travel_speeds[part.id]
    # A bucket that flies on with its cord slack is no longer part of the same motion.
    first = _first_stretch((np.abs(speeds) >= STILL) & (run.extensions.get(part.id, 0 * speeds) > -_SLACK))
    if first is None:
        return 0.0
    gains = np.diff(speeds[first]) / np.diff(run.t[first])
    return float(np.median(gains)) if len(speeds[first]) >= FEWEST_SAMPLES else None


def _tension(run: Run, part: Part) -> float | None:
    """The median while it is first taut. A pulley's was not recorded in older traces."""
    tensions = run.tensions.get(part.id, 0 * run.t)
    return float(np.median(tensions[first])) if (first := _first_stretch(tensions > _TAUT)) else None


def _turning_speed(run: Run, part: Part) -> float:
    """The median while it first turns."""
    speeds = run.angular_speeds[part.id]
    return math.radians(np.median(speeds[first])) if (first := _first_stretch(np.abs(speeds) >= STILL)) else 0.0


def _extension(run: Run, part: Part) -> float:
    return float((run.travel if part.id in run.travel else run.extensions)[part.id][-1])


def _range(run: Run, part: Part) -> float | None:
    return flight.across if (flight := first_flight(run, part)) else None


def _flight_time(run: Run, part: Part) -> float | None:
    return flight.end - flight.start if (flight := first_flight(run, part)) else None


def _distance(run: Run, part: Part) -> float:
    return float(path_lengths(run.t, run.tracks[part.id]).sum())


def _first_crossing(run: Run, gate: Part) -> Event | None:
    return next((event for event in run.events if event.kind == "gate" and event.target == gate.id), None)


_OF_A_RUN = {
    "goal_time": Measure(Message("Arrival time"), "s", lambda run: run.goal_time),
    "fallen": Measure(Message("Tiles fallen"), "", lambda run: run.fallen),
    "contacts": Measure(Message("Contacts"), "", lambda run: run.contacts),
    "steps": Measure(
        Message("Steps in the chain"), "", lambda run: count_steps(steps_of(run)) if has_chain(run) else None
    ),
}
_OF_A_PART: dict[str, tuple[Message, str, Callable[[Run, Part], float | None]]] = {
    "period": (Message("Period of {thing}"), "s", _period),
    "time": (
        Message("Time at {thing}"),
        "s",
        lambda run, gate: event.t if (event := _first_crossing(run, gate)) else None,
    ),
    "speed": (
        Message("Speed at {thing}"),
        "px/s",
        lambda run, gate: event.speed_before if (event := _first_crossing(run, gate)) else None,
    ),
    "top_speed": (Message("Top speed of {thing}"), "px/s", top_speed),
    "top_height": (Message("Top height of {thing}"), "px", _top_height),
    "acceleration": (Message("Acceleration of {thing}"), "px/s²", _acceleration),
    "tension": (Message("Tension in {thing}"), FORCE, _tension),
    "extension": (Message("Extension of {thing}"), "px", _extension),
    "turning_speed": (Message("Turning speed of {thing}"), "rad/s", _turning_speed),
    "range": (Message("Range of {thing}"), "px", _range),
    "flight_time": (Message("Flight time of {thing}"), "s", _flight_time),
    "distance": (Message("Distance travelled by {thing}"), "px", _distance),
}


def measures_of(design: Design) -> dict[str, Measure]:
    return measures_among(design.things)


def measures_among(things: Collection[Part]) -> dict[str, Measure]:
    """Those of the whole run, then `ID.NAME` for each that a part declares. The rare ones come last."""
    named = [(it, name) for it in things for name in it.measures]
    named += [(it, name) for it in things for name in it.rare_measures]
    return _OF_A_RUN | {f"{part.id}.{name}": measure_of(part, name) for part, name in named}


def measure_of(part: Part, name: str) -> Measure:
    """One that the part declares."""
    return _measure_of(part.id, part.label, name, name not in part.measures)


@lru_cache(maxsize=4096, typed=True)
def _measure_of(target: str, called: str, name: str, is_rare: bool) -> Measure:
    """Kept, since all of a design's are listed to find one, and writing their labels is slow."""
    label, unit, read = _OF_A_PART[name]
    return Measure(label.format(thing=called), unit, lambda run: read(run, run.design.find(target)), is_rare)


def find_measure(design: Design, name: str) -> Measure:
    known = measures_of(design)
    if name not in known:
        listed = ", ".join(list(known)[:16]) + (", …" if len(known) > 16 else "")
        raise Refusal("There is no measure {name}. This design has {names}.", name=quote(name), names=listed)
    return known[name]


def measured(run: Run) -> dict[str, float | None]:
    return {name: measure.read(run) for name, measure in paced(measures_of(run.design).items())}
