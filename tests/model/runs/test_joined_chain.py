"""What sets off what, where things are joined or driven."""

import numpy as np
import pytest

import presets
from model.designs import edits
from model.designs.joining import assembly_of
from model.errors import Refusal
from model.parts import Ball, Block, Coil, Fan, Gate, Gear, Pin, Push, Rope, Sheave
from model.runs.chain import count_steps, furthest, steps_of
from model.runs.run import Link
from model.simulate import simulate
from tests.model.random_scenes import random_joined_scene
from tests.model.runs.test_chain import most_apart
from tests.model.scenes import G, cart, joined

CART = {"block-1", "ball-1", "ball-2"}
FALLING = Ball(x=900, y=50), Gate(x=900, y=310, angle=0)
CROSSED_AT = (2 * 260 / G) ** 0.5


def links(design, seconds=3):
    return [link[1:3] for link in simulate(design, seconds=seconds).chain]


def path(design, seconds=3):
    return [set(step.parts) for step in furthest(steps_of(simulate(design, seconds=seconds))).path()]


def test_a_cart_is_one_part_whichever_of_its_pieces_is_struck_or_strikes():
    design = joined(*cart(), Ball(x=40, y=560, radius=20, speed=500, mass=5, friction=0), Ball(x=500, y=566))
    assert path(design)[:3] == [{"ball-3"}, CART, {"ball-4"}]
    assert not any({by, target} <= CART for by, target in links(design))
    assert sum(by == "ball-3" and target in CART for by, target in links(design)) == 1


def test_a_motor_sets_off_its_cart_and_a_brake_does_not():
    assert path(joined(*cart(speed=5, torque=20_000))) == [{"pin-1"}, CART]
    assert links(joined(*cart(speed=0, torque=20_000))) == []


def test_a_motor_that_waits_is_set_off_through_its_gate():
    design = joined(*cart(speed=5, torque=20_000, waits_for="gate-1"), *FALLING)
    assert simulate(design, seconds=2).chain[0] == Link(pytest.approx(CROSSED_AT), "ball-3", "pin-1", "gate-1")
    assert path(design, 2) == [{"ball-3"}, {"pin-1"}, CART]


@pytest.mark.parametrize("waits", [False, True])
@pytest.mark.parametrize(
    "drive", [Push(x=200, y=560, on="block-1", force=50), Fan(x=100, y=540, speed=1500, length=300)], ids=str
)
def test_a_push_or_a_fan_sets_off_what_it_moves(drive, waits):
    block = Block(x=200, y=560, mass=0.1)
    run = simulate(joined(block, drive.replace(waits_for="gate-1" * waits), *FALLING, air=1.2), seconds=1.5)
    name = f"{drive.kind}-1"
    assert [link[1:] for link in run.chain] == [("ball-1", name, "gate-1")] * waits + [(name, "block-1", None)]
    assert run.chain[-1].t == pytest.approx(CROSSED_AT * waits, abs=0.02)


@pytest.mark.parametrize("drive", [Push(x=200, y=100, on="ball-1", force=5), Fan(x=100, y=100, speed=200)], ids=str)
def test_a_slight_push_or_breeze_does_not_set_off_what_falls_anyway(drive):
    assert links(joined(Ball(x=200, y=100), drive, air=1.2)) == []


def test_a_fan_that_is_switched_on_is_set_off_though_it_moves_nothing():
    assert links(joined(Fan(x=100, y=100, waits_for="gate-1"), *FALLING)) == [("ball-1", "fan-1")]


def test_a_wind_sets_off_what_drifts_into_it():
    ball = Ball(x=300, y=100, radius=30, mass=0.1, speed=60, direction=90)
    assert links(joined(ball, Fan(x=100, y=250, width=200, length=800), gravity=0, air=1.2)) == [("fan-1", "ball-1")]


def test_what_a_stalled_push_could_not_move_is_set_off_by_the_knock_that_frees_it():
    block, push = Block(x=500, y=560, friction=0.1, static_friction=1), Push(x=500, y=560, on="block-1", seconds=9)
    design = joined(block, push.replace(force=300), Ball(x=100, y=566, speed=300, friction=0))
    assert links(design, 2)[0] == ("ball-1", "block-1")


@pytest.mark.parametrize("radii", [(30, 60, 90), (90, 60, 30), (60, 30, 90)])
def test_gears_are_set_off_in_order_from_the_one_with_the_motor(radii):
    places = 200 + np.cumsum([0, *np.add(radii[:-1], radii[1:])])
    first, *rest = (Gear(x=float(x), y=300, radius=radius) for x, radius in zip(places, radii, strict=True))
    assert links(joined(first.replace(speed=3, torque=50_000), *rest)) == [("gear-1", "gear-2"), ("gear-2", "gear-3")]


def test_a_pinned_ball_that_only_spins_is_set_off():
    wheel, pin = Ball(x=500, y=300, radius=40, friction=1), Pin(x=500, y=300, a="ball-1")
    assert links(joined(wheel, pin, Ball(x=460, y=100, friction=1)), 1) == [("ball-2", "ball-1")]


@pytest.mark.parametrize(("speed", "direction"), [(0, 0), (20, 0), (60, 180)])
@pytest.mark.parametrize("kind", [Rope, Coil])
def test_a_pull_starts_turns_back_or_speeds_up_what_it_is_tied_to(kind, speed, direction):
    own = {"slack": 100} if kind is Rope else {"stiffness": 5}
    tie = kind(x=300, y=300, x2=400, y2=300, a="ball-1", b="ball-2", **own)
    balls = Ball(x=300, y=300, speed=speed, direction=direction), Ball(x=400, y=300, speed=300, mass=5)
    assert links(joined(*balls, tie, gravity=0), 1) == [("ball-2", "ball-1")]


def test_a_mesh_turns_back_a_gear_that_already_turns():
    motor, winch = Gear(x=200, y=300, speed=2, torque=10_000), Gear(x=300, y=300)
    rope = Rope(x=315, y=300, x2=315, y2=380, a="gear-2", b="block-1", slack=50)
    found = links(joined(motor, winch, rope, Block(x=315, y=400, mass=5)), 0.8)
    assert found == [("gear-1", "gear-2"), ("block-1", "gear-2"), ("gear-2", "gear-1")]


def test_a_stretched_coil_sets_off_its_block_and_that_the_ball_against_it():
    coil = Coil(x=200, y=560, x2=500, y2=560, a="block-1", stretch=200)
    design = joined(Block(x=200, y=560, friction=0), Ball(x=244, y=566), coil)
    assert path(design, 0.5) == [{"coil-1"}, {"block-1"}, {"ball-1"}]


def test_things_that_are_tied_from_the_start_and_settle_together_set_nothing_off():
    rope = Rope(x=200, y=300, x2=400, y2=300, a="ball-1", b="ball-2", over=("sheave-1", "sheave-2"))
    sheaves = Sheave(x=200, y=100), Sheave(x=400, y=100)
    assert links(joined(Ball(x=200, y=300, mass=2), Ball(x=400, y=300), *sheaves, rope), 1) == []
    assert links(joined(Ball(x=200, y=300), Coil(x=200, y=300, x2=200, y2=100, a="ball-1"))) == []


def test_the_gear_train_is_four_steps():
    assert count_steps(steps_of(simulate(presets.load("gear-train")))) == 4


def test_over_random_joined_machines_a_target_does_something_else_without_its_cause():
    """A knock on a gear that a strong motor holds to its speed leaves next to no trace, so a few may not."""
    changes = []
    for seed in range(100):
        run = simulate(design := random_joined_scene(seed, most=5).replace(seconds=2, through_goal=True), rate=30)
        assembly = assembly_of(design.things)
        for by, target in {link[1:3] for link in run.chain if not link.through and run.outcome != "limit"}:
            assert by not in assembly.get(target, [target])
            try:
                other = simulate(edits.remove(design, [by]).design, rate=30)
            except Refusal:  # Without it, there is no room for what it was joined to.
                continue
            changes.append(most_apart(run, other, design.find(target)))
    assert len(changes) > 80 and np.mean(np.array(changes) > 0.5) >= 0.97
