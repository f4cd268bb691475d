import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.geometry.board import FLOOR
from model.parts import Ball, Block, Coil, Domino, Ramp, Rope, Sheave
from model.simulate import simulate
from tests.model.measurements import exact_period, measured_period, stored_energy, widest_opening
from tests.model.scenes import G, joined

MASSES = st.floats(0.01, 10)


def tied(x, y, x2, y2, a="", b="", **fields):
    return Rope(x=x, y=y, x2=x2, y2=y2, a=a, b=b, **fields)


def atwood(left, right):
    balls = Ball(x=400, y=350, mass=left), Ball(x=600, y=350, mass=right)
    rope = tied(400, 350, 600, 350, "ball-1", "ball-2", over=("sheave-1", "sheave-2"))
    return joined(*balls, Sheave(x=400, y=50), Sheave(x=600, y=50), rope)


def trolley(mass, hanging, friction=0):
    block, weight = Block(x=200, y=176, mass=mass, friction=friction), Ball(x=640, y=250, mass=hanging)
    rope = tied(230, 176, 640, 250, "block-1", "ball-1", over=("sheave-1",))
    return joined(block, weight, Ramp(x=350, y=200, length=500, angle=0), Sheave(x=640, y=176), rope)


@given(MASSES, MASSES)
def test_atwoods_machine(left, right):
    run = simulate(atwood(left, right), seconds=0.5)
    assert run.tracks["ball-2"].vy == pytest.approx(G * (right - left) / (left + right) * run.t, abs=1e-3)
    assert run.tensions["rope-1"] == pytest.approx(2 * left * right * G / (left + right), rel=1e-5)


@given(MASSES, MASSES)
def test_a_trolley_and_a_hanging_mass(mass, hanging):
    run = simulate(trolley(mass, hanging), seconds=0.5)
    assert run.tracks["block-1"].vx == pytest.approx(hanging * G / (mass + hanging) * run.t, abs=1e-3)
    assert run.tensions["rope-1"] == pytest.approx(mass * hanging * G / (mass + hanging), rel=1e-5)


def test_the_trolley_runs_on_when_the_mass_has_landed():
    # It has v² = 2 a h, and then slides v² / 2μg.
    run = simulate(trolley(1, 1, 0.3).with_values({"ball-1.y": 466, "ball-1.bounce": 0, "rope-1.y2": 466}))
    squared = 2 * (1 - 0.3) * G / 2 * 100
    assert run.tracks["block-1"].x[-1] == pytest.approx(300 + squared / (2 * 0.3 * G), abs=0.1)
    assert (run.tensions["rope-1"][-1], run.extensions["rope-1"][-1]) == pytest.approx((0, -squared / 300), abs=0.1)


def test_a_rope_swings_as_a_pendulum_and_pulls_hardest_at_the_bottom():
    x, y = 500 + 200 * math.sin(math.pi / 3), 200
    run = simulate(joined(Ball(x=x, y=y), tied(x, y, 500, 100, "ball-1")), seconds=60, rate=240)
    track = run.tracks["ball-1"]
    assert measured_period(run.t, track.x - 500) == pytest.approx(exact_period(200, 60), rel=2e-5)
    assert run.tensions["rope-1"][:-1] == pytest.approx(G * (3 * (track.y[:-1] - 100) / 200 - 1), rel=1e-3)
    assert np.ptp(stored_energy(run)) < 1e-5 * G * 100


def test_a_bob_that_goes_slack_above_its_anchor_falls_on_a_parabola():
    # With v² = 3.5 g L at the bottom, it leaves the circle 30° above level, at v² = g L / 2, and lands where it began.
    bob = Ball(x=500, y=400, speed=math.sqrt(3.5 * G * 100))
    run = simulate(joined(bob, tied(500, 400, 500, 300, "ball-1")), seconds=2, rate=240)
    track, slack = run.tracks["ball-1"], np.flatnonzero(run.extensions["rope-1"] < 0)
    assert track.vx[slack] == pytest.approx(-math.sqrt(G * 100 / 2) / 2, rel=1e-3)
    assert track.y.min() == pytest.approx(300 - 50 - 100 / 4 * 0.75, abs=0.05)
    assert track.x[slack[-1]] == pytest.approx(500, abs=0.5)


def test_it_comes_taut_with_no_bounce():
    run = simulate(joined(Ball(x=500, y=200, bounce=1), tied(500, 200, 500, 100, "ball-1", slack=90)), energy=True)
    assert run.tracks["ball-1"].y == pytest.approx(200 + np.minimum(G * run.t**2 / 2, 90), abs=0.02)
    assert (run.outcome, run.energy["impact_loss"][-1]) == ("settled", pytest.approx(G * 90, rel=1e-3))


def test_a_jerk_shares_momentum():
    balls = Ball(x=300, y=300, speed=300), Ball(x=200, y=300, mass=2)
    run = simulate(joined(*balls, tied(300, 300, 200, 300, "ball-1", "ball-2", slack=30), gravity=0), seconds=1)
    assert [track.vx[-1] for track in run.tracks.values()] == pytest.approx([100, 100])
    assert [link[1:3] for link in run.chain] == [("ball-1", "ball-2")]


@pytest.mark.parametrize(("effort", "acceleration"), [(1, 0), (2, G * (2 - 1) / (2 + 2 / 4))])
def test_two_falls_hold_twice_the_load_which_rises_half_as_far(effort, acceleration):
    load, weight = Block(x=300, y=500, mass=2), Ball(x=600, y=200, mass=effort)
    sheaves = Sheave(x=300, y=480, on="block-1"), Sheave(x=300, y=40), Sheave(x=600, y=40)
    rope = tied(300, 20, 600, 200, "", "ball-1", over=("sheave-1", "sheave-2", "sheave-3"))
    run = simulate(joined(load, weight, *sheaves, rope), seconds=1)
    assert run.tracks["ball-1"].y - 200 == pytest.approx(acceleration * run.t**2 / 2, abs=1e-3)
    assert 500 - run.tracks["block-1"].y == pytest.approx(acceleration * run.t**2 / 4, abs=1e-3)


def test_an_end_stops_at_a_sheave():
    run = simulate(atwood(1, 2).with_values({"ball-1.y": 200, "rope-1.y": 200}))
    assert (run.outcome, run.tracks["ball-1"].y[-1]) == ("settled", pytest.approx(60, abs=0.05))
    assert run.tensions["rope-1"][-1] == pytest.approx(2 * G, rel=1e-4)


def test_twenty_beads_hold_a_hundred_times_their_mass():
    beads = [Ball(x=520 + 20 * n, y=100, radius=6, mass=10 if n == 19 else 0.1) for n in range(20)]
    ropes = (tied(it.x, 100, it.x - 20, 100, f"ball-{n + 1}", f"ball-{n}" if n else "") for n, it in enumerate(beads))
    run = simulate(joined(*beads, *ropes), seconds=10, rate=20)
    assert run.outcome != "limit"
    assert widest_opening(run) < 0.1
    assert np.diff(stored_energy(run)).max() < 1e-4 * stored_energy(run)[0]


def test_a_load_between_two_level_ropes_hangs_by_the_textbooks_tension():
    ropes = (tied(500, 200, x, 200, "ball-1", slack=5) for x in (400, 600))
    run = simulate(joined(Ball(x=500, y=200), *ropes))
    sag = math.sqrt(105**2 - 100**2)
    assert run.outcome == "settled"
    assert [it[-1] for it in run.tensions.values()] == pytest.approx([G / 2 * 105 / sag] * 2, rel=1e-3)


def test_two_level_ropes_with_no_slack_do_not_stop_the_run():
    run = simulate(joined(Ball(x=500, y=200), *(tied(500, 200, x, 200, "ball-1") for x in (400, 600))))
    assert (run.outcome, run.tracks["ball-1"].y[-1]) == ("settled", pytest.approx(200, abs=2))


@pytest.mark.parametrize(("share", "fallen"), [(0.95, 0), (1.05, 1)])
def test_a_rope_tips_a_domino_once_its_moment_is_the_greater(share, fallen):
    mass = share * 12 / 140  # The tile weighs 1.
    rope = tied(300, FLOOR - 140, 500, 500, "domino-1", "ball-1", over=("sheave-1",))
    tile = Domino(x=300, y=FLOOR, width=24, height=140)
    assert simulate(joined(tile, Ball(x=500, y=500, mass=mass), Sheave(x=500, y=440), rope)).fallen == fallen


def hung(mass, *coils):
    return joined(Ball(x=500, y=150, mass=mass), *(it.replace(x=500, y=150, x2=500, y2=50, a="ball-1") for it in coils))


@given(st.floats(0.1, 5), st.floats(20, 1000))
def test_a_coil_stretches_by_its_load_over_its_stiffness(mass, stiffness):
    run = simulate(hung(mass, Coil(stiffness=stiffness, damping=min(math.sqrt(stiffness * mass), 50))))
    assert (run.outcome, run.extensions["coil-1"][-1]) == ("settled", pytest.approx(mass * G / stiffness, rel=1e-3))
    assert run.tensions["coil-1"][-1] == pytest.approx(mass * G, rel=1e-3)


@pytest.mark.parametrize("stiffnesses", [(50,), (20, 30)], ids=["one", "two in parallel"])
def test_a_coil_has_the_period_of_a_mass_on_a_spring(stiffnesses):
    run = simulate(hung(2, *(Coil(stiffness=it, damping=0) for it in stiffnesses)), seconds=20, rate=240, energy=True)
    assert measured_period(run.t, run.tracks["ball-1"].y - 170) == pytest.approx(math.tau * math.sqrt(2 / 50), rel=1e-4)
    assert run.tensions["coil-1"] == pytest.approx(stiffnesses[0] * (run.tracks["ball-1"].y - 150), abs=1e-6)
    assert abs(run.energy["remainder"]).max() < 1e-3


def test_a_squeezed_coil_pushes_two_things_apart_with_its_energy():
    balls = Ball(x=450, y=300), Ball(x=550, y=300, mass=3)
    coil = Coil(x=450, y=300, x2=550, y2=300, a="ball-1", b="ball-2", stretch=-40, damping=0)
    run = simulate(joined(*balls, coil, gravity=0), seconds=2, rate=240)
    assert run.tracks["ball-1"].vx == pytest.approx(-3 * run.tracks["ball-2"].vx, abs=1e-6)
    assert run.tracks["ball-2"].vx.max() == pytest.approx(math.sqrt(50 * 40**2 / 12), rel=1e-3)
