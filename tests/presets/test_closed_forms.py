"""The starters whose numbers a teacher can work out, against the formulas in docs/experiments.md."""

import math

import numpy as np
import pytest

import presets
from model.runs.measures import measured
from model.simulate import simulate

G = 500


def run(name, changes=None):
    return simulate(presets.load(name).with_values(changes or {}), rate=240)


def first_swing_out(result):
    """Each bob's furthest angle to the right in the first swing."""
    return [angles[result.t < 2.5].max() for angles in result.angles.values()]


@pytest.mark.parametrize("count", [1, 2, 3])
def test_as_many_bobs_fly_out_as_swing_in(count):
    result = run("newtons-cradle", {f"pendulum-{number + 1}.angle": -30 for number in range(count)})
    assert first_swing_out(result) == pytest.approx([0] * (5 - count) + [30] * count, abs=0.01)


def test_the_last_bob_leaves_as_fast_as_the_first_came():
    speed = math.sqrt(2 * 1000 * (math.sqrt(400**2 - 80**2) - 400 * math.cos(math.radians(30))))
    found = measured(run("newtons-cradle"))
    assert [found["gate-1.speed"], found["gate-2.speed"]] == pytest.approx([speed, speed], rel=1e-3)


def test_a_lighter_last_bob_flies_higher():
    rise = (2 * 3 / (3 + 1)) ** 2 * (1 - math.cos(math.radians(30)))
    swing = first_swing_out(run("newtons-cradle", {"pendulum-5.mass": 1}))[-1]
    assert swing == pytest.approx(math.degrees(math.acos(1 - rise)), abs=0.01)


@pytest.mark.parametrize("mass", [4, 8])
def test_the_catapult_throws_as_the_impulse_formula_says(mass):
    """The weight skids as it lands, so its friction acts in full, 4 px from the lever's centre line."""
    result = run("seesaw-catapult", {"weight.mass": mass})
    lever, weight, ball = map(result.design.find, ("lever-1", "weight", "ball"))
    cos, tan = math.cos(math.radians(lever.angle)), math.tan(math.radians(lever.angle))
    short, long = ((it.x - lever.x) / cos - (it.radius + 4) * tan for it in (weight, ball))
    landing = lever.y + (weight.x - lever.x) * tan - (weight.radius + 4) / cos
    closing = math.sqrt(2 * G * (landing - weight.y)) * cos
    inertia = lever.mass * lever.length**2 / 12 + ball.mass * (long**2 + 4**2)
    spin_per_impulse = (-short - 4 * weight.friction) / inertia
    impulse = closing / (1 / mass - short * spin_per_impulse)
    blow = next(event for event in result.events if event.by == "weight")
    thrown = result.ball.speed[np.searchsorted(result.t, blow.t)]
    assert thrown == pytest.approx(impulse * spin_per_impulse * long, rel=0.01)


def test_half_the_weight_throws_about_two_thirds_as_far_and_hits_the_wall():
    def reach(result):
        """Of the parabola that the ball is on at its highest, back to the level at which it started."""
        top = result.ball.y.argmin()
        flight = math.sqrt(2 * (result.ball.y[0] - result.ball.y[top]) / G)
        return result.ball.x[top] + result.ball.vx[top] * flight - result.ball.x[0]

    whole, half = run("seesaw-catapult"), run("seesaw-catapult", {"weight.mass": 4})
    assert (whole.outcome, half.goal_time) == ("goal", None)
    assert [event.target for event in half.events if event.by == "ball"][:2] == ["lever-1", "ramp-1"]
    assert reach(half) / reach(whole) == pytest.approx(2 / 3, abs=0.05)


@pytest.mark.parametrize("changes", [{}, {"hollow.mass": 10}])
def test_the_race_is_decided_by_shape_alone(changes):
    slope, found = math.radians(10), measured(run("rolling-race", changes))
    times = [math.sqrt(2 * 800 / math.cos(slope) * (1 + k) / (G * math.sin(slope))) for k in (0, 2 / 5, 2 / 3)]
    assert [found[f"gate-{lane}.time"] for lane in (1, 2, 3)] == pytest.approx(times, abs=0.001)


@pytest.mark.parametrize("y", [40, 70, 100])
def test_a_ball_that_starts_high_enough_loops(y):
    result = run("loop-the-loop", {"ball.y": y})
    assert result.outcome == "goal"
    assert measured(result)["gate-1.speed"] == pytest.approx(math.sqrt(2 * G * (160 - y)), rel=1e-3)


@pytest.mark.parametrize("y", [130, 160, 200])
def test_a_ball_that_starts_too_low_falls_off_the_loop(y):
    result = run("loop-the-loop", {"ball.y": y})
    leaves = 2 / 3 * (280 - y)
    highest = leaves + leaves / 2 * (1 - (leaves / 120) ** 2)
    assert result.goal_time is None
    assert 284 - result.ball.y[result.ball.x > 460].min() == pytest.approx(highest, abs=0.2)


@pytest.mark.parametrize("mass", [2, 3, 5, 10])
def test_the_lift_is_an_atwood_machine(mass):
    found = measured(run("bucket-lift", {"ball.mass": mass}))
    acceleration = (found["gate-2.speed"] - found["gate-1.speed"]) / (found["gate-2.time"] - found["gate-1.time"])
    assert acceleration == pytest.approx(G * (mass - 2) / (mass + 2 + 1 + 1), abs=0.1)
    assert found["goal_time"] is not None


def test_a_ball_lighter_than_the_block_only_jolts_the_lift():
    result = run("bucket-lift", {"ball.mass": 1})
    assert (result.outcome, measured(result)["gate-1.time"]) == ("settled", None)
    assert result.travel["pulley-1"][-1] == pytest.approx(0, abs=0.01)
