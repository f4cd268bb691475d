import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.geometry.board import FLOOR
from model.parts import Ball, Block, Curve, Ramp
from model.simulate import simulate, starting
from tests.model.measurements import stored_energy
from tests.model.overlaps import deepest_overlap
from tests.model.scenes import G, scene


def block_on(ramp, along, width=60, height=40, **fields):
    turn, lift = math.radians(ramp.angle), height / 2 + 4
    x, y = (
        ramp.x + along * math.cos(turn) + lift * math.sin(turn),
        ramp.y + along * math.sin(turn) - lift * math.cos(turn),
    )
    return Block(x=x, y=y, width=width, height=height, angle=ramp.angle, **fields)


@given(st.floats(1, 50), st.floats(0, 1), st.floats(0.1, 10), st.sampled_from([-1, 1]))
def test_on_a_ramp_it_speeds_up_as_friction_allows_or_holds_still(angle, friction, mass, side):
    ramp = Ramp(x=500, y=290, length=600, angle=side * angle)
    run = simulate(scene(None, block_on(ramp, -220 * side, friction=friction, mass=mass), ramp), seconds=1)
    expected = max(G * (math.sin(math.radians(angle)) - friction * math.cos(math.radians(angle))), 0)
    assert run.tracks["block-1"].speed == pytest.approx(expected * run.t, abs=1e-3)
    assert run.angles["block-1"] == pytest.approx(side * angle, abs=1e-4)


@given(st.floats(10, 60), st.floats(80, 160), st.sampled_from([-0.3, 0.3]))
def test_it_tips_once_the_slope_is_past_its_width_over_its_height(width, height, beyond):
    ramp = Ramp(x=500, y=350, length=600, angle=math.degrees(math.atan(width / height)) + beyond)
    run = simulate(scene(None, block_on(ramp, -100, width, height, friction=1), ramp), seconds=6)
    assert (np.ptp(run.angles["block-1"]) > 30) == (beyond > 0)
    assert beyond > 0 or np.ptp(run.angles["block-1"]) < 1e-4


@pytest.mark.parametrize(
    ("masses", "stagger"),
    [([1] * 10, 0), ([1] * 10, 8), ([0.1] * 9 + [10], 0), ([0.1, 10] * 5, 3)],
    ids=["even", "staggered", "heavy on top", "light and heavy"],
)
def test_a_stack_of_ten_stays_put(masses, stagger):
    blocks = [Block(x=300 + stagger * (n % 2), y=FLOOR - 20 - 40 * n, mass=mass) for n, mass in enumerate(masses)]
    run = simulate(scene(None, *blocks))
    assert (run.outcome, run.notes, run.chain) == ("settled", (), ())
    assert max(np.ptp(track.x) + np.ptp(track.y) for track in run.tracks.values()) < 0.1


@given(st.floats(0.1, 10), st.floats(0.1, 10), st.floats(0, 1), st.floats(-100, 100))
def test_two_blocks_collide_as_the_carts_do(mass_a, mass_b, bounce, speed_b):
    # v = (p ∓ m' e (uA − uB)) / (mA + mB), with m' the other's mass.
    cart = Block(y=FLOOR - 20, friction=0, bounce=bounce)
    a = cart.replace(x=400, mass=mass_a, speed=200)
    b = cart.replace(x=500, mass=mass_b, speed=abs(speed_b), direction=0 if speed_b > 0 else 180)
    run = simulate(scene(None, a, b), seconds=0.5)
    momentum, parting = mass_a * 200 + mass_b * speed_b, bounce * (200 - speed_b)
    expected = np.array([momentum - mass_b * parting, momentum + mass_a * parting]) / (mass_a + mass_b)
    assert [track.vx[-1] for track in run.tracks.values()] == pytest.approx(expected, abs=1e-3)
    assert run.events[-1].t == pytest.approx(40 / (200 - speed_b))


def test_an_off_centre_blow_sets_it_spinning():
    # J = (1 + e) u / (1 / m + 1 / M + d² / I), and ω = J d / I.
    ball = Ball(x=400, y=340, speed=200, bounce=1, friction=0)
    run = simulate(scene(ball, Block(x=500, y=300, width=20, height=120, mass=2, bounce=0.5), gravity=0), seconds=0.4)
    inertia = 2 * (20**2 + 120**2) / 12
    impulse = 1.5 * 200 / (1 + 1 / 2 + 40**2 / inertia)
    assert run.tracks["block-1"].vx[-1] == pytest.approx(impulse / 2)
    assert math.radians(run.angular_speeds["block-1"][-1]) == pytest.approx(-impulse * 40 / inertia)


@pytest.mark.parametrize(("overhang", "falls"), [(-3, False), (3, True)])
def test_it_falls_off_a_ledge_once_its_centre_is_past_the_edge(overhang, falls):
    run = simulate(scene(None, Block(x=500 + overhang, y=276), Ramp(x=400, y=300, length=200, angle=0)))
    assert (run.outcome, run.tracks["block-1"].y[-1] > 500) == ("settled", falls)


@pytest.mark.parametrize(
    "under",
    [
        [Ramp(x=x, y=304, length=200, angle=0) for x in (200, 400, 600)],
        [Block(x=x, y=440, width=200, height=280, mass=10) for x in (200, 400, 600)],
    ],
    ids=["ramps", "blocks"],
)
def test_it_slides_over_joints_without_catching(under):
    run = simulate(scene(None, Block(x=150, y=280, speed=400, friction=0.1), *under), seconds=1.2)
    assert run.tracks["block-1"].vx == pytest.approx(400 - 0.1 * G * run.t, abs=0.1)


def test_it_rides_over_a_join_that_stands_a_little_proud():
    track = Ramp(x=200, y=304, length=200, angle=0), Ramp(x=500, y=303.3, length=400, angle=0)
    run = simulate(scene(None, Block(x=150, y=280, speed=400, friction=0), *track), seconds=1, rate=240)
    assert run.tracks["block-1"].vx == pytest.approx(400, rel=0.01)
    assert deepest_overlap(run)[0] < 0.75


def test_without_friction_it_swings_in_a_bowl_and_loses_next_to_nothing():
    below = math.sqrt(196**2 - 20**2) - 10
    block = Block(x=500 - below * 0.6, y=300 + below * 0.8, width=40, height=20, angle=math.degrees(math.asin(0.6)))
    run = simulate(scene(None, block.replace(friction=0), Curve(x=500, y=300, radius=200, sweep=180)), seconds=10)
    assert np.ptp(stored_energy(run)) < 1e-3 * G * below * 0.2
    assert deepest_overlap(run)[0] < 0.05


def test_one_that_starts_inside_something_is_moved_clear():
    design = scene(None, Block(x=500, y=290), Ramp(x=500, y=300, angle=0))
    assert starting(design).moved == {"block-1": pytest.approx((500, 276))}


def test_one_that_starts_around_a_whole_ring_is_moved_clear():
    run = simulate(scene(None, Block(x=500, y=290, width=100, height=100), Curve(x=500, y=290, radius=30, sweep=360)))
    assert deepest_overlap(run)[0] < 0.1


def test_loose_tiles_fall_in_order_and_are_counted():
    tiles = [Block(x=200 + 40 * n, y=FLOOR - 32, width=10, height=64, mass=0.2) for n in range(12)]
    run = simulate(scene(Ball(x=160, y=FLOOR - 55, speed=200), *tiles))
    assert [event.target for event in run.events if event.kind == "fallen"] == [tile.id for tile in run.design.parts]
    assert run.outcome == "settled"
    assert deepest_overlap(run)[0] < 0.1


@pytest.mark.parametrize("speed", [5, 100, 300, 600])
@pytest.mark.parametrize(("under", "on_top"), [(10, 1), (1, 1), (0.5, 10)])
def test_a_frictionless_block_slides_over_blocks_that_lie_flush(speed, under, on_top):
    floor = [Block(x=100 + 100 * n, y=560, width=100, height=40, mass=under) for n in range(4)]
    slider = Block(x=120, y=530, width=40, height=20, friction=0, speed=speed, mass=on_top)
    run = simulate(scene(None, *floor, slider), seconds=min(280 / speed, 6))
    assert run.tracks["block-5"].vx == pytest.approx(speed, abs=1) and np.abs(run.angles["block-5"]).max() < 0.1


@pytest.mark.parametrize("gravity", [162, 500, 981])
@pytest.mark.parametrize(("count", "side"), [(14, 40), (18, 20), (28, 20)])
def test_a_straight_tower_stands_still(count, side, gravity):
    cubes = [Block(x=500, y=580 - side * (n + 0.5), width=side, height=side) for n in range(count)]
    run = simulate(scene(None, *cubes, gravity=gravity))
    assert run.outcome == "settled" and np.ptp(run.tracks[f"block-{count}"].x) < 0.01


def test_the_palettes_tiles_pass_on_a_wave_nearly_as_fast_as_real_ones():
    # Real tiles of these proportions, half their height apart, have v = 1.48 √(g H).
    tile = Block(y=FLOOR - 32, **next(entry.values for entry in Block.palette if entry.row))
    tiles = (tile.replace(x=60 + 32 * n) for n in range(28))
    run = simulate(scene(Ball(x=30, y=FLOOR - 54, speed=70), *tiles))
    falls = [event.t for event in run.events if event.kind == "fallen"]
    assert len(falls) == 28
    assert 12 * 32 / (falls[20] - falls[8]) == pytest.approx(1.48 * math.sqrt(G * 64), rel=0.1)
