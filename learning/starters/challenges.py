"""The challenge of each starter. It is judged from a recorded run and nothing else."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fnmatch import fnmatchcase
from typing import NamedTuple

import presets
from learning.comparing.changes import changes
from learning.words import wording
from model.design import Design
from model.measures import find_measure
from model.run import Run

_NO_CHANGE = ("name", "seconds", "through_goal")


class Rule(NamedTuple):
    holds: Callable[[Run], bool]
    otherwise: str
    """What to say of a run that breaks it."""


@dataclass(frozen=True)
class Challenge:
    text: str
    """It states every rule."""
    rules: tuple[Rule, ...]
    """Each may rely on those before it. The first says what may change, so the rest know which parts there are."""

    def unmet(self, run: Run) -> str | None:
        """Why this run does not meet it, or None if it does."""
        return next((rule.otherwise for rule in self.rules if not rule.holds(run)), None)


def _values(design: Design) -> dict[str, object]:
    own = {name: getattr(design, name) for name in design.fields() if name not in _NO_CHANGE}
    return own | {f"{it.id}.{name}": getattr(it, name) for it in design.things for name in ("kind", *it.fields())}


def _only(starter: str, *paths: str, otherwise: str) -> Rule:
    """The starter's own parts and no others, with new values only at these paths. `*` stands for anything."""

    def holds(run: Run) -> bool:
        before, after = _values(presets.load(starter)), _values(run.design)
        changed = (path for path in before if before[path] != after[path])
        return before.keys() == after.keys() and all(any(fnmatchcase(it, path) for path in paths) for it in changed)

    return Rule(holds, otherwise)


def _value(run: Run, path: str) -> float:
    owner, _ = run.design.locate(path)
    return float(getattr(owner, path.rpartition(".")[2]))


def _as_shown(value: float, decimals: int) -> Decimal:
    """A result is judged by the digits that the card shows, or "7.00 s" could count as under 7 s."""
    return Decimal(wording.fixed(value, decimals).replace("−", "-"))


def _within(run: Run, measure: str, low: float, high: float) -> bool:
    value = find_measure(run.design, measure).read(run)
    return value is not None and low <= _as_shown(value, 1) <= high


def _arrives_before(run: Run, seconds: float) -> bool:
    return run.goal_time is not None and _as_shown(run.goal_time, 2) < seconds


def _touched_on_the_way(run: Run) -> set[str]:
    """What the ball touched before it reached the goal."""
    contacts = (event for event in run.events if event.kind == "contact" and event.by == "ball")
    return {event.target for event in contacts if run.goal_time is None or event.t <= run.goal_time}


def _one_change_with_every_tile(run: Run) -> bool:
    starter = presets.load("missing-link")
    design = run.design.with_ending(starter.seconds, starter.through_goal)
    return len(changes(starter, design)) <= 1 and len(design.tiles) >= len(starter.tiles)


def _finishes(run: Run) -> dict[str | None, Decimal]:
    """When each ball first crosses a gate."""
    return {event.by: _as_shown(event.t, 3) for event in reversed(run.events) if event.kind == "gate"}


def _lead_of_hollow(run: Run) -> Decimal:
    times = _finishes(run)
    return min(times["sliding"], times["solid"]) - times["hollow"]


def _still_until_the_ball_lands(run: Run) -> bool:
    landings = (event.t for event in run.events if (event.by, event.target) == ("ball", "pulley-1"))
    return bool((run.travel["pulley-1"][run.t <= next(landings, run.duration)] > -1).all())


_ARRIVES = Rule(lambda run: run.goal_time is not None, "The goal was not reached.")

MARBLE = Challenge(
    "Arrive in under 7 s, changing only the ramps' angles.",
    (
        _only("marble-delivery", "ramp-*.angle", otherwise="Change only the ramps' angles."),
        _ARRIVES,
        Rule(lambda run: _arrives_before(run, 7), "The marble took 7 s or more."),
    ),
)
TILES = Challenge(
    "Make the chain stop after exactly 9 tiles, only by moving things. Everything must come to rest.",
    (
        _only("pass-it-along", "*.x", "*.y", otherwise="Only move things. Do not add, remove or alter any."),
        Rule(lambda run: run.fallen == 9, "The number of tiles that fell is not 9."),
        Rule(lambda run: run.outcome == "settled", "Something was still moving when the run ended."),
    ),
)
MOTOR = Challenge(
    "Reverse the motor, and move the goal to Y 500 px or more to catch the ball before it lands. Change nothing else.",
    (
        _only(
            "motor-powered-delivery",
            *("wheel-1.speed", "goal-1.x", "goal-1.y"),
            otherwise="Change only the motor's speed and the goal's place.",
        ),
        Rule(lambda run: _value(run, "wheel-1.speed") < 0, "The motor's speed must be below 0."),
        Rule(lambda run: _value(run, "goal-1.y") >= 500, "The goal's Y must be 500 px or more."),
        _ARRIVES,
        Rule(lambda run: "floor" not in _touched_on_the_way(run), "The ball landed on the floor first."),
    ),
)
MISSING_LINK = Challenge(
    "Bring every tile down with just one change, and take none away.",
    (
        Rule(_one_change_with_every_tile, "Make just one change, and take no tile away."),
        Rule(lambda run: run.fallen == len(run.design.tiles), "Not every tile fell."),
    ),
)
SWING = Challenge(
    "Knock the ball into the goal with a release of 45° or less, changing only the pendulum.",
    (
        _only("playground-swing", "pendulum-1.*", otherwise="Change only the pendulum."),
        Rule(lambda run: abs(_value(run, "pendulum-1.angle")) <= 45, "The release is more than 45°."),
        _ARRIVES,
        Rule(lambda run: "pendulum-1" in _touched_on_the_way(run), "The bob did not knock the ball in."),
    ),
)
GLIDE = Challenge(
    "Set gravity to 100 px/s² or more. Then reach the goal without touching anything, "
    "changing only the launch's speed and direction.",
    (
        _only(
            "glide-in-space",
            *("gravity", "ball.speed", "ball.direction"),
            otherwise="Change only gravity and the launch's speed and direction.",
        ),
        Rule(lambda run: run.design.gravity >= 100, "Gravity must be 100 px/s² or more."),
        _ARRIVES,
        Rule(lambda run: not _touched_on_the_way(run), "The ball touched something on its way."),
    ),
)
CRADLE = Challenge(
    "Make the last bob swing out to 45° or more, changing only the bobs' masses.",
    (
        _only("newtons-cradle", "*.mass", otherwise="Change only the bobs' masses."),
        Rule(lambda run: bool(run.angles["pendulum-5"].max() >= 45), "The last bob did not swing out to 45°."),
    ),
)
CATAPULT = Challenge(
    "Give the weight a mass of 5 balls or less. Then reach the goal, only by moving the weight.",
    (
        _only("seesaw-catapult", "weight.mass", "weight.[xy]", otherwise="Change only the weight's mass and place."),
        Rule(lambda run: _value(run, "weight.mass") <= 5, "The weight's mass must be 5 balls or less."),
        _ARRIVES,
    ),
)
RACE = Challenge(
    "Make the hollow ball win by 0.1 s or more, changing only the balls' Friction. All three must finish.",
    (
        _only("rolling-race", "*.friction", otherwise="Change only the balls' Friction."),
        Rule(lambda run: len(_finishes(run)) == 3, "Not all three balls finished."),
        Rule(lambda run: _lead_of_hollow(run) >= Decimal("0.1"), "The hollow ball did not win by 0.1 s."),
    ),
)
LOOP = Challenge(
    "Only just make it: cross the gate at 240 to 250 px/s and reach the goal, changing only the ball's Y.",
    (
        _only("loop-the-loop", "ball.y", otherwise="Change only the ball's Y."),
        _ARRIVES,
        Rule(lambda run: _within(run, "gate-1.speed", 240, 250), "The ball did not cross the gate at 240 to 250 px/s."),
    ),
)
LIFT = Challenge(
    "Lift a block of mass 5 balls to the goal with an ordinary ball, changing only masses. "
    "The block must not rise before the ball lands.",
    (
        _only("bucket-lift", "*.mass", "*_mass", otherwise="Change only masses."),
        Rule(lambda run: _value(run, "block-1.mass") == 5, "The block's mass must be 5 balls."),
        Rule(lambda run: _value(run, "ball.mass") == 1, "The ball must keep an ordinary ball's mass of 1."),
        Rule(_still_until_the_ball_lands, "The block rose before the ball landed."),
        _ARRIVES,
    ),
)
GRAND = Challenge(
    "Reach the goal in under 15 s, changing only masses. The chain must keep its 11 steps.",
    (
        _only("grand-machine", "*.mass", "*_mass", otherwise="Change only masses."),
        _ARRIVES,
        Rule(lambda run: _within(run, "steps", 11, math.inf), "The chain had fewer than 11 steps."),
        Rule(lambda run: _arrives_before(run, 15), "The machine took 15 s or more."),
    ),
)
