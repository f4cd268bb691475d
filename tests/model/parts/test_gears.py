import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.parts import Ball, Block, Gear, Rope
from model.simulate import simulate
from tests.model.scenes import G, joined


def spins(run):
    return [np.radians(it) for name, it in run.angular_speeds.items() if name.startswith("gear")]


@given(st.floats(20, 150), st.floats(20, 150), st.floats(-1.9, 1.9))
def test_rims_that_mesh_move_together(one, other, gap):
    gears = Gear(x=300, y=300, radius=one, speed=2, torque=1e6), Gear(x=300 + one + other + gap, y=300, radius=other)
    first, second = spins(simulate(joined(*gears), seconds=1))
    assert first[-1] == pytest.approx(2)
    assert first * one == pytest.approx(-second * other, abs=1e-4)


@pytest.mark.parametrize("gap", [-3, 3])
def test_rims_further_apart_than_that_do_not(gap):
    run = simulate(joined(Gear(x=300, y=300, speed=2, torque=1e6), Gear(x=400 + gap, y=300)), seconds=1)
    assert not spins(run)[1].any()


def test_a_compound_train_multiplies_its_ratios_and_reflects_its_inertia():
    gears = [Gear(x=x, y=300, radius=radius) for x, radius in ((200, 20), (280, 60), (280, 25), (405, 100))]
    first, _, _, last = spins(simulate(joined(gears[0].replace(speed=20, torque=1000), *gears[1:]), seconds=1))
    inertia = (20**2 + (60**2 + 25**2) / 3**2 + 100**2 / 12**2) / 2
    assert (first[-1], last[-1]) == pytest.approx((1000 / inertia, 1000 / inertia / 12))


def test_three_in_a_ring_lock_and_the_run_says_so():
    gears = Gear(x=300, y=300, speed=2, torque=1e6), Gear(x=400, y=300), Gear(x=350, y=300 - 86.6)
    run = simulate(joined(*gears))
    assert (run.outcome, np.abs(spins(run)).max()) == ("settled", pytest.approx(0, abs=1e-5))
    assert run.notes == tuple(f"Gear {n} cannot turn, because the other joints lock it." for n in (1, 2, 3))


def winch(side=1, **motor):
    rope = Rope(x=500 + 15 * side, y=100, x2=500 + 15 * side, y2=400, a="gear-1", b="block-1")
    return joined(Gear(x=500, y=100, **motor), Block(x=500 + 15 * side, y=420, mass=2), rope)


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize("share", [0, 0.9, 1, 1.1])
def test_a_winch_stalls_when_its_torque_is_the_loads(share, side):
    # a = (τ / r − m g) / (m + I / r²)
    run = simulate(winch(side, speed=-20 * side, torque=share * 2 * G * 15), seconds=1)
    assert -run.tracks["block-1"].vy == pytest.approx((share - 1) * 2 * G / (2 + 50**2 / 2 / 15**2) * run.t, abs=1e-3)


def test_a_winch_lifts_at_its_drums_speed_until_the_load_meets_the_gear():
    run = simulate(winch(speed=-4, torque=1e5), energy=True)
    assert run.tracks["block-1"].vy[60] == pytest.approx(-60)
    assert run.energy["motor_work"][60] == pytest.approx(2 * G * (420 - run.tracks["block-1"].y[60]) + 3600 + 10_000)
    assert run.tracks["block-1"].y[-1] < 200
    assert run.outcome != "limit"


@pytest.mark.parametrize("speed", [-2, 2])
def test_a_rope_that_is_tied_at_the_axle_is_wound_in_whichever_way_the_motor_turns(speed):
    run = simulate(winch(0, speed=speed, torque=1e5), seconds=2)
    assert run.tracks["block-1"].y[-1] == pytest.approx(420 - 60, abs=2)


def test_a_gear_is_solid():
    run = simulate(joined(Gear(x=500, y=300), Ball(x=500, y=100, bounce=0)))
    assert (run.outcome, run.tracks["ball-1"].y[-1]) == ("settled", pytest.approx(300 - 64, abs=0.02))
