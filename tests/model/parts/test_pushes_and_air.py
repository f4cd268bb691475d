import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.geometry.board import FLOOR
from model.parts import Ball, Block, Fan, Gate, Pendulum, Push, Rope
from model.simulate import simulate
from tests.model.scenes import G, joined


@given(st.floats(0.5, 10), st.floats(0, 100), st.floats(0.001, 1))
def test_a_push_gives_its_impulse_and_its_work(mass, force, seconds):
    push = Push(x=100, y=300, on="ball-1", force=force, seconds=seconds)
    run = simulate(joined(Ball(x=100, y=300, mass=mass, speed=10), push, gravity=0), seconds=1.5, energy=True)
    assert run.tracks["ball-1"].vx == pytest.approx(10 + force / mass * np.minimum(run.t, seconds))
    distance = 10 * seconds + force / mass * seconds**2 / 2
    assert run.energy["push_work"][-1] == pytest.approx(force * distance, abs=1e-6)


def test_a_push_that_turns_with_its_thing_spins_it_up_steadily():
    push = Push(x=480, y=310, on="block-1", force=50, turns=True, seconds=3)
    run = simulate(joined(Block(x=500, y=300), push, gravity=0), seconds=3)
    assert np.radians(run.angular_speeds["block-1"]) == pytest.approx(-50 * 10 / (5200 / 12) * run.t, rel=1e-4)


def test_what_a_push_holds_up_falls_when_it_ends():
    run = simulate(joined(Ball(x=500, y=100), Push(x=500, y=100, on="ball-1", direction=-90, seconds=2)), seconds=3)
    assert run.tracks["ball-1"].vy == pytest.approx(G * np.maximum(run.t - 2, 0), abs=1e-6)


@pytest.mark.parametrize("part", [Push(x=500, y=560, on="ball-2"), Fan(x=400, y=540)], ids=["push", "fan"])
def test_one_that_waits_wakes_what_it_acts_on(part):
    balls = Ball(x=100, y=50), Ball(x=500, y=560, radius=20)
    run = simulate(joined(*balls, Gate(x=100, y=300, angle=0), part.replace(waits_for="gate-1"), air=1.2), seconds=2)
    crossed = next(event.t for event in run.events if event.kind == "gate")
    assert ((run.tracks["ball-2"].vx > 0) == (run.t > crossed)).all()


def in_air(mass, radius, density):
    """The weight less the upthrust, and the drag for each (px/s)²."""
    volume, area = 4 / 3 * math.pi * radius**3, math.pi * radius**2
    return (mass - density * 1e-6 * volume) * G, density * 1e-6 * 0.47 * area / 2


@pytest.mark.parametrize(("mass", "radius", "density"), [(0.05, 14, 1.2), (1, 20, 20), (0.05, 30, 1.2), (0.3, 20, 20)])
def test_a_ball_in_air_nears_its_terminal_velocity_as_tanh(mass, radius, density):
    weight, drag = in_air(mass, radius, density)
    ball = Ball(x=500, y=50 if weight > 0 else 530, mass=mass, radius=radius)
    run = simulate(joined(ball, air=density), seconds=1.2, energy=True)
    terminal = math.sqrt(abs(weight) / drag)
    assert run.tracks["ball-1"].vy == pytest.approx(terminal * np.tanh(weight / mass * run.t / terminal), rel=1e-4)
    assert run.energy["upthrust_work"] == pytest.approx((mass * G - weight) * (ball.y - run.tracks["ball-1"].y))
    assert abs(run.energy["remainder"]).max() < 1e-6


def test_the_lightest_balloon_in_the_thickest_air_rises_steadily_and_rests_on_the_ceiling():
    weight, drag = in_air(0.01, 40, 20)
    run = simulate(joined(Ball(x=500, y=530, mass=0.01, radius=40), air=20))
    assert run.tracks["ball-1"].vy[1:60] == pytest.approx(-math.sqrt(-weight / drag), rel=1e-4)
    assert (run.outcome, run.tracks["ball-1"].y[-1]) == ("settled", pytest.approx(40, abs=0.05))


@pytest.mark.parametrize(("angle", "across"), [(0, 200), (90, 10)])
def test_a_blocks_drag_follows_its_width_across_the_flow(angle, across):
    block = Block(x=500, y=110, width=200, height=10, angle=angle, speed=300, direction=90, mass=0.1)
    run = simulate(joined(block, air=1.2, gravity=0), seconds=1)
    drag = 1.2e-6 * across * 20 / 2
    assert run.tracks["block-1"].vy == pytest.approx(300 / (1 + drag / 0.1 * 300 * run.t), rel=1e-4)


def test_a_ball_hovers_in_a_wind_of_its_terminal_velocity():
    weight, drag = in_air(0.1, 14, 1.2)
    fan = Fan(x=500, y=FLOOR, direction=-90, length=500, speed=math.sqrt(weight / drag))
    run = simulate(joined(Ball(x=500, y=300, mass=0.1), Ball(x=560, y=300, mass=0.1), fan, air=1.2), seconds=3)
    assert run.tracks["ball-1"].y == pytest.approx(300, abs=0.05)
    assert run.tracks["ball-2"].y[-1] > 550


def test_a_bob_hangs_aside_in_a_wind():
    weight, drag = in_air(0.5, 20, 1.2)
    bob, fan = Pendulum(x=500, y=100, angle=0, mass=0.5, damping=2), Fan(x=300, y=250, width=300, length=500, speed=600)
    run = simulate(joined(bob, fan, air=1.2), energy=True)
    assert (run.outcome, run.angles["pendulum-1"][-1]) == (
        "settled",
        pytest.approx(math.degrees(math.atan(drag * 600**2 / weight)), abs=0.02),
    )
    assert abs(run.energy["remainder"]).max() < 1e-3


def test_a_tethered_balloon_pulls_with_its_spare_lift():
    rope = Rope(x=500, y=400, x2=500, y2=FLOOR, a="ball-1", slack=50)
    run = simulate(joined(Ball(x=500, y=400, mass=0.05, radius=30), rope, air=1.2))
    assert (run.outcome, run.tensions["rope-1"][-1]) == ("settled", pytest.approx(-in_air(0.05, 30, 1.2)[0], rel=1e-4))


def test_without_air_a_fan_does_nothing():
    run = simulate(joined(Ball(x=500, y=566, mass=0.01), Fan(x=400, y=540)))
    assert (run.outcome, run.tracks["ball-1"].x[-1]) == ("settled", 500)
