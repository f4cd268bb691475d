import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.geometry.board import FLOOR
from model.parts import Ball, Block, Curve, Gate, Ramp, Rope, Spring
from model.runs.measures import measured
from model.simulate import simulate
from tests.model.runs.joined import cart, on_a_coil
from tests.model.scenes import G, ball_on, scene

ON_FLOOR = FLOOR - 14


def flight(*things, of="ball", seconds=4, gravity=G):
    found = measured(simulate(scene(*things, gravity=gravity), seconds=seconds))
    return found[f"{of}.range"], found[f"{of}.flight_time"]


def thrown(speed, angle, drop=0.0):
    up = speed * math.sin(math.radians(angle))
    time = (up + math.sqrt(up**2 + 2 * G * drop)) / G
    return abs(speed * math.cos(math.radians(angle))) * time, time


@settings(max_examples=30)
@given(st.floats(150, 450), st.floats(25, 155), st.sampled_from([0, 37, 200]), st.sampled_from([0, 0.35, 1]))
def test_a_throw_goes_as_far_as_its_parabola(speed, angle, drop, bounce):
    ball = Ball(x=50 if angle < 90 else 950, y=ON_FLOOR - drop, speed=speed, direction=-angle, bounce=bounce)
    assert flight(ball) == pytest.approx(thrown(speed, angle, drop), abs=1e-5)


def test_a_second_landing_on_one_thing_is_timed_though_the_log_has_only_the_first():
    run = simulate(scene(Ball(x=50, y=ON_FLOOR, speed=400, direction=-50, bounce=0.8)), seconds=3)
    found = measured(replace(run, events=()))
    assert (found["ball.range"], found["ball.flight_time"]) == pytest.approx(thrown(400, 50), abs=1e-5)


@pytest.mark.parametrize("speed", [120, 233, 600])
@pytest.mark.parametrize("rolling", ["none", "solid"])
def test_a_ball_that_rolls_off_a_table_flies_from_the_edge(speed, rolling):
    table = Ramp(x=150, y=384, length=200, angle=0)
    ball = ball_on(table, -63, speed=speed, rolling=rolling, spin=speed / 14, friction=0, rolling_friction=0)
    across, time = flight(ball, table)
    assert (across, time) == pytest.approx(thrown(speed, 0, 200), rel=2e-3)


def test_a_ball_that_leaves_a_curve_flies_from_its_end():
    curve = Curve(x=300, y=200, radius=150, start=45, sweep=135)
    speed = math.sqrt(2 * G * 132 * math.sin(math.pi / 4))
    drop = ON_FLOOR - 200 - 132 * math.sin(math.pi / 4)
    assert flight(Ball(x=168, y=200, friction=0), curve) == pytest.approx(thrown(speed, 45, drop), rel=5e-3)


def test_a_flight_begins_when_its_gate_is_crossed():
    waiting = Ball(x=200, y=366, speed=150, waits_for="gate-1")
    slow, gate = Ball(x=20, y=ON_FLOOR, speed=20, friction=0), Gate(x=77, y=540)
    assert flight(slow, gate, waiting, of="ball-1", seconds=5) == pytest.approx(thrown(150, 0, 200), abs=1e-6)


def test_a_flight_from_a_spring_begins_where_the_plate_lets_go():
    spring = Spring(x=500, y=FLOOR, length=100, stiffness=400, squeeze=30, mass=0.1, damping=0)
    run = simulate(scene(Ball(x=500, y=FLOOR - 70 - 14), spring, Ramp(x=500, y=200, angle=0)), seconds=1)
    speed = math.sqrt(400 * 30**2 / 1.1 - 2 * G * 30)
    time = (speed - math.sqrt(speed**2 - 2 * G * (FLOOR - 114 - 218))) / G
    assert measured(run)["ball.flight_time"] == pytest.approx(time, abs=0.005)


def test_a_block_flies_until_its_corner_lands():
    block = Block(x=200, y=300, width=40, height=40, angle=45, speed=200)
    assert flight(None, block, of="block-1") == pytest.approx(thrown(200, 0, 280 - 20 * math.sqrt(2)), abs=1e-3)


def test_a_drop_into_place_is_no_flight():
    table = Ramp(x=150, y=384, length=200, angle=0)
    ball = ball_on(table, -80, speed=200, friction=0, bounce=0)
    assert flight(ball.replace(y=ball.y - 1), table) == pytest.approx(thrown(200, 0, 200), rel=2e-3)


def test_there_is_no_flight_for_what_slides_or_has_not_landed():
    assert flight(Ball(x=100, y=ON_FLOOR, speed=300, bounce=1)) == (None, None)
    assert flight(Ball(x=100, y=100), seconds=1) == (None, None)
    assert flight(Ball(x=100, y=100), gravity=0) == (None, None)


def test_a_flight_does_not_depend_on_the_gravity_that_its_design_shows():
    run = simulate(scene(Ball(x=50, y=ON_FLOOR, speed=400, direction=-50)), seconds=3)
    found = measured(replace(run, design=run.design.replace(gravity=2000)))
    assert (found["ball.range"], found["ball.flight_time"]) == pytest.approx(thrown(400, 50), abs=1e-5)


def test_a_fall_through_air_takes_longer():
    ball = Ball(x=500, y=166, mass=0.1)
    air_mass = 1.2e-6 * 4 / 3 * math.pi * 14**3
    gravity = G * (1 - air_mass / 0.1)
    terminal = math.sqrt(0.1 * gravity / (0.5 * 1.2e-6 * 0.47 * math.pi * 14**2))
    time = terminal / gravity * math.acosh(math.exp(400 * gravity / terminal**2))
    run = simulate(scene(ball).replace(air=1.2), seconds=3)
    for logged in (run, replace(run, events=())):
        assert measured(logged)["ball.flight_time"] == pytest.approx(time, rel=1e-3)


def test_a_slack_rope_ends_a_flight_and_a_taut_one_or_a_coil_allows_none():
    ball, rope = Ball(x=500, y=200), Rope(x=500, y=100, x2=500, y2=200, b="ball")
    assert flight(ball, rope.replace(slack=77)) == pytest.approx(thrown(0, 0, 77), abs=1e-4)
    assert flight(ball.replace(speed=100), rope) == (None, None)
    assert measured(simulate(on_a_coil(stiffness=1)))["ball.flight_time"] is None


def test_a_cart_flies_only_when_none_of_it_touches():
    assert measured(simulate(cart()))["block-1.flight_time"] is None
    found = measured(simulate(cart(ground=FLOOR - 200)))
    time = thrown(0, 0, 200)[1]
    assert (found["block-1.range"], found["block-1.flight_time"]) == pytest.approx((350 / 3 * time**2 / 2, time), 1e-3)
