"""The numbers that can be read from a run, by name. JSON, tables and maps all use this one list."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from model.designs.design import Design
from model.errors import Refusal, quote
from model.language.messages import Message
from model.parts import Part
from model.runs.chain import count_steps, has_chain, steps_of
from model.runs.run import Event, Run
from model.units import FORCE

_SMALLEST_SWING = 0.05
"""Degrees or px. Anything less is not timed."""
_STILL = 1e-3
"""Degrees or px a second."""
_MOST_REST = 0.6
"""Something that is still for more than this share of the time is not swinging. A cradle's end bob rests for half."""


class Measure(NamedTuple):
    label: str
    unit: str
    read: Callable[[Run], float | None]


def top_speed(run: Run, part: Part) -> float:
    """Of a tracked part. The log counts too: a peak just before an impact falls between samples."""
    events = (event for event in run.events if event.by == part.id)
    logged = (speed or 0.0 for event in events for speed in (event.speed_before, event.speed_after))
    return max([float(run.tracks[part.id].speed.max()), *logged])


def _top_height(run: Run, part: Part) -> float:
    return max(float(run.height(part).max()), 0.0)


def _period(run: Run, part: Part) -> float | None:
    """The mean time of a whole swing, over the longest unbroken series of them. None before a whole swing."""
    places, speeds = (run.angles, run.angular_speeds) if part.id in run.angles else (run.travel, run.travel_speeds)
    if part.id not in places:
        places, speeds = run.extensions, {part.id: np.gradient(run.extensions[part.id], run.t)}
    moving = np.flatnonzero(np.abs(speeds[part.id]) >= _STILL)
    t, place, speed = run.t[moving], places[part.id][moving], speeds[part.id][moving]
    before = np.flatnonzero(speed[:-1] * speed[1:] < 0)
    turns = t[before] + (t[before + 1] - t[before]) * speed[before] / (speed[before] - speed[before + 1])
    ends = place[before]
    if len(moving) and (release := _release_time(run, part, float(t[0]))) is not None:
        turns, ends = np.append(release, turns), np.append(places[part.id][0], ends)
    breaks = np.flatnonzero(np.concatenate(([True], np.abs(np.diff(ends)) < _SMALLEST_SWING, [True])))
    longest = int(np.argmax(np.diff(breaks)))
    first, swings = breaks[longest], int(breaks[longest + 1] - breaks[longest] - 1) // 2
    if not swings:
        return None
    start, end = turns[first], turns[first + 2 * swings]
    during = np.abs(speeds[part.id][(start <= run.t) & (run.t <= end)])
    return float(end - start) / swings if np.mean(during < _STILL) <= _MOST_REST else None


def _release_time(run: Run, part: Part, moving_at: float) -> float | None:
    """When it was let go from rest, which is a turning point. None if it was struck instead."""
    link = next((link for link in run.chain if link.target == part.id), None)
    if link and link.t <= moving_at:
        return link.t if link.through else None
    return 0.0 if moving_at == run.t[1] else None


def _acceleration(run: Run, part: Part) -> float | None:
    """Of its travel, while it first moves. The median leaves out the knocks that start and stop it."""
    speeds = run.travel_speeds[part.id]
    moving = np.abs(speeds) >= _STILL
    if not moving.any():
        return 0.0
    first = int(moving.argmax())
    end = first + int(np.append(moving[first:], False).argmin())
    return float(np.median(np.diff(speeds[first:end]) / np.diff(run.t[first:end]))) if end - first > 2 else None


def _tension(run: Run, rope: Part) -> float | None:
    """While it is first taut."""
    tensions = run.tensions[rope.id]
    taut = tensions > _STILL
    first = int(taut.argmax())
    end = first + int(np.append(taut[first:], False).argmin())
    return float(np.median(tensions[first:end])) if taut.any() else None


def _extension(run: Run, part: Part) -> float:
    return float((run.travel if part.id in run.travel else run.extensions)[part.id][-1])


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
}


def measures_of(design: Design) -> dict[str, Measure]:
    return measures_among(design.things)


def measures_among(things: Iterable[Part]) -> dict[str, Measure]:
    """Those of the whole run, then `ID.NAME` for each that a part declares."""

    def of_part(part: Part, name: str) -> Measure:
        label, unit, read = _OF_A_PART[name]
        return Measure(label.format(thing=part.label), unit, lambda run: read(run, run.design.find(part.id)))

    return _OF_A_RUN | {f"{part.id}.{name}": of_part(part, name) for part in things for name in part.measures}


def find_measure(design: Design, name: str) -> Measure:
    known = measures_of(design)
    if name not in known:
        listed = ", ".join(list(known)[:16]) + (", …" if len(known) > 16 else "")
        raise Refusal("There is no measure {name}. This design has {names}.", name=quote(name), names=listed)
    return known[name]


def measured(run: Run) -> dict[str, float | None]:
    return {name: measure.read(run) for name, measure in measures_of(run.design).items()}
