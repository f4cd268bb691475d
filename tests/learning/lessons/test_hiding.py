"""No reading that a pupil is shown is the hidden value."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learning.lessons import hiding, judging, lessonfile
from learning.lessons.lesson import Lesson, step_on
from model.designs.design import Design
from model.language import amounts
from model.parts import PART_TYPES, Ball, Block, Gate, Lever, Pendulum, Pulley, Spring, Wheel
from model.runs.measures import measures_of

EVERY_MOVER = Design(
    ball=Ball(x=40, y=60),
    seconds=1,
    parts=(
        Gate(id="gate-1", x=70, y=60),
        Block(id="block-1", x=200, y=100),
        Lever(id="lever-1", x=300, y=400, length=100),
        Pendulum(id="pendulum-1", x=480, y=40, length=100),
        Spring(id="spring-1", x=650, y=20, direction=90),
        Pulley(id="pulley-1", x=850, y=80, right_mass=2),
        Wheel(id="wheel-1", x=600, y=450),
    ),
)
FIELDS = {
    f"{prefix}{name}": field
    for prefix, owner in [("", EVERY_MOVER), *((f"{it.id}.", it) for it in EVERY_MOVER.things)]
    for name, field in owner.fields().items()
    if hiding.can_be_hidden(field)
}
SAME_AMOUNT = {"rad/s": {"°/s": 180 / math.pi}, "px/s": {"balls·px/s": 1}}
"""The second is the momentum of an ordinary ball."""


def readings(run):
    """With their units, all that the board's charts, readouts, log and instruments work out from a run."""
    speeds = [("px/s", column) for track in run.tracks.values() for column in (track.vx, track.vy, track.speed)]
    speeds += [("px/s", column) for column in run.travel_speeds.values()]
    yield from (("balls·px/s", column) for _, column in speeds)
    for unit, column in [*speeds, *(("°/s", column) for column in run.angular_speeds.values())]:
        yield unit, column
        yield f"{unit}²", np.diff(column) / np.diff(run.t)
    yield "px/s", [it or 0 for event in run.events for it in (event.speed_before, event.speed_after)]
    yield "px/s", [it for episode in run.episodes for it in (episode.entry_speed, episode.exit_speed)]


def giving_away(value, unit, found):
    scales = {unit: 1} | SAME_AMOUNT.get(unit, {})
    return {own for own, it in found if own in scales and np.isclose(np.abs(it), abs(value) * scales[own], 1e-6).any()}


def test_every_kind_of_part_with_a_value_to_hide_is_tried():
    kinds = {name for name, kind in PART_TYPES.items() if any(map(hiding.can_be_hidden, kind.fields().values()))}
    assert kinds <= {thing.kind for thing in EVERY_MOVER.things}


@pytest.mark.parametrize("path", FIELDS)
@settings(max_examples=4)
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
        ("gravity", 371, {"px/s²"}),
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
