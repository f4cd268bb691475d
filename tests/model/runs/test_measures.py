import math
from dataclasses import replace

import pytest

from model.errors import Refusal
from model.parts import Ball, Block, Gate, Lever, Pendulum, Pulley, Ramp, Rope, Spring
from model.runs.measures import find_measure, measured, measures_of
from model.simulate import simulate
from tests.model.measurements import exact_period
from tests.model.random_scenes import random_joined_scene, random_scene
from tests.model.runs.joined import cart, on_a_coil, trolley, winch
from tests.model.scenes import G, ball_on, scene

SIGNED = (".acceleration", ".extension", ".turning_speed")


def measures(*things, seconds=20, gravity=G):
    return measured(simulate(scene(*things, gravity=gravity), seconds=seconds))


@pytest.mark.parametrize(("length", "angle"), [(30, 5), (200, -45), (250, 150)])
@pytest.mark.parametrize("swings", [1.05, 4.3])
def test_a_pendulums_period_from_one_swing_or_many(length, angle, swings):
    period = exact_period(length, abs(angle))
    found = measures(None, Pendulum(x=500, y=290, length=length, angle=angle, damping=0), seconds=swings * period)
    assert found["pendulum-1.period"] == pytest.approx(period, rel=1e-3)


# With damping c, ω² = k / m − c² / 4.
@pytest.mark.parametrize(("stiffness", "mass", "damping"), [(10, 1, 0), (200, 0.2, 2), (1000, 0.1, 0), (20, 1, 2)])
def test_a_springs_period(stiffness, mass, damping):
    spring = Spring(x=300, y=300, direction=0, stiffness=stiffness, mass=mass, damping=damping, squeeze=30)
    period = math.tau / math.sqrt(stiffness / mass - damping**2 / 4)
    assert measures(None, spring)["spring-1.period"] == pytest.approx(period, rel=3e-3)


# A rod hung from its end swings as a pendulum two thirds as long.
def test_a_levers_period():
    lever = Lever(x=500, y=100, length=300, pivot=0, angle=70, limit=180, damping=0)
    assert measures(None, lever)["lever-1.period"] == pytest.approx(exact_period(200, 20), rel=1e-3)


def test_a_period_starts_when_a_gate_lets_go_or_a_blow_is_over():
    gate, waiting = Gate(x=100, y=300, angle=0), Pendulum(x=500, y=100, angle=20, damping=0, waits_for="gate-1")
    period = exact_period(200, 20)
    assert measures(Ball(x=100, y=50), gate, waiting, seconds=1.1 + period)["pendulum-1.period"] == pytest.approx(
        period, rel=1e-3
    )
    struck = measures(Ball(x=460, y=300, speed=100, bounce=1, friction=1), Pendulum(x=500, y=100, angle=0, damping=0))
    assert struck["pendulum-1.period"] == pytest.approx(exact_period(200, 12), rel=3e-3)


def test_a_lever_that_is_tipped_once_each_way_has_no_period():
    def dropped(x, y):
        return Ball(x=x, y=y, bounce=0, friction=0, mass=3)

    late = dropped(400, 100).replace(waits_for="gate-1")
    slow, gate = Ball(x=20, y=566, speed=20, friction=0), Gate(x=180, y=540)
    run = simulate(scene(slow, gate, Lever(x=500, y=300, angle=-30), dropped(600, 100), late), seconds=12)
    assert (run.angles["lever-1"].max(), run.angles["lever-1"][-1]) == pytest.approx((30, -30), abs=0.1)
    assert measured(run)["lever-1.period"] is None


def test_the_end_bobs_of_a_cradle_have_a_pendulums_period():
    bobs = [Pendulum(x=400 + 40 * n, y=100, length=250, angle=0 if n else -30, damping=0) for n in range(3)]
    found = measures(None, *bobs)
    periods = [found[f"pendulum-{n}.period"] for n in (1, 2, 3)]
    whole = pytest.approx(exact_period(250, 30), rel=2e-3)
    assert periods == [whole, None, whole]


def test_a_gate_and_the_top_speed_in_free_fall():
    found = measures(Ball(x=500, y=100), Gate(x=500, y=333, angle=0))
    assert found["gate-1.time"] == pytest.approx(math.sqrt(2 * 233 / G), rel=1e-9)
    assert found["gate-1.speed"] == pytest.approx(math.sqrt(2 * G * 233), rel=1e-9)
    assert found["ball.top_speed"] == pytest.approx(math.sqrt(2 * G * 466), rel=1e-9)


def test_the_top_height_of_a_throw():
    found = measures(Ball(x=500, y=566, speed=433, direction=-90))
    assert found["ball.top_height"] == pytest.approx(433**2 / (2 * G), abs=0.02)


def test_what_a_run_does_not_give_is_none():
    hanging, slow = Pendulum(x=200, y=100, angle=0), Pendulum(x=600, y=100)
    found = measures(None, hanging, slow, Gate(x=900, y=100), Lever(x=300, y=500, pivot=0.4), seconds=3)
    absent = {"goal_time", "gate-1.time", "gate-1.speed", "pendulum-1.period", "pendulum-2.period", "lever-1.period"}
    assert {name for name, value in found.items() if value is None} == absent


def test_a_run_of_the_first_model_has_no_steps():
    run = simulate(scene(Ball()))
    assert (measured(run)["steps"], measured(replace(run, model_version="1"))["steps"]) == (0, None)


def test_an_unknown_measure_is_refused_with_those_that_there_are():
    with pytest.raises(Refusal, match=r"ball\.top_speed"):
        find_measure(scene(Ball()), "ball.period")


@pytest.mark.parametrize("seed", range(30))
def test_every_measure_of_any_build_is_a_finite_number_or_none(seed):
    design = random_joined_scene(seed) if seed % 3 else random_scene(seed, own_ball=seed % 2)
    run = simulate(design, seconds=[6, 0.004][seed % 10 == 0])
    for name, value in measured(run).items():
        assert value is None or (math.isfinite(value) and (value >= 0 or name.endswith(SIGNED)))


def test_a_trolleys_acceleration_and_tension_are_those_of_the_pull_however_long_it_coasts():
    found = measured(simulate(trolley(2, 0.5), seconds=30))
    assert (found["block-1.acceleration"], found["block-2.acceleration"]) == pytest.approx((G / 5, G / 5), rel=1e-4)
    assert found["rope-1.tension"] == pytest.approx(2 * G / 5, rel=1e-4)


def test_a_pushed_carts_acceleration_and_distance():
    found, gain = measured(simulate(cart(seconds=1))), 350 / (2 + 3 * 0.5)
    assert (found["block-1.acceleration"], found["block-1.distance"]) == pytest.approx((gain, gain * 2.5), rel=1e-3)


@pytest.mark.parametrize("lift", [0, 3])
def test_the_acceleration_down_a_slope_even_after_a_drop_onto_it(lift):
    slope = Ramp(x=300, y=300, length=400, angle=30)
    ball = ball_on(slope, -150, friction=0.2, bounce=0)
    found = measures(ball.replace(y=ball.y - lift), slope)
    assert found["ball.acceleration"] == pytest.approx(G * (0.5 - 0.2 * math.sqrt(3) / 2), rel=1e-6)


def test_what_slides_to_rest_or_lies_still():
    found = measures(Ball(x=900, y=566), Block(x=100, y=560, speed=300, friction=0.2))
    assert (found["block-1.acceleration"], found["block-1.distance"]) == pytest.approx((0.2 * G, 450), rel=1e-4)
    assert (found["ball.acceleration"], found["ball.distance"]) == pytest.approx((0, 0), abs=1e-6)


@pytest.mark.parametrize("bounce", [0, 0.5, 0.8])
def test_the_distance_of_a_drop_and_all_its_bounces(bounce):
    found = measures(Ball(x=500, y=366, bounce=bounce))
    assert found["ball.distance"] == pytest.approx(200 * (1 + bounce**2) / (1 - bounce**2), rel=1e-3)


def test_a_ball_that_goes_round_on_a_rope():
    found = measures(Ball(x=500, y=400, speed=300), Rope(x=500, y=300, x2=500, y2=400, b="ball"), gravity=0, seconds=3)
    assert [found[it] for it in ("ball.distance", "ball.acceleration", "rope-1.tension")] == pytest.approx(
        [900] * 3, rel=1e-3
    )


def test_a_tension_is_taken_once_the_rope_is_taut_and_never_from_a_slack_one():
    rope = Rope(x=500, y=100, x2=500, y2=200, b="ball", slack=50)
    assert measures(Ball(x=500, y=200, mass=3), rope)["rope-1.tension"] == pytest.approx(3 * G, rel=1e-4)
    assert measures(Ball(x=500, y=200), rope.replace(slack=800))["rope-1.tension"] is None


@pytest.mark.parametrize("masses", [(1, 1.5), (1.5, 1), (5, 0.5)])
def test_a_pulleys_acceleration_and_tension_leave_out_the_bucket_that_flies_on(masses):
    left, right = masses
    found = measures(None, Pulley(x=500, y=100, left=440, right=440, left_mass=left, right_mass=right, damping=0))
    assert found["pulley-1.acceleration"] == pytest.approx(G * (right - left) / (left + right), rel=1e-4)
    assert found["pulley-1.tension"] == pytest.approx(2 * left * right * G / (left + right), rel=1e-4)


def test_the_extension_of_a_coil_and_of_a_spring_under_a_weight():
    assert measured(simulate(on_a_coil(2, stiffness=40, damping=10)))["coil-1.extension"] == pytest.approx(25, rel=1e-3)
    found = measures(None, Spring(x=500, y=580, mass=2, stiffness=100, damping=10))
    assert found["spring-1.extension"] == pytest.approx(-10, rel=2e-3)


@pytest.mark.parametrize("swings", [1.1, 4.3])
@pytest.mark.parametrize(("mass", "stiffness", "damping"), [(1, 10, 0), (0.5, 200, 0), (2, 50, 0.5)])
def test_a_coils_period(mass, stiffness, damping, swings):
    period = math.tau / math.sqrt(stiffness / mass - (damping / mass) ** 2 / 4)
    run = simulate(on_a_coil(mass, stiffness=stiffness, damping=damping), seconds=swings * period)
    assert measured(run)["coil-1.period"] == pytest.approx(period, rel=1e-3)


def test_gears_turn_in_the_ratio_of_their_radii():
    found = measured(simulate(winch()))
    assert (found["gear-1.turning_speed"], found["gear-2.turning_speed"]) == pytest.approx((4, -2), rel=1e-4)
    assert found["rope-1.tension"] == pytest.approx(2 * G, rel=1e-4)


def test_rare_measures_come_after_all_the_others():
    found = measures_of(scene(Ball(), Gate()))
    assert [name for name, it in found.items() if not it.rare] == list(found)[:8]
    assert list(found)[4:9] == ["ball.top_speed", "ball.top_height", "gate-1.time", "gate-1.speed", "ball.acceleration"]
