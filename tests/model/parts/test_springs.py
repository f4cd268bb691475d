import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.errors import Refusal
from model.geometry.board import FLOOR
from model.parts import Ball, Block, Spring
from model.simulate import simulate
from tests.model.measurements import measured_period
from tests.model.scenes import G, scene


@given(st.floats(5, 1000), st.floats(0.1, 10), st.floats(-180, 180))
def test_its_period_is_that_of_hookes_law_about_where_its_weight_leaves_it(stiffness, mass, direction):
    # T = 2π √(m / k). Gravity only moves the middle of the swing, by m g sin(direction) / k.
    spring = Spring(
        x=500, y=290, length=150, direction=direction, stiffness=stiffness, mass=mass, squeeze=40, damping=0
    )
    run = simulate(scene(None, spring, gravity=5), rate=240)
    middle, travel = mass * 5 * math.sin(math.radians(direction)) / stiffness, run.travel["spring-1"]
    assert measured_period(run.t, travel - middle) == pytest.approx(math.tau * math.sqrt(mass / stiffness), rel=2e-3)
    assert travel.max() == pytest.approx(2 * middle + 40, rel=5e-3)


def test_damping_shrinks_its_swing_by_the_damped_oscillators_rule():
    run = simulate(scene(None, Spring(x=500, y=290, direction=0, stiffness=20, mass=2, squeeze=30, damping=1)))
    omega = math.sqrt(20 / 2 - 1 / 4)
    expected = -30 * np.exp(-run.t / 2) * (np.cos(omega * run.t) + np.sin(omega * run.t) / (2 * omega))
    assert run.travel["spring-1"] == pytest.approx(expected, abs=0.02)
    assert run.outcome == "settled"


@given(st.floats(20, 1000), st.floats(0.1, 5), st.floats(0.1, 5), st.floats(5, 60), st.sampled_from([0, 0.35, 1]))
def test_it_launches_a_ball_at_the_speed_that_its_energy_gives_them_both(stiffness, plate, mass, squeeze, bounce):
    # v = squeeze × √(k / (m + M)): they part at the spring's own length.
    spring = Spring(x=10, y=290, direction=0, stiffness=stiffness, mass=plate, squeeze=squeeze, damping=0)
    ball = Ball(x=10 + 80 - squeeze + 14, y=290, mass=mass, bounce=bounce)
    quarter = math.pi / 2 * math.sqrt((plate + mass) / stiffness)
    run = simulate(scene(ball, spring, gravity=0), seconds=quarter + 0.02)
    assert run.ball.vx[-1] == pytest.approx(squeeze * math.sqrt(stiffness / (plate + mass)), rel=5e-3)


def test_a_load_comes_to_rest_where_the_spring_bears_its_weight():
    run = simulate(scene(None, Spring(x=500, y=FLOOR, damping=20), Block(x=500, y=FLOOR - 100, width=40, mass=3)))
    assert (run.outcome, run.travel["spring-1"][-1]) == ("settled", pytest.approx(-3.2 * G / 200, abs=0.05))


def test_it_stops_at_a_fifth_of_its_length():
    run = simulate(scene(None, Spring(x=500, y=FLOOR, stiffness=5), Block(x=500, y=100, width=40, mass=10)), rate=240)
    assert (run.travel["spring-1"].min(), run.travel["spring-1"][-1]) == pytest.approx((-64, -64), abs=0.05)
    with pytest.raises(Refusal, match="from 0 to 64"):
        Spring(x=500, y=FLOOR, squeeze=65)


def test_its_coil_and_foot_are_not_solid():
    run = simulate(scene(Ball(x=400, y=270, speed=300), Spring(x=500, y=290, length=150), gravity=0), seconds=1)
    assert run.events == ()
