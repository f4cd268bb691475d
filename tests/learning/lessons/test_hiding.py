"""No reading that a pupil is shown is the hidden value."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learning.lessons import hiding, judging, lessonfile, locks
from learning.lessons.lesson import Lesson, step_on
from model.designs.design import Design
from model.language import amounts
from model.parts import (
    PART_TYPES,
    Ball,
    Bell,
    Block,
    Coil,
    Curve,
    DrawnTrack,
    Fan,
    Gate,
    Gear,
    Lever,
    Pendulum,
    Pin,
    Pulley,
    Push,
    Ramp,
    Rope,
    Spring,
    Wheel,
)
from model.runs.measures import measures_of
from model.units import FORCE

EVERY_MOVER = Design(
    ball=Ball(x=40, y=60),
    seconds=1,
    parts=(
        Gate(id="gate-1", x=70, y=60),
        Bell(id="bell-1", x=60, y=110),
        Block(id="block-1", x=200, y=100),
        Lever(id="lever-1", x=300, y=400, length=100),
        Pendulum(id="pendulum-1", x=480, y=40, length=100),
        Spring(id="spring-1", x=650, y=20, direction=90),
        Pulley(id="pulley-1", x=850, y=80, right_mass=2),
        Wheel(id="wheel-1", x=600, y=450),
        Ramp(id="ramp-1", x=200, y=250, length=60),
        Curve(id="curve-1", x=50, y=400, radius=40),
        DrawnTrack(id="track-1", x=120, y=440, scale=0.5),
        Gear(id="gear-1", x=800, y=500, speed=1, torque=1000),
        Fan(id="fan-1", x=20, y=200),
        Block(id="block-2", x=400, y=560, friction=0),
        Push(id="push-1", x=400, y=560, on="block-2"),
        Ball(id="ball-2", x=700, y=300),
        Rope(id="rope-1", x=700, y=200, x2=700, y2=300, b="ball-2"),
        Ball(id="ball-3", x=340, y=150),
        Coil(id="coil-1", x=340, y=50, x2=340, y2=150, b="ball-3"),
        Ball(id="ball-4", x=950, y=450),
        Pin(id="pin-1", x=950, y=450, a="ball-4", speed=1, torque=1000),
    ),
)
FIELDS = {
    f"{prefix}{name}": field
    for prefix, owner in [("", EVERY_MOVER), *((f"{it.id}.", it) for it in EVERY_MOVER.things)]
    for name, field in owner.fields().items()
    if hiding.can_be_hidden(field)
}
SAME_AMOUNT = {"rad/s": {"°/s": 180 / math.pi}, "px/s": {"balls·px/s": 1}, "px/s²": {FORCE: 1}, FORCE: {"px/s²": 1}}
"""The others are the momentum of an ordinary ball, and the force on it."""


def readings(run):
    """With their units, all that the board's charts, readouts, log and instruments work out from a run."""
    speeds = [("px/s", column) for track in run.tracks.values() for column in (track.vx, track.vy, track.speed)]
    speeds += [("px/s", column) for column in run.travel_speeds.values()]
    yield from (("balls·px/s", column) for _, column in speeds)
    for unit, column in [*speeds, *(("°/s", column) for column in run.angular_speeds.values())]:
        yield unit, column
        yield f"{unit}²", np.diff(column) / np.diff(run.t)
    yield from ((FORCE, column) for column in run.tensions.values())
    yield "px/s", [it or 0 for event in run.events for it in (event.speed_before, event.speed_after)]
    yield "px/s", [it for episode in run.episodes for it in (episode.entry_speed, episode.exit_speed)]


def giving_away(value, unit, found):
    scales = {unit: 1} | SAME_AMOUNT.get(unit, {})
    return {own for own, it in found if own in scales and np.isclose(np.abs(it), abs(value) * scales[own], 1e-6).any()}


def test_every_kind_of_part_with_a_value_to_hide_is_tried():
    kinds = {name for name, kind in PART_TYPES.items() if any(map(hiding.can_be_hidden, kind.fields().values()))}
    assert kinds <= {thing.kind for thing in EVERY_MOVER.things}


@pytest.mark.parametrize("path", FIELDS)
@settings(max_examples=3)
@given(share=st.floats(0.55, 0.95))
def test_no_reading_measure_or_reason_that_is_shown_is_the_hidden_value(path, share):
    field = FIELDS[path]
    value = round(field.span[0] + share * (field.span[1] - field.span[0]), 3)
    rules = tuple({"measure": name} for name in measures_of(EVERY_MOVER))
    step = step_on(EVERY_MOVER.with_values({path: value}), hidden=(path,), rules=rules)
    design, withheld = hiding.masked(step.design, step), hiding.withheld(step)
    run = hiding.run_of(design, step)
    assert giving_away(value, field.unit, readings(run)) <= withheld.units
    measured = [(it.unit, it.read(run) or 0) for it in withheld.measures_left(design).values() if it.unit]
    assert not giving_away(value, field.unit, measured)
    reasons = " ".join(it.reason for it in judging.verdicts(step, design, run))
    assert not field.unit or f" {amounts.setting(value, field.unit, 1)}." not in reasons


@pytest.mark.parametrize(
    ("path", "value", "units"),
    [
        ("gravity", 371, {"px/s²", FORCE}),
        ("push-1.force", 371, {"px/s²"}),
        ("coil-1.stiffness", 333, set()),
        ("air", 7.7, set()),
        ("ball.speed", 528, {"px/s", "balls·px/s"}),
        ("block-1.speed", 528, {"px/s", "balls·px/s"}),
        ("wheel-1.speed", -7, {"°/s"}),
        ("ball.bounce", 0.7, set()),
        ("spring-1.stiffness", 333, set()),
    ],
)
def test_only_readings_that_would_give_it_are_withheld_and_its_lesson_opens(path, value, units):
    lesson = Lesson("Find it", (step_on(EVERY_MOVER.with_values({path: value}), hidden=(path,)),))
    (step,) = lessonfile.loads(lessonfile.dumps(lesson)).steps
    run = hiding.run_of(hiding.masked(step.design, step), step)
    assert giving_away(value, FIELDS[path].unit, readings(run)) == units
    assert hiding.withheld(step).units - {FIELDS[path].unit} == units - {FIELDS[path].unit}


def test_a_rule_on_a_withheld_measure_is_judged_without_its_number():
    rules = ({"measure": "ball.top_speed", "at_least": 500}, {"measure": "ball.top_speed", "at_most": 500})
    step = step_on(Design(ball=Ball(speed=528), gravity=0), hidden=("ball.speed",), rules=rules)
    found = judging.verdicts(step, hiding.masked(step.design, step))
    assert [it.holds for it in found[:2]] == [True, False] and "528" not in str(found)


def test_a_motor_with_a_hidden_torque_is_still_drawn_whatever_that_is():
    def seen(torque):
        step = step_on(Design(parts=(Gear(id="motor", speed=2, torque=torque),)), hidden=("motor.torque",))
        design = hiding.masked(step.design, step)
        assert not locks.broken_secret(step, design)
        return design

    assert seen(123_000) == seen(0) and seen(0).find("motor").torque > 0
