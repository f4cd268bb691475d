"""An independent engine on scenes that both can express. Its own step errors set the tolerances."""

import math

import numpy as np
import pytest

import presets
from model.parts import Ball, Domino, Pendulum, Ramp
from model.simulate import simulate
from tests.model.peer import Peer
from tests.model.scenes import PARKED, STEP, row, scene

SCENES = {
    "a throw that bounces": (scene(Ball(x=100, y=300, speed=400, direction=-20, bounce=0.6, friction=0.1)), 3, 8),
    "a slide off a ramp": (
        scene(Ball(x=200, y=150, bounce=0, friction=0.2), Ramp(x=350, y=300, length=500, angle=30)),
        3,
        6,
    ),
    "a bob that strikes": (presets.load("playground-swing").with_values({"pendulum-1.damping": 0}), 2.2, 10),
    "a glide": (presets.load("glide-in-space"), 4.9, 4),
    "marble delivery": (presets.load("marble-delivery"), 8, 15),
}


@pytest.mark.parametrize("name", SCENES)
def test_the_balls_paths_agree_within_a_few_pixels(name):
    design, seconds, pixels = SCENES[name]
    peer, run = Peer(design), simulate(design, seconds=seconds, rate=240, through_goal=True)
    theirs = peer.follow(seconds, lambda: complex(*peer.ball.position))
    assert np.abs(run.x + 1j * run.y - theirs).max() < pixels


def test_a_swing_agrees_within_a_degree():
    design = scene(PARKED, Pendulum(x=500, y=100, angle=60, damping=0))
    peer, ours = Peer(design), simulate(design, seconds=3, rate=240).angles["pendulum-1"]
    theirs = peer.follow(3, lambda: 90 - (peer.bodies["pendulum-1"].position - (500, 100)).angle_degrees)
    assert np.abs(ours - theirs).max() < 1


def test_the_same_tiles_fall_at_times_within_10_per_cent():
    design = scene(PARKED, *row(10, 40, first_lean=15), Domino(x=700, y=580))
    peer, run = Peer(design), simulate(design)
    leans = peer.follow(6, lambda: [peer.bodies[tile.id].angle for tile in design.parts])
    theirs = [np.argmax(lean > 0.8) * STEP if lean.max() > 0.8 else math.inf for lean in leans.T]
    assert [*(event.t for event in run.events if event.kind == "fallen"), math.inf] == pytest.approx(theirs, rel=0.1)
