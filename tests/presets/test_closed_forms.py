"""The starters whose numbers a teacher can work out, against the formulas in docs/reference/starters.md."""

import math

import numpy as np
import pytest

import presets
from learning.lessons import library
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
    assert result.travel["pulley-1"][-1] == pytest.approx(0, abs=0.02)  # A contact that bears load may have this gap.


def noted(name, *amounts):
    """Whether the teacher's note gives these values, each in its unit, to three figures."""
    return all(f"{{{value:.3g} {unit}}}" in library.load(name).note for value, unit in amounts)


@pytest.mark.parametrize("load", [1, 2, 3])
def test_the_truck_keeps_its_speed_until_half_its_weight_is_more_than_the_wheels_push(load):
    result, push, mass = run("hill-climb", {"load.mass": load}), 30_000 / 25, 3 + load
    wheel = result.tracks["ball-1"]
    on_slope = (wheel.x > 255) & (wheel.x < 620) & (wheel.vx > 0) & (result.t < 5)
    gain, _ = np.polyfit(result.t[on_slope], wheel.speed[on_slope], 1)
    # Each wheel's spin counts as half its mass again.
    assert gain == pytest.approx(min(push - mass * G / 2, 0) / (mass + 0.5), rel=1e-3, abs=0.01)
    if push > mass * G / 2:
        assert measured(result)["gate-1.speed"] == pytest.approx(7 * 25, rel=1e-3)
    assert noted("hill-climb", (push / 100, "N"), (4 * G / 200, "N"), (6 * G / 200, "N"))


@pytest.mark.parametrize(("ball", "crate"), [(2, 6), (1.55, 6), (2.6, 10)])
def test_four_falls_lift_four_times_the_mass_a_quarter_as_far(ball, crate):
    result = run("block-and-tackle", {"ball.mass": ball, "crate.mass": crate})
    found, rising = measured(result), G * (4 * ball - crate) / (16 * ball + crate)
    assert found["goal_time"] == pytest.approx(math.sqrt(2 * 90 / rising), abs=0.01)
    assert found["rope-1.tension"] == pytest.approx(crate * (G + rising) / 4, rel=1e-3)
    assert np.ptp(result.ball.y) == pytest.approx(4 * np.ptp(result.tracks["crate"].y), rel=1e-3)


def test_under_a_quarter_of_the_crates_mass_lifts_nothing():
    assert np.ptp(run("block-and-tackle", {"ball.mass": 1.49}).tracks["crate"].y) < 0.01
    tension = measured(run("block-and-tackle"))["rope-1.tension"] / 100
    assert noted("block-and-tackle", (6 / 4, "kg"), (4 * 0.9, "m"), (0.9, "m"), (tension, "N"))


@pytest.mark.parametrize("drum", [30, 60])
def test_each_gear_turns_the_other_way_and_as_much_slower_as_it_is_larger(drum):
    result = run("gear-train", {"gear-4.drum": drum})
    spins = [math.radians(result.angular_speeds[f"gear-{number}"][-1]) for number in (1, 2, 3, 4)]
    assert spins == pytest.approx([-10, 10 / 2, -10 / 3, 10 / 5], rel=1e-3)
    assert measured(result)["gate-1.speed"] == pytest.approx(2 * drum, rel=1e-3)


def test_the_winch_stalls_when_the_loads_moment_is_five_times_the_motors_torque():
    widest = 5 * 30_000 / (4 * G)
    rises = [np.ptp(run("gear-train", {"gear-4.drum": widest * share}).tracks["load"].y) for share in (0.99, 1.01)]
    assert rises[0] > 100 and rises[1] < 0.01
    assert noted("gear-train", (5 * 3, "N·m"), (4 * G / 100, "N"), (2 * 0.3, "m/s"), (widest / 100, "m"))


def test_the_balloon_nears_the_speed_at_which_drag_matches_its_lift():
    air, mass = 1.2 * (4 / 3 * math.pi * 0.4**3 + 0.4 * 0.3 * 0.2), 0.18 + 0.13
    drag = 1.2 / 2 * (0.47 * math.pi * 0.4**2 + 0.4 * 0.2)
    terminal = math.sqrt((air - mass) * 5 / drag)
    at_gate = terminal * math.sqrt(1 - math.exp(-2 * drag * 0.5 / mass))
    assert measured(run("balloon-ride"))["gate-1.speed"] / 100 == pytest.approx(at_gate, rel=1e-3)
    assert noted("balloon-ride", (round(air, 2), "kg"), (mass, "kg"), (terminal, "m/s"))


def test_the_grander_machines_winch_and_balloon():
    speed, pull, air = 6 / 3 * 25, 3 * 20_000 / 25, 1.2 * 4 / 3 * math.pi * 0.3**3
    result, overloaded = run("grander-machine"), run("grander-machine", {"ball-5.mass": 4})
    assert measured(result)["gear-2.turning_speed"] * 25 == pytest.approx(speed, rel=1e-3)
    giving_way = overloaded.angular_speeds["gear-2"] < -1  # The gears' own inertia then adds a little.
    assert np.median(overloaded.tensions["rope-2"][giving_way]) == pytest.approx(pull, rel=0.1)
    for share in (0.98, 1.02):
        heights = run("grander-machine", {"balloon.mass": air * share}).tracks["balloon"].y
        assert (heights[-1] < heights[0]) == (share < 1)
    assert noted("grander-machine", (speed / 100, "m/s"), (pull / 100, "N"), (air, "kg"))
