import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.errors import Refusal
from model.geometry.board import FLOOR
from model.parts import Ball, Block, Domino, Gate, Lever, Pendulum, Pulley, Spring, Wheel
from model.simulate import simulate
from tests.model.measurements import exact_period
from tests.model.scenes import G, scene


def crossings(run):
    return [event for event in run.events if event.kind == "gate"]


@given(st.floats(1, 400), st.floats(-60, 60), st.sampled_from([Ball, Block]))
def test_it_notes_the_time_and_speed_of_free_fall(drop, angle, kind):
    run = simulate(scene(None, kind(x=500, y=50), Gate(x=500, y=50 + drop, angle=angle)), seconds=1.3)
    (crossing,) = crossings(run)
    assert (crossing.by, crossing.target) == (f"{kind.kind}-1", "gate-1")
    assert (crossing.t, crossing.speed_before) == pytest.approx((math.sqrt(2 * drop / G), math.sqrt(2 * G * drop)))


@pytest.mark.parametrize(("aside", "count"), [(39.9, 1), (40.1, 0)])
def test_it_sees_only_a_centre_that_passes_between_its_ends(aside, count):
    run = simulate(scene(Ball(x=500 + aside, y=50), Gate(x=500, y=200, angle=0)), seconds=1)
    assert len(crossings(run)) == count


def test_it_notes_every_pass_of_a_bob():
    run = simulate(scene(None, Pendulum(x=500, y=100, angle=60, damping=0), Gate(x=500, y=300)), seconds=10)
    period = exact_period(200, 60)
    assert [event.t for event in crossings(run)] == pytest.approx(period / 4 + period / 2 * np.arange(5), rel=1e-5)
    assert [event.speed_before for event in crossings(run)] == pytest.approx([math.sqrt(G * 200)] * 5, rel=1e-4)


@pytest.mark.parametrize(
    "part",
    [
        Ball(x=500, y=300, speed=200, direction=-40),
        Block(x=500, y=100, speed=100),
        Domino(x=500, y=FLOOR, lean=15),
        Lever(x=500, y=300, pivot=0.2, limit=90),
        Pendulum(x=500, y=100),
        Spring(x=500, y=300, squeeze=30, mass=5),
        Pulley(x=500, y=100, right_mass=1.5),
        Wheel(x=500, y=300),
    ],
    ids=lambda part: part.kind,
)
def test_a_part_that_waits_is_fixed_until_the_crossing_and_then_starts_as_it_would_have(part):
    # The ball falls 62.5 px in 0.5 s.
    gate = Gate(x=100, y=112.5, angle=0)
    prompt = simulate(scene(None, part), seconds=0.5)
    late = simulate(scene(Ball(x=100, y=50), gate, part.replace(waits_for="gate-1")), seconds=1, energy=True)
    waiting, alone = late.design.parts[1], prompt.design.parts[0]
    assert late.pose(waiting, 29) == pytest.approx(waiting.pose())
    assert late.pose(waiting, -1) == pytest.approx(prompt.pose(alone, -1), abs=1e-3)
    assert [tuple(link) for link in late.chain] == [(pytest.approx(0.5), "ball", waiting.id, "gate-1")]
    assert np.abs(late.energy["remainder"]).max() < 0.01


@pytest.mark.parametrize("seconds", [0.5, 0.75, 1, 1.25])
def test_a_crossing_at_the_very_end_of_a_step_lets_go_at_once(seconds):
    gate = Gate(x=100, y=50 + G * seconds**2 / 2, angle=0)
    (link,) = simulate(scene(Ball(x=100, y=50), gate, Ball(x=700, y=100, waits_for="gate-1")), seconds=1.5).chain
    assert link.t == pytest.approx(seconds)


def test_a_part_that_waits_is_solid_and_bears_weight():
    run = simulate(scene(Ball(x=500, y=100), Block(x=500, y=300, waits_for="gate-1"), Gate(x=100, y=100)))
    assert (run.outcome, run.ball.y[-1], run.tracks["block-1"].y[-1]) == ("settled", pytest.approx(266), 300)


def test_a_trap_that_opens_drops_what_sleeps_on_it():
    trap = Lever(x=450, y=300, length=100, pivot=0, limit=90, waits_for="gate-1")
    run = simulate(scene(Ball(x=100, y=50), Gate(x=100, y=300, angle=0), trap, Block(x=520, y=276, width=30)))
    assert [(link.by, link.target) for link in run.chain[:2]] == [("ball", "lever-1"), ("lever-1", "block-1")]
    assert run.tracks["block-1"].y[-1] > 500


@pytest.mark.parametrize("named", ["gate-2", "ball"])
def test_only_a_gate_of_the_design_can_be_waited_for(named):
    with pytest.raises(Refusal, match="the id of a gate"):
        scene(Ball(waits_for=named), Gate(x=500, y=300))
