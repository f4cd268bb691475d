"""The experiment that goes with each starter. A challenge is judged from a recorded run and nothing else."""

from collections.abc import Callable
from dataclasses import dataclass

import presets
from learning.changes import changes
from model.parts import Domino, Pendulum, Wheel
from model.run import Run

MARBLE_SECONDS = 7
TILES_TO_TOPPLE = 9
SWING_DEGREES = 45
GLIDE_GRAVITY = 100


@dataclass(frozen=True)
class Experiment:
    question: str
    change: str
    """The one change to try."""
    prompt: str
    """Asks for a prediction."""
    evidence: str
    challenge: str
    met_by: Callable[[Run], bool]


def _changed_fields(run: Run, starter: str) -> set[str]:
    return {value.field for change in changes(presets.load(starter), run.design) for value in change.differences}


def _touched_then_arrived(run: Run, part: Wheel | Pendulum) -> bool:
    arrival = run.goal_time
    return arrival is not None and any(event.target == part.id and event.t <= arrival for event in run.events)


def _quick_marble(run: Run) -> bool:
    in_time = run.goal_time is not None and run.goal_time < MARBLE_SECONDS
    return in_time and _changed_fields(run, "marble-delivery") <= {"angle"}


def _stopped_on_cue(run: Run) -> bool:
    only_moved = _changed_fields(run, "pass-it-along") <= {"x", "y"}
    return run.fallen == TILES_TO_TOPPLE and run.outcome == "settled" and only_moved


def _delivered_in_reverse(run: Run) -> bool:
    return any(wheel.speed < 0 and _touched_then_arrived(run, wheel) for wheel in run.design.parts_of(Wheel))


def _mended(run: Run) -> bool:
    tiles = len(run.design.parts_of(Domino))
    starter = presets.load("missing-link")
    return run.fallen == tiles >= len(starter.parts_of(Domino)) and len(changes(starter, run.design)) == 1


def _gentler_swing(run: Run) -> bool:
    return any(
        abs(bob.angle) <= SWING_DEGREES and _touched_then_arrived(run, bob) for bob in run.design.parts_of(Pendulum)
    )


def _glide_with_gravity(run: Run) -> bool:
    only_launch = _changed_fields(run, "glide-in-space") <= {"gravity", "speed", "direction"}
    straight_in = bool(run.events) and run.events[0].kind == "goal"
    return straight_in and run.design.gravity >= GLIDE_GRAVITY and only_launch


EXPERIMENTS = {
    "marble-delivery": Experiment(
        question="Does a steeper ramp always get the marble there sooner?",
        change="Change the angle of one ramp.",
        prompt="Will it arrive sooner, later, or miss?",
        evidence="The trail, the contacts and the arrival time.",
        challenge=f"Arrive in under {MARBLE_SECONDS:g} s, changing only the ramps' angles.",
        met_by=_quick_marble,
    ),
    "pass-it-along": Experiment(
        question="How far apart can tiles be and still pass the fall along?",
        change="Move one tile to make a gap wider.",
        prompt="How many tiles will fall?",
        evidence="How many tiles fall, and the first one left standing.",
        challenge=f"Make exactly {TILES_TO_TOPPLE} tiles fall, only by moving things.",
        met_by=_stopped_on_cue,
    ),
    "motor-powered-delivery": Experiment(
        question="What does the motor do to the ball?",
        change="Stop or reverse the motor. Leave everything where it is.",
        prompt="Which way will the ball go?",
        evidence="The ball's speed before and after the wheel, and whether it arrives.",
        challenge="Deliver the ball off a wheel that turns anticlockwise.",
        met_by=_delivered_in_reverse,
    ),
    "missing-link": Experiment(
        question="Where does this chain break, and what mends it?",
        change="Add one tile, or move one.",
        prompt="Which tile will be the last to fall?",
        evidence="The last tile that falls, before and after your change.",
        challenge="Bring every tile down with just one change.",
        met_by=_mended,
    ),
    "playground-swing": Experiment(
        question="What decides when and where the swing meets the ball?",
        change="Change the release angle, or the cord's length.",
        prompt="Will they meet sooner, later, or not at all?",
        evidence="When and where the ball meets the bob, or how near it comes.",
        challenge=f"Knock the ball into the goal with a release of {SWING_DEGREES}° or less.",
        met_by=_gentler_swing,
    ),
    "glide-in-space": Experiment(
        question="What does gravity do to a ball that is already moving?",
        change="Turn gravity up. Keep the same launch.",
        prompt="What shape will the trail be?",
        evidence="The shape of the trail, and the ball's velocity.",
        challenge=f"With gravity at {GLIDE_GRAVITY} or more, aim the launch to reach the goal without a bounce.",
        met_by=_glide_with_gravity,
    ),
}
"""By the starter's name."""

FREE_PROMPT = "What do you think will happen?"
