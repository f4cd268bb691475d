import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import presets
from model.errors import Refusal
from model.geometry.board import FLOOR
from model.geometry.pieces import offset
from model.parts import (
    Ball,
    Block,
    Curve,
    Domino,
    Gate,
    Gear,
    Lever,
    Pendulum,
    Pin,
    Pulley,
    Push,
    Ramp,
    Rope,
    Sheave,
    Spring,
)
from model.simulate import simulate
from tests.model.parts.test_ropes import atwood
from tests.model.parts.test_surfaces import ladder
from tests.model.random_scenes import random_joined_scene
from tests.model.scenes import G, cart, joined, pile


def on(run, name):
    """As x + iy, by kind and by what exerts it."""
    return {(force.kind, force.by): force.x + 1j * force.y for force in run.forces[name]}


def moments(run, name):
    return {(force.kind, force.by): force.moment[-1] for force in run.forces[name]}


@given(st.floats(1, 60), st.floats(0.05, 1), st.floats(0.01, 10))
def test_a_block_on_a_slope_has_three_forces_whether_it_slides_or_sleeps(angle, friction, mass):
    x, y = offset((500, 300), angle, -150, -9)
    block, turn = Block(x=x, y=y, height=10, angle=angle, friction=friction, mass=mass), math.radians(angle)
    run = simulate(joined(block, Ramp(x=500, y=300, length=500, angle=angle)), seconds=0.5, forces=True)
    down_slope, weight = np.exp(1j * turn), mass * G
    expected = {
        ("weight", None): 1j * weight,
        ("normal", "ramp-1"): -1j * down_slope * weight * math.cos(turn),
        ("friction", "ramp-1"): -down_slope * weight * min(math.sin(turn), friction * math.cos(turn)),
    }
    assert on(run, "block-1") == {name: pytest.approx(force, rel=1e-5) for name, force in expected.items()}


def test_atwoods_tension():
    run = simulate(atwood(1, 3), seconds=0.5, forces=True)
    for name in ("ball-1", "ball-2"):
        assert on(run, name)["tension", "rope-1"] == pytest.approx(-1j * 2 * 3 * G / 4)
    assert run.forces.by_kind("ball-2")["resultant"][1] == pytest.approx(3 * G / 2)


def test_both_buckets_hang_by_the_same_tension():
    run = simulate(joined(Pulley(x=500, y=100, right_mass=3, damping=0)), seconds=0.5, forces=True)
    for name, mass in (("pulley-1", 3), ("pulley-1.left", 1)):
        expected = {("weight", None): pytest.approx(1j * mass * G), ("tension", "pulley-1"): pytest.approx(-1.5j * G)}
        assert on(run, name) == expected


def test_a_ladders_reactions():
    run = simulate(ladder(60, 1), forces=True)
    wall = G * (100 * math.cos(math.pi / 3) - 2 * math.sin(math.pi / 3)) / (200 * math.sin(math.pi / 3))
    last = {name: force[-1] for name, force in on(run, "block-1").items()}
    expected = {("normal", "ramp-1"): wall, ("normal", "ramp-2"): -1j * G, ("friction", "ramp-2"): -wall}
    assert last == pytest.approx(expected | {("weight", None): 1j * G}, rel=1e-5)
    foot = next(force for force in run.forces["block-1"] if force.kind == "friction")
    assert run.tracks["block-1"].y[-1] + foot.at_y[-1] == pytest.approx(496)


def test_the_normal_force_in_a_loop_falls_to_nothing_at_the_top():
    # With v² = 5 g R at the bottom, N = 3 m g (1 + cos θ).
    ball = Ball(x=500, y=400, speed=math.sqrt(5.0001 * G * 100), friction=0, bounce=0)
    run = simulate(joined(ball, Curve(x=500, y=300, radius=118, sweep=360)), seconds=1.5, forces=True)
    normal = np.abs(on(run, "ball-1")["normal", "curve-1"])
    assert normal[1:-1] == pytest.approx(3 * G * (1 + (run.tracks["ball-1"].y[1:-1] - 300) / 100), abs=0.01 * G)


def test_a_pendulums_cord_pulls_along_itself():
    run = simulate(joined(Pendulum(x=500, y=100, angle=60, mass=1, damping=0)), seconds=5, forces=True)
    cord = (500 - run.tracks["pendulum-1"].x + 1j * (100 - run.tracks["pendulum-1"].y)) / 200
    assert on(run, "pendulum-1")["tension", None][1:-1] == pytest.approx(
        (cord * G * (-3 * cord.imag - 1))[1:-1], rel=1e-3
    )


def test_a_balanced_levers_moments_cancel_and_its_pivot_bears_the_rest():
    balls = Ball(x=400, y=282, mass=1), Ball(x=550, y=282, mass=2)
    run = simulate(joined(Lever(x=500, y=300), *balls), forces=True)
    expected = {("normal", "ball-1"): -100 * G, ("normal", "ball-2"): 100 * G, ("weight", None): 0, ("pin", None): 0}
    assert {name: moments(run, "lever-1")[name] for name in expected} == pytest.approx(expected, abs=0.1)
    assert on(run, "lever-1")["pin", None][-1] == pytest.approx(-4j * G)


def test_teeth_push_on_each_other_equally():
    gears = Gear(x=300, y=300, radius=20, speed=20, torque=500), Gear(x=380, y=300, radius=60)
    run = simulate(joined(*gears), seconds=1, forces=True)
    assert on(run, "gear-2")["normal", "gear-1"] == pytest.approx(12.5j)
    assert on(run, "gear-1")["normal", "gear-2"] == pytest.approx(-12.5j)
    assert moments(run, "gear-1")["motor", "gear-1"] == pytest.approx(500)
    assert moments(run, "gear-2")["normal", "gear-1"] == pytest.approx(-12.5 * 60)


def test_a_pushed_carts_pins_and_friction_take_their_shares():
    run = simulate(joined(*cart(), Push(x=200, y=FLOOR - 25, on="block-1", force=350)), seconds=0.5, forces=True)
    assert run.forces.by_kind("block-1")["pin"][0] == pytest.approx(-150, rel=1e-5)
    assert on(run, "ball-1")["friction", "floor"] == pytest.approx(-25, rel=1e-5)


def test_a_springs_plate_feels_hookes_law():
    run = simulate(joined(Spring(x=300, y=300, direction=0, squeeze=20, mass=2, damping=0)), seconds=2, forces=True)
    assert on(run, "spring-1")["spring", None][1:-1] == pytest.approx(-200 * run.travel["spring-1"][1:-1], abs=3)
    assert on(run, "spring-1")["normal", None] == pytest.approx(-2j * G)


def test_a_falling_ball_in_air_has_drag_and_upthrust():
    run = simulate(joined(Ball(x=500, y=50, mass=0.05), air=1.2), seconds=1, forces=True)
    drag = 1.2e-6 * 0.47 * math.pi * 14**2 / 2 * run.tracks["ball-1"].vy ** 2
    assert on(run, "ball-1")["drag", None][1:-1] == pytest.approx(-1j * drag[1:-1], abs=2e-3)
    assert on(run, "ball-1")["upthrust", None] == pytest.approx(-1j * 1.2e-6 * 4 / 3 * math.pi * 14**3 * G)


def test_a_knock_is_an_impulse_and_no_force():
    run = simulate(joined(Ball(x=500, y=366, bounce=0.5, mass=2)), seconds=1.2, rate=240, forces=True)
    assert on(run, "ball-1") == {("weight", None): pytest.approx(2j * G)}
    (knock,) = run.forces.knocks("ball-1")
    assert knock == pytest.approx((math.sqrt(400 / G), "floor", 0, -2 * 1.5 * math.sqrt(400 * G), 0, 14))


def test_what_waits_or_stands_is_held_up():
    parts = (
        Ball(x=100, y=50),
        Gate(x=100, y=300, angle=0),
        Ball(x=500, y=100, waits_for="gate-1"),
        Domino(x=800, y=FLOOR),
    )
    run = simulate(joined(*parts), seconds=1.5, forces=True)
    resultant = run.forces.by_kind("ball-2")["resultant"][1]
    assert (resultant[run.t < 0.99], resultant[run.t > 1.01]) == (pytest.approx(0), pytest.approx(G))
    assert on(run, "domino-1")["pin", None] == pytest.approx(-0.25j * G)


@pytest.mark.parametrize("name", presets.NAMES)
def test_forces_and_knocks_add_up_to_each_things_change_of_momentum(name):
    run = simulate(presets.load(name), rate=240, forces=True)
    for part in (it for it in run.design.things if it.tracked and not it.body().swivels):
        track, (x, y) = run.tracks[part.id], run.forces.by_kind(part.id)["resultant"]
        gained = part.mass * np.diff(track.vx + 1j * track.vy)
        knocks = np.array([it.t for it in run.forces.knocks(part.id)] + [-1])
        calm = np.abs(run.t[1:-1, None] - knocks).min(axis=1) > 2 / 240
        error = np.abs((gained[1:] + gained[:-1]) * 120 - (x + 1j * y)[1:-1])[calm]
        assert np.quantile(error, 0.98) < 0.005 * part.mass * 500, part.id


def test_forces_are_the_same_at_any_rate_and_for_any_choice_of_things():
    design = presets.load("grand-machine")
    run = simulate(design, forces=True)
    for other in simulate(design, rate=240, forces=True).thinned(60), simulate(design, forces={"ball"}, batch=7):
        for name in other.forces:
            assert other.forces.by_kind(name)["resultant"][1] == pytest.approx(
                run.forces.by_kind(name)["resultant"][1], abs=1e-6
            ), name


def test_too_many_are_refused_and_one_things_are_not(monkeypatch):
    monkeypatch.setattr("model.engine.force_reader._MOST_IMPULSES", 20_000)
    with pytest.raises(Refusal, match="too many forces"):
        simulate(pile(), forces=True)
    assert list(simulate(pile(), seconds=2, forces={"ball-1"}).forces) == ["ball-1"]


@pytest.mark.parametrize("rate", [60, 10])
def test_what_waits_bears_its_load_its_rope_and_its_push_and_its_catch_balances_them(rate):
    design = joined(
        Gate(x=100, y=500),
        Block(x=250, y=226, height=40, mass=2, waits_for="gate-1"),
        Block(x=250, y=196, width=20, height=20, mass=3),
        Block(x=740, y=330, width=40, mass=0.5),
        Sheave(x=740, y=226),
        Rope(x=280, y=226, a="block-1", x2=740, y2=310, b="block-3", over=("sheave-1",)),
        Push(x=250, y=226, on="block-1", force=70, direction=180, seconds=5),
        Ball(x=225, y=255, mass=4),
        Pin(x=225, y=243, a="ball-1", b="block-1"),
    )
    run = simulate(design, seconds=1, forces=True).thinned(rate)
    assert {name: force[-1] for name, force in on(run, "block-1").items()} == pytest.approx(
        {
            ("weight", None): 2j * G,
            ("normal", "block-2"): 3j * G,
            ("tension", "rope-1"): 0.5 * G,
            ("push", "push-1"): -70,
            ("pin", "pin-1"): 4j * G,
            ("pin", None): 70 - 0.5 * G - 9j * G,
        },
        rel=1e-4,
    )


@pytest.mark.parametrize("seed", [8, 11, 23])
def test_a_force_that_fades_to_nothing_still_acts_on_the_board(seed):
    forces = simulate(design := random_joined_scene(seed), seconds=min(design.seconds, 8), forces=True).forces
    assert max(np.hypot(it.at_x, it.at_y).max() for own in forces.values() for it in own) < 1000


def test_a_lever_that_waits_has_its_weights_moment_and_the_opposite():
    run = simulate(joined(Gate(x=100, y=300), Lever(x=500, y=300, pivot=0.25, waits_for="gate-1")), forces=True)
    assert moments(run, "lever-1") == pytest.approx({("weight", None): 75 * G, ("pin", None): -75 * G})
