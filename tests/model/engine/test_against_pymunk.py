"""An independent engine on scenes that both can express. Its own step errors set the tolerances."""

import math

import numpy as np
import pytest

import presets
from model.geometry.board import FLOOR
from model.parts import (
    Ball,
    Block,
    Coil,
    Curve,
    Domino,
    Fan,
    Gate,
    Gear,
    Glue,
    Lever,
    Pendulum,
    Pulley,
    Push,
    Ramp,
    Rope,
    Spring,
    Wheel,
)
from model.simulate import simulate
from tests.model.parts.test_ropes import trolley
from tests.model.peer import Peer
from tests.model.scenes import PARKED, STEP, ball_on, cart, chain_of_links, joined, row, scene

SLOPE = Ramp(x=400, y=300, length=600, angle=20)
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
EVERY_KIND = {
    "a ball that rolls": scene(
        ball_on(SLOPE, -280, rolling="hollow", rolling_friction=0, friction=0.5, bounce=0), SLOPE
    ),
    "two balls": scene(Ball(x=300, y=300, speed=150, bounce=0.8), Ball(x=400, y=310, mass=2, bounce=0.9), gravity=0),
    "a block that slides and is struck": scene(
        Ball(x=100, y=FLOOR - 14, speed=400, mass=3, friction=0), Block(x=300, y=FLOOR - 20, friction=0.2)
    ),
    "a block that topples": scene(None, Block(x=500, y=FLOOR - 50.5, width=20, height=100, angle=20)),
    "a ball on a lever": scene(Ball(x=440, y=282, bounce=0), Lever(x=500, y=300, limit=15, damping=0)),
    "a bowl": scene(
        Ball(x=500 - 182 * 0.6, y=300 + 182 * 0.8, bounce=0, friction=0), Curve(x=500, y=300, radius=200, sweep=180)
    ),
    "a spring": scene(
        Ball(x=500, y=FLOOR - 64, bounce=0), Spring(x=500, y=FLOOR, squeeze=30, stiffness=100, damping=0)
    ),
    "a pulley": scene(Ball(x=550, y=286, mass=0.2, bounce=0), Pulley(x=500, y=100, damping=0)),
    "a paddle": scene(
        Ball(x=600, y=330, bounce=0.5), Wheel(x=500, y=300, radius=120, speed=1, grip=1, mode="paddle"), gravity=0
    ),
    "a gate": scene(Ball(x=100, y=100, bounce=0), Gate(x=100, y=225, angle=0), Block(x=500, y=200, waits_for="gate-1")),
    "a car": joined(*cart(speed=5, torque=4000)),
    "a pushed cart": joined(*cart(), Push(x=200, y=555, on="block-1", force=300)),
    "a short chain": chain_of_links(3, 2, angle=30, length=60),
    "a glued pair that topples": joined(
        Block(x=500, y=530, width=20, height=100),
        Ball(x=525, y=485, bounce=0, friction=0.5),
        Glue(x=510, y=485, a="ball-1", b="block-1"),
    ),
    "a rope that comes taut": joined(Ball(x=560, y=200), Rope(x=560, y=200, x2=500, y2=100, a="ball-1", slack=40)),
    "a trolley": trolley(4, 1),
    "a coil that swings": joined(Block(x=600, y=200), Coil(x=590, y=190, x2=500, y2=100, a="block-1", stiffness=20)),
    "a geared winch": joined(
        Gear(x=430, y=100, radius=20, speed=10, torque=1e4),
        Gear(x=500, y=100),
        Block(x=515, y=420),
        Rope(x=515, y=100, x2=515, y2=400, a="gear-2", b="block-1"),
    ),
    "a balloon in a wind": joined(Ball(x=300, y=500, radius=30, mass=0.1), Fan(x=200, y=420, speed=400), air=1.2),
}


@pytest.mark.parametrize("name", SCENES)
def test_the_balls_paths_agree_within_a_few_pixels(name):
    design, seconds, pixels = SCENES[name]
    peer, run = Peer(design), simulate(design, seconds=seconds, rate=240, through_goal=True)
    theirs = peer.follow(seconds, lambda: complex(*peer.ball.position))
    assert np.abs(run.ball.x + 1j * run.ball.y - theirs).max() < pixels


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


@pytest.mark.parametrize("name", EVERY_KIND)
def test_every_kind_of_part_moves_things_as_it_does_there(name):
    run = simulate(EVERY_KIND[name], seconds=1.5, rate=240)
    peer = Peer(
        run.design, exact=True, releases={event.target: event.t for event in run.events if event.kind == "gate"}
    )
    theirs = peer.follow(run.duration, lambda: [complex(*peer.bodies[part].position) for part in run.tracks])
    ours = np.transpose([track.x + 1j * track.y for track in run.tracks.values()])
    assert np.abs(ours[-1] - ours[0]).max() > 30
    assert np.abs(ours - theirs).max() < 4


def test_loose_tiles_fall_at_times_within_10_per_cent():
    tiles = [Block(x=200 + 40 * n, y=FLOOR - 32, width=10, height=64, mass=0.2) for n in range(10)]
    design = scene(Ball(x=160, y=FLOOR - 55, speed=200, mass=0.2, bounce=0), *tiles)
    peer, run = Peer(design, exact=True), simulate(design)
    leans = peer.follow(5, lambda: [peer.bodies[tile.id].angle for tile in design.parts])
    theirs = [np.argmax(lean > 0.8) * STEP for lean in leans.T]
    assert [event.t for event in run.events if event.kind == "fallen"] == pytest.approx(theirs, rel=0.1)
