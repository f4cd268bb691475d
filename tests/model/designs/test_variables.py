import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning.comparing.changes import changes
from model.designs.design import Design
from model.designs.variables import find_variable, variables_of
from model.errors import Refusal
from model.parts import Ball, Pulley, Ramp
from model.runs.measures import measured, measures_of
from model.simulate import simulate
from tests.model.random_scenes import random_scene
from tests.model.scenes import scene


def on_a_ramp(angle):
    ramp = Ramp(x=500, y=300, length=400, angle=angle)
    return scene(Ball(x=500, y=300 - 18 / math.cos(math.radians(angle))), ramp)


@given(st.sampled_from([-60, -15, 5, 30, 75]), st.floats(0.01, 0.45), st.floats(0.55, 1))
def test_sliding_a_ball_raises_it_by_the_height_and_is_one_change(angle, low, high):
    design, top = on_a_ramp(angle), 400 * abs(math.sin(math.radians(angle)))
    slide = find_variable(design, "ball.release_height").set_in
    lower, higher = (slide(design, share * top).design for share in (low, high))
    assert lower.ball.y - higher.ball.y == pytest.approx((high - low) * top, abs=1e-4)
    assert find_variable(higher, "ball.release_height").value == pytest.approx(high * top, abs=1e-3)
    assert simulate(higher, seconds=0.01).notes == ()
    (change,) = changes(lower, higher)
    assert "release height" in change.text


def test_a_height_off_the_ramp_is_refused_and_a_loose_ball_has_none():
    design = on_a_ramp(30)
    with pytest.raises(Refusal, match="from 0 to 200 px"):
        find_variable(design, "ball.release_height").set_in(design, 201)
    assert find_variable(design.with_things(design.ball.replace(y=100)), "ball.release_height") is None


@pytest.mark.parametrize("difference", [-1.5, -0.1, 0, 0.2, 2])
def test_two_buckets_accelerate_as_atwoods_machine_does(difference):
    design = scene(None, Pulley(x=500, y=80, left=280, right=280, left_mass=2, right_mass=2, damping=0), gravity=981)
    design = find_variable(design, "pulley-1.mass_difference").set_in(design, difference).design
    assert measured(simulate(design))["pulley-1.acceleration"] == pytest.approx(981 * difference / 4, rel=1e-6)


@pytest.mark.parametrize("seed", range(10))
def test_setting_any_variable_to_its_own_value_changes_nothing(seed):
    design = random_scene(seed, most=6)
    for variable in variables_of(design).values():
        assert changes(design, variable.set_in(design, variable.value).design) == []


@pytest.mark.parametrize("angle", [10, 45, 80, 135])
def test_a_launch_angle_is_counted_up_from_the_level(angle):
    level = Design(ball=Ball(x=500, y=400, speed=400), gravity=981, seconds=0.5)
    aimed = find_variable(level, "ball.launch_angle").set_in(level, angle).design
    assert (aimed.ball.direction, find_variable(aimed, "ball.launch_angle").value) == (-angle, angle)
    rise = measures_of(aimed)["ball.top_height"].read(simulate(aimed))
    rise -= measures_of(level)["ball.top_height"].read(simulate(level))
    assert rise == pytest.approx((400 * math.sin(math.radians(angle))) ** 2 / 2 / 981, abs=0.05)
