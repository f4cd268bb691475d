"""What a run gives, other than its samples."""

from typing import Final

CONTACT, JAM, CROSSING, FALL, ARRIVAL = range(5)
"""Kinds of event, in the order in which those of one moment are listed."""
RUNNING, REACHED_GOAL, SETTLED, TIMED_OUT, AT_LIMIT, NO_ROOM = range(6)
EVENTS: Final = 16_384
EPISODES: Final = 16_384
LINKS: Final = 16_384
"""A run that would need more of any of these ends at its limit."""
IMPULSES: Final = 1 << 17
"""Python empties this table once a quarter of it is used."""
FLOWS: Final = (
    "motor_work",
    "impact_loss",
    "friction_loss",
    "damping_loss",
    "push_work",
    "fan_work",
    "upthrust_work",
    "drag_loss",
)
"""The world's fields that close the energy account."""


class EventRecord:
    t: float
    x: float
    y: float
    speed_before: float  # Of `by`.
    speed_after: float
    kind: int
    target: int
    by: int


class EpisodeRecord:
    """One unbroken contact with a wheel."""

    start: float
    end: float
    entry_speed: float
    exit_speed: float
    wheel: int
    by: int


class LinkRecord:
    t: float
    order: int
    by: int
    target: int
    through: int  # A gate, or NONE.


class ImpulseRecord:
    """What one thing gave a body in a substep, or in no time. See model/runs/forces.py."""

    t: float
    span: float
    x: float
    y: float
    moment: float
    at_x: float
    at_y: float
    body: int
    by: int  # Or NONE.
    kind: int


class SurveyRecord:
    """All that a map wants of one run."""

    goal_time: float
    closest: float
    outcome: int
    fallen: int
    begun: int
