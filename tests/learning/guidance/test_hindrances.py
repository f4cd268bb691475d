"""What the card says of motors, gears, fans, ropes and balloons."""

import math

import pytest

import presets
from learning.guidance import guide
from model.parts import Ball, Block, Fan, Glue, Goal, Push, Rope
from model.simulate import simulate
from tests.learning.guidance.test_breaks import findings
from tests.model.scenes import cart, joined

GOAL = Goal(x=950, y=50)


def told(name, **values):
    return findings(presets.load(name).with_values(values))


def said(design):
    run = simulate(design, seconds=3)
    return " ".join(it.text for it in guide(run).up_to(run.duration))


@pytest.mark.parametrize("name", presets.NAMES[presets.NAMES.index("grand-machine") + 1 :])
def test_a_machine_that_works_has_no_findings(name):
    assert told(name) == {}


def test_a_motor_that_cannot_start_or_go_on_has_stalled():
    at_once = told("gear-train", **{"gear-4.drum": 90})["motor gear-1"]
    assert at_once == "Gear 1 stalled. The motor was not strong enough to turn at all."
    # The rope's end stops 10 px short of the sheave, after 430 px at 60 px/s.
    at_the_top = told("gear-train", **{"goal-1.x": 100})["motor gear-1"]
    assert float(at_the_top.split(" at ")[1].split()[0]) == pytest.approx(430 / 60, abs=0.15)


def test_a_motor_that_its_load_turns_backwards_is_too_weak_from_when_the_truck_stops():
    run = simulate(presets.load("hill-climb").with_values({"load.mass": 3}))
    text = findings(run.design)["motor pin-1"]
    assert text.startswith("The motor was too weak, and its load turned Motor backwards")
    assert float(text.split()[-2]) == pytest.approx(run.t[(run.tracks["ball-1"].vx < -1).argmax()], abs=0.1)


def test_a_winch_that_has_done_its_work_or_still_waits_is_not_blamed():
    for values in ({"balloon.mass": 0.2}, {"rope-1.slack": 600}):
        assert not any(topic.startswith("motor") for topic in told("grander-machine", **values))


def test_wheels_that_spin_skid_and_their_motor_has_not_stalled():
    found = told("hill-climb", **{"ball-1.friction": 0.3})
    assert "Ball 1 skids" in found["note 0"] and "motor pin-1" not in found


@pytest.mark.parametrize(("radius", "words"), [(140, "are 10 px apart."), (143, "are 7 px apart.")])
def test_gears_that_just_fail_to_mesh_are_measured(radius, words):
    text = told("gear-train", **{"gear-4.radius": radius})["miss"]
    assert text == f"Gear 3 does not mesh with Gear 4. Their rims {words}"


def test_a_fan_needs_air():
    assert told("balloon-ride", air=0)["air"] == "There is no air, so nothing comes out of Fan 1. Turn the air on."
    assert "air" not in told("balloon-ride", **{"fan-1.speed": 200})


def test_a_rope_that_stays_slack_says_by_how_much():
    text = told("block-and-tackle", **{"rope-1.slack": 600})["slack rope-1"]
    assert text == f"Rope 1 never came taut. It always had {600 - (580 - 24 - 140)} px or more to spare."


def test_a_winch_that_turns_the_wrong_way_is_told_to_reverse():
    speed = presets.load("gear-train").value_at("gear-1.speed")
    text = told("gear-train", **{"gear-1.speed": -speed})["slack rope-1"]
    assert text == "Gear 4 let Rope 1 out. To wind it in, reverse the motor."
    for values in ({"gear-1.speed": speed / 20}, {"gear-1.torque": 0}, {"gear-1.torque": 100}):
        assert "slack rope-1" not in told("gear-train", **values)


def test_a_rope_that_jerks_between_two_samples_did_come_taut():
    balls = Ball(x=300, y=300, speed=1400, bounce=1), Ball(x=200, y=300, mass=0.01)
    rope = Rope(x=300, y=300, x2=200, y2=300, a="ball-1", slack=10)
    assert "taut" not in said(joined(*balls, rope, GOAL, gravity=0))


def test_a_balloon_is_weighed_against_the_air_that_it_pushes_aside():
    air = 1.2 * 4 / 3 * math.pi * 0.4**3
    alone, loaded = (told("balloon-ride", **{f"{name}.mass": 0.4})["heavy ball"] for name in ("ball", "basket"))
    assert f"Its mass is 0.400 balls, and the air can hold up only {air:.3f} balls." in alone
    assert f"Together they are 0.580 balls, and the air can hold up only {air + 1.2 * 0.024:.3f} balls." in loaded


def test_an_ordinary_ball_or_one_that_is_tied_down_or_blown_up_is_not_too_heavy():
    tether, light = Rope(x=500, y=300, x2=500, y2=580, a="ball-1"), Ball(x=500, y=300, radius=30, mass=0.1)
    updraught = Fan(x=500, y=570, direction=-90, length=560, speed=600)
    for parts in ([Ball()], [light, tether], [light.replace(mass=0.2), updraught]):
        assert "too heavy" not in said(joined(*parts, GOAL, air=1.2))


def test_a_cart_is_named_once_and_what_is_glued_down_not_at_all():
    post = Block(x=800, y=500, width=10, height=100), Glue(x=800, y=500, a="block-2")
    found = findings(joined(*cart(), *post, Ball(x=600, y=100), GOAL))
    assert found["idle"] == "Nothing set off Block 1." and "tiles" not in found


def test_without_gravity_a_touch_is_not_the_only_thing_that_can_move_a_pushed_ball():
    ball, push = Ball(x=500, y=300), Push(id="push-1", x=500, y=300, on="ball")
    assert "only a touch" not in said(joined(gravity=0).replace(ball=ball, parts=[push]))


def test_a_crate_on_a_rope_does_not_start_by_itself():
    assert said(presets.load("block-and-tackle")).startswith("The ball and Crate are tied, and start together.")
