import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.geometry.board import FLOOR, WIDTH
from model.parts import Ball, Pendulum, Ramp
from model.simulate import simulate, starting
from tests.model.measurements import exact_period, measured_period, stored_energy
from tests.model.overlaps import deepest_overlap
from tests.model.scenes import PARKED, G, row, scene


def test_the_period_is_that_of_full_gravity_and_the_amplitude_lasts():
    run = simulate(scene(PARKED, Pendulum(x=500, y=50, length=200, angle=60, damping=0)), seconds=120, rate=240)
    angles = run.angles["pendulum-1"]
    assert exact_period(200, 60) == pytest.approx(4.2646, abs=1e-4)
    assert measured_period(run.t, angles) == pytest.approx(exact_period(200, 60), rel=1e-5)
    assert (run.outcome, angles[0]) == ("timeout", pytest.approx(60))
    assert angles[run.t > 115].max() == pytest.approx(60, abs=1e-3)
    assert stored_energy(run) == pytest.approx(stored_energy(run)[0], rel=1e-9)


def test_damping_follows_the_damped_oscillator():
    # For a small swing, θ = θ0 exp(-c t / 2) (cos ω t + c / (2 ω) sin ω t) with ω² = g / L - c² / 4.
    run = simulate(scene(PARKED, Pendulum(x=500, y=50, length=200, angle=1, damping=0.5)))
    omega = math.sqrt(G / 200 - 0.5**2 / 4)
    expected = np.exp(-0.25 * run.t) * (np.cos(omega * run.t) + 0.25 / omega * np.sin(omega * run.t))
    assert run.angles["pendulum-1"] == pytest.approx(expected, abs=1e-4)
    assert run.outcome == "settled"
    assert abs(run.angles["pendulum-1"][-1]) < 0.01


@given(st.floats(0.1, 10), st.floats(0, 1))
def test_a_ball_that_strikes_a_bob_head_on_shares_momentum_by_mass(mass, bounce):
    # J = (1 + e) u / (1 + 1 / M); the ball keeps u - J and the bob takes J / M.
    bob = Pendulum(x=500, y=100, length=200, angle=0, mass=mass, damping=0)
    run = simulate(scene(Ball(x=456, y=300, speed=300, bounce=bounce), bob, gravity=0), seconds=0.035, rate=240)
    impulse = (1 + bounce) * 300 / (1 + 1 / mass)
    assert run.events[0].speed_after == pytest.approx(abs(300 - impulse), abs=1e-6)
    assert math.radians(run.angular_speeds["pendulum-1"][-1]) * 200 == pytest.approx(impulse / mass, rel=1e-3)


def test_in_a_glancing_blow_the_cord_takes_the_part_along_it():
    # The bob yields only along its arc: J = (1 + e) u cos φ / (1 + cos² φ / M) for a normal at φ to the level.
    bob = Pendulum(x=500, y=100, length=200, angle=0, mass=2, damping=0)
    ball = Ball(x=400, y=300 - 34 * math.sin(0.5), speed=300, bounce=0.8, friction=0)
    run = simulate(scene(ball, bob, gravity=0), seconds=0.3)
    impulse = 1.8 * 300 * math.cos(0.5) / (1 + math.cos(0.5) ** 2 / 2)
    assert (run.ball.vx[-1], run.ball.vy[-1]) == pytest.approx(
        (300 - impulse * math.cos(0.5), -impulse * math.sin(0.5))
    )
    assert math.radians(run.angular_speeds["pendulum-1"][-1]) * 200 == pytest.approx(impulse * math.cos(0.5) / 2)


def test_the_cord_is_not_solid():
    run = simulate(scene(Ball(x=400, y=200, speed=300), Pendulum(x=500, y=100, angle=0), gravity=0), seconds=1)
    assert run.events == ()


def test_a_swinging_bob_wakes_a_resting_ball():
    # A bob of the ball's mass hands over its whole speed, √(2 g L (1 - cos θ)).
    bob = Pendulum(x=500, y=FLOOR - 214, length=200, angle=-60, mass=1, radius=14, damping=0)
    run = simulate(scene(Ball(x=528, y=FLOOR - 14, bounce=1, friction=0), bob), seconds=2)
    (blow,) = (event for event in run.events if (event.by, event.target) == ("ball", "pendulum-1"))
    assert blow.speed_after == pytest.approx(math.sqrt(2 * G * 200 * 0.5), rel=1e-4)


def test_a_heavy_bob_that_pins_the_ball_to_a_wall_comes_to_rest_on_it():
    bob = Pendulum(x=WIDTH - 10, y=FLOOR - 215, length=200, angle=-60, mass=10, radius=14)
    run = simulate(scene(Ball(x=WIDTH - 14, y=FLOOR - 14), bob), rate=240)
    assert run.outcome == "settled"
    assert run.ball.x.max() < WIDTH - 14 + 1e-6
    assert math.dist(bob.bob(run.angles["pendulum-1"][-1]), (run.ball.x[-1], run.ball.y[-1])) == pytest.approx(
        28, abs=0.02
    )


@pytest.mark.parametrize("spacing", [40, 40.01, 40.5], ids=["touching", "all but touching", "just apart"])
@pytest.mark.parametrize("raised", [1, 2])
def test_newtons_cradle_sends_out_as_many_bobs_as_came_in(spacing, raised):
    # Equal masses that lose nothing exchange their velocities, so the far bobs rise as high as the near ones fell.
    angles = [-30] * raised + [0] * (5 - raised)
    bobs = (Pendulum(x=400 + spacing * n, y=100, length=250, damping=0, angle=a) for n, a in enumerate(angles))
    run = simulate(scene(None, *bobs), seconds=3, rate=240)
    swings = [angle[run.t > 1.5].max() for angle in run.angles.values()]
    assert swings == pytest.approx([-angle for angle in reversed(angles)], abs=0.02 + (spacing - 40))


def test_a_bob_that_only_grazes_the_floor_swings_on():
    run = simulate(scene(None, Pendulum(x=500, y=FLOOR - 220, angle=-40, damping=0)), seconds=3)
    assert (run.events, run.angles["pendulum-1"].max()) == ((), pytest.approx(40, abs=0.01))


def test_a_bob_fells_a_row_of_tiles():
    run = simulate(scene(PARKED, Pendulum(x=400, y=230, length=300, angle=-60), *row(5, 40, x=430)))
    assert run.fallen == 5
    assert (run.chain[0].by, run.chain[0].target) == ("pendulum-1", "domino-1")
    assert deepest_overlap(run)[0] < 0.1


def test_a_bob_bounces_off_a_wall_with_its_own_bounce():
    bob = Pendulum(x=WIDTH - 20, y=100, angle=-60, damping=0, bounce=0.5)
    (contact,) = simulate(scene(None, bob), seconds=2).events
    assert (contact.by, contact.target) == ("pendulum-1", "right-wall")
    assert contact.t == pytest.approx(exact_period(200, 60) / 4, rel=1e-5)
    assert (contact.speed_before, contact.speed_after) == pytest.approx((math.sqrt(G * 200), math.sqrt(G * 200) / 2))


def test_a_bob_that_starts_in_a_ramp_ignores_it_until_they_are_apart():
    design = scene(None, Pendulum(x=500, y=100, angle=30, damping=0), Ramp(x=600, y=273, length=100, angle=90))
    assert [set(pair) for pair in starting(design).overlapped] == [{"pendulum-1", "ramp-1"}]
    run = simulate(design, seconds=6)
    (contact,) = run.events
    assert contact.t > exact_period(200, 30) / 2
    assert run.tracks["pendulum-1"].x[run.t > 2].max() < 600 - 24 + 1e-3
