import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.geometry.board import FLOOR
from model.parts import Ball, Block, Curve, Ramp
from model.simulate import simulate
from tests.model.random_scenes import random_joined_scene, random_scene
from tests.model.scenes import G, ball_on, scene


@pytest.mark.parametrize("mass", [0.1, 7])
def test_each_bounce_is_a_knock_at_its_time_with_its_change_of_speed(mass):
    knocks = simulate(scene(Ball(x=500, y=FLOOR - 14 - 200, bounce=0.5, mass=mass)), knocks=True).knocks
    landing = math.sqrt(2 * G * 200)
    assert knocks.kick[:4] == pytest.approx(1.5 * landing * 0.5 ** np.arange(4), rel=1e-6)
    assert knocks.t[:3] == pytest.approx(landing / G * np.array([1, 2, 2.5]), rel=1e-6)
    assert {(knocks.ids[one], knocks.ids[other]) for one, other in zip(*knocks[1:3], strict=True)} == {
        ("ball", "floor")
    }


RAMP = Ramp(id="ramp-1", x=500, y=200, length=900, angle=5)


@pytest.mark.parametrize(
    "design",
    [
        scene(ball_on(RAMP, -400), RAMP),
        scene(None, *(Block(id=f"block-{n}", x=500, y=FLOOR - 20 - 40 * n, height=40) for n in range(5))),
        scene(
            Ball(x=500, y=300 + 182, speed=900, direction=0, friction=0),
            Curve(id="curve-1", x=500, y=300, radius=200, sweep=360),
        ),
    ],
    ids=["sliding", "resting", "looping"],
)
def test_steady_contact_is_silent(design):
    assert len(simulate(design, seconds=3, knocks=True).knocks.t) == 0


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.sampled_from([random_scene, random_joined_scene]), st.integers(0, 10_000))
def test_listening_changes_no_number_and_slices_make_no_difference(make, seed):
    plain, heard, sliced = (
        simulate(make(seed), seconds=2, **options) for options in ({}, {"knocks": True}, {"knocks": True, "batch": 7})
    )
    assert (plain.events, plain.chain, plain.outcome) == (heard.events, heard.chain, heard.outcome)
    assert plain.poses(-1) == heard.poses(-1)
    assert all(map(np.array_equal, heard.knocks, sliced.knocks))
    assert (np.diff(heard.knocks.t) >= 0).all()
