import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.geometry.board import FLOOR
from model.parts import Ball, Block, Gate, Glue, Lever, Pin, Push, Ramp
from model.simulate import simulate, starting
from tests.model.measurements import measured_period, stored_energy, widest_opening
from tests.model.scenes import G, cart, chain_of_links, joined


def test_a_rod_that_is_pinned_at_its_end_has_the_period_of_a_physical_pendulum():
    # T = 2π √(2L / 3g), with the corrections for its thickness and for a swing of 2°.
    turn = math.radians(2)
    rod = Block(x=500 - 150 * math.sin(turn), y=100 + 150 * math.cos(turn), width=4, height=300, angle=2)
    run = simulate(joined(rod, Pin(x=500, y=100, a="block-1")), seconds=20, rate=240)
    period = math.tau * math.sqrt(2 * 300 / (3 * G) * (1 + 4**2 / (4 * 300**2))) * (1 + turn**2 / 16)
    assert measured_period(run.t, run.angles["block-1"]) == pytest.approx(period, rel=1e-5)


@pytest.mark.parametrize("masses", [(1, 1), (0.05, 5), (5, 0.05)])
def test_a_double_pendulum_keeps_its_energy(masses):
    rods = [Block(x=560 + 120 * n, y=280, width=120, height=6, mass=mass) for n, mass in enumerate(masses)]
    pins = Pin(x=500, y=280, a="block-1"), Pin(x=620, y=280, a="block-2", b="block-1")
    run = simulate(joined(*rods, *pins), seconds=60, rate=20)
    assert np.ptp(stored_energy(run)) < 1e-3 * G * (masses[0] * 60 + masses[1] * 180)
    assert widest_opening(run) < 0.05


@given(st.floats(0.01, 10), st.floats(0.01, 10))
def test_a_pushed_cart_must_spin_its_wheels_up_too(mass, wheel):
    # a = F / (M + 3m)
    force = 50 * (mass + 3 * wheel)
    run = simulate(joined(*cart(200, mass, wheel), Push(x=200, y=FLOOR - 25, on="block-1", force=force)), seconds=1)
    assert run.tracks["block-1"].vx == pytest.approx(50 * run.t, abs=1e-3)
    assert np.radians(run.angular_speeds["ball-1"]) == pytest.approx(50 * run.t / 20, abs=1e-4)


def test_a_motor_drives_a_car_with_its_torque_until_it_has_its_speed():
    run = simulate(joined(*cart(speed=5, torque=4000)), seconds=3, energy=True)
    assert run.tracks["block-1"].vx == pytest.approx(np.minimum(4000 / 20 / 3.5 * run.t, 5 * 20), abs=1e-3)
    assert run.energy["motor_work"][-1] == pytest.approx(3.5 * 100**2 / 2, rel=1e-5)


def test_a_motor_stalls_where_the_load_needs_all_its_torque():
    # It swings the arm up from hanging. With m g r = 2 τ, that would balance at 30°, and it overshoots to τθ = mgh.
    arm = Block(x=500, y=300, width=10, height=200)
    run = simulate(joined(arm, Pin(x=500, y=200, a="block-1", speed=20, torque=G * 100 / 2)), seconds=3, rate=240)
    highest = math.radians(run.angles["block-1"].max())
    assert highest / 2 == pytest.approx(1 - math.cos(highest), rel=1e-4)


def test_a_car_that_drives_into_a_wall_stops_there():
    run = simulate(joined(*cart(800, speed=5, torque=4000)), energy=True)
    assert (run.outcome, run.tracks["block-1"].x[-1]) == ("settled", pytest.approx(940, abs=0.1))
    assert abs(run.energy["remainder"]).max() < 1


def test_a_motor_that_waits_holds_its_arm_until_the_gate_is_crossed():
    arm, pin = Block(x=560, y=200, width=120, height=10), Pin(x=500, y=200, a="block-1", speed=-1, torque=1e6)
    design = joined(arm, pin.replace(waits_for="gate-1"), Ball(x=100, y=50), Gate(x=100, y=300, angle=0))
    run = simulate(design, seconds=2)
    assert np.radians(run.angles["block-1"]) == pytest.approx(-np.maximum(run.t - 1, 0), abs=0.005)
    assert [link[1:] for link in run.chain] == [("ball-1", "pin-1", "gate-1"), ("pin-1", "block-1", None)]


@pytest.mark.parametrize("angle", [0, 45, 90])
def test_twenty_links_hold_a_hundred_times_their_mass(angle):
    run = simulate(chain_of_links(angle=angle), seconds=10, rate=20, energy=True)
    energy = stored_energy(run)
    assert run.outcome != "limit"
    assert widest_opening(run) < 0.05
    assert energy.max() - energy[0] < 1e-4 * energy[0]
    assert abs(run.energy["remainder"]).max() < 1e-6 * energy[0]


def test_a_straight_bridge_of_links_sags_no_more_than_its_pins_give():
    design = chain_of_links(10, 1, length=40)
    run = simulate(design.with_things(Pin(id="far", x=900, y=100, a="ball-1")), seconds=5)
    assert run.outcome != "limit"
    assert widest_opening(run) < 0.05
    assert run.tracks["block-5"].y.max() < 105


@pytest.mark.parametrize(("beyond", "tips"), [(-1, False), (1, True)])
def test_a_glued_l_tips_when_its_centre_of_mass_passes_the_edge(beyond, tips):
    # The shelf's flat top ends at x = 500. The centre of mass is halfway between the blocks' centres.
    foot = Block(x=500 + beyond - 20, y=286, width=100, height=20)
    post = Block(x=500 + beyond + 20, y=246, width=20, height=60)
    glue = Glue(x=post.x, y=276, a="block-1", b="block-2")
    run = simulate(joined(foot, post, glue, Ramp(x=400, y=300, angle=0)), seconds=6)
    assert (np.abs(run.angles["block-1"]).max() > 20) == tips
    assert run.angles["block-2"] == pytest.approx(run.angles["block-1"], abs=0.01)
    assert widest_opening(run) < 0.05


def test_glue_to_the_backboard_makes_a_thing_a_shelf():
    run = simulate(joined(Block(x=500, y=300, mass=0.01), Glue(x=500, y=300, a="block-1"), Ball(x=510, y=100, mass=10)))
    assert (run.outcome, run.tracks["ball-1"].y[-1]) == ("settled", pytest.approx(280 - 14, abs=0.06))


def test_a_ball_that_is_glued_to_a_lever_adds_its_moment_and_its_inertia():
    parts = Lever(x=500, y=300, damping=0), Ball(x=600, y=300, mass=2), Glue(x=600, y=300, a="ball-1", b="lever-1")
    run = simulate(joined(*parts), seconds=0.05)
    inertia = 300**2 / 12 + 2 * 100**2 + 2 * 14**2 / 2
    assert np.radians(run.angular_speeds["lever-1"]) == pytest.approx(2 * G * 100 / inertia * run.t, rel=1e-4)


def test_a_bounce_off_a_pinned_rod_keeps_angular_momentum_and_energy():
    rod, ball = Block(x=500, y=300, width=10, height=200, bounce=1), Ball(x=400, y=380, speed=200, bounce=1, friction=0)
    run = simulate(joined(rod, ball, Pin(x=500, y=200, a="block-1"), gravity=0), seconds=0.6)
    inertia, spin = (10**2 + 200**2) / 12 + 100**2, -math.radians(run.angular_speeds["block-1"][-1])
    assert inertia * spin + 180 * run.tracks["ball-1"].vx[-1] == pytest.approx(180 * 200, rel=1e-5)
    assert stored_energy(run)[-1] == pytest.approx(200**2 / 2)


def test_a_cart_that_starts_inside_a_ramp_is_moved_out_whole():
    design = joined(*(it.replace(y=it.y - 280) for it in cart()), Ramp(x=200, y=301, angle=0))
    moves = [y - design.find(name).y for name, (_, y) in starting(design).moved.items()]
    assert moves == pytest.approx([-3] * 3)
    assert ["or something fixed to it" in note for note in simulate(design).notes] == [True]


def test_a_wheel_that_is_driven_too_hard_is_not_told_to_get_more_friction():
    notes = simulate(joined(*cart(speed=20, torque=1000)).with_values({"ball-1.friction": 0.01}), seconds=1).notes
    assert notes == ("Ball 1 skids, because its motor turns it harder than it can grip.",)
    assert simulate(joined(*cart(930, speed=5, torque=1e6)), seconds=1).notes == notes


def test_two_pins_on_one_pair_lock_it_and_the_run_says_so():
    blocks = Block(x=300, y=200, speed=300, direction=-30), Block(x=340, y=200, width=100, height=10)
    pins = (Pin(x=x, y=200, a="block-1", b="block-2", speed=3, torque=1e5) for x in (300, 320))
    run = simulate(joined(*blocks, *pins))
    assert run.outcome == "settled"
    assert run.angles["block-2"] == pytest.approx(run.angles["block-1"], abs=0.1)
    assert run.notes == tuple(f"Pin {n} cannot turn, because the other joints lock it." for n in (1, 2))


def test_a_parallelogram_with_a_spare_crank_swings_freely_and_has_no_note():
    cranks = [Block(x=x + 50, y=150, width=100 * math.sqrt(2), height=6, angle=45) for x in (300, 400, 500)]
    tops = (Pin(x=crank.x - 50, y=100, a=f"block-{n}") for n, crank in enumerate(cranks, 1))
    feet = (Pin(x=crank.x + 50, y=200, a=f"block-{n}", b="block-4") for n, crank in enumerate(cranks, 1))
    run = simulate(joined(*cranks, Block(x=500, y=200, width=220, height=6), *tops, *feet), seconds=20)
    assert np.ptp(stored_energy(run)) < 1e-3 * G * 2.5 * 41
    assert run.notes == ()


@pytest.mark.parametrize("gate", ["", "gate-1"])
def test_a_cart_is_launched_as_one(gate):
    design = joined(*cart(), Ball(x=900, y=50), Gate(x=900, y=300, angle=0))
    run = simulate(design.with_values({"block-1.speed": 140, "ball-2.waits_for": gate}), seconds=2, energy=True)
    # Its wheels then spin up: v = u (M + 2m) / (M + 3m).
    assert run.tracks["block-1"].vx[-1] == pytest.approx(140 * 3 / 3.5)
    assert (run.tracks["block-1"].x[50] == 200) == bool(gate)
    assert abs(run.energy["remainder"]).max() < 1e-3


def test_a_ball_that_lands_on_a_taut_bridge_is_given_no_energy():
    links = [Block(x=400 + 100 * n, y=400, width=100, height=8, mass=0.1) for n in range(3)]
    names = ["", "block-1", "block-2", "block-3", ""]
    pins = (Pin(x=350 + 100 * n, y=400, a=names[n], b=names[n + 1]) for n in range(4))
    run = simulate(joined(*links, *pins, Ball(x=500, y=100, mass=10, bounce=0)), seconds=3, energy=True)
    lost = run.energy["impact_loss"]
    assert (np.maximum.accumulate(lost) - lost).max() < 1e-3 * 10 * G * 280
