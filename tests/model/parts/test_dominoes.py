import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.geometry.board import FLOOR, WIDTH
from model.parts import Ball, Domino
from model.parts.domino import TILE_DENSITY
from model.simulate import simulate
from tests.model.measurements import height
from tests.model.overlaps import deepest_overlap, gaps
from tests.model.random_scenes import random_row
from tests.model.scenes import PARKED, STEP, G, row, scene


def final_leans(run):
    return [angles[-1] for angles in run.angles.values()]


@given(st.floats(4, 25), st.floats(50, 160), st.sampled_from([-1, 1]), st.sampled_from([0.02, 0.5, 3]))
def test_a_tile_rocks_back_short_of_its_balance_point_and_falls_past_it(width, height, side, by):
    balance = math.degrees(math.atan(width / height))

    def released(lean):
        return simulate(scene(PARKED, Domino(x=500, y=FLOOR, width=width, height=height, lean=side * lean)))

    short, past = released(max(balance - by, 0.1)), released(balance + by)
    assert (short.outcome, short.fallen, final_leans(short)) == ("settled", 0, [0])
    assert (past.outcome, past.fallen, final_leans(past)) == ("settled", 1, [pytest.approx(side * 90, abs=1e-3)])


def test_a_falling_tile_turns_height_into_spin_about_its_edge():
    # I ω² / 2 = m g (d / 2) (cos(θ0 - β) - cos(θ - β)), with I = m d² / 3, diagonal d and balance point β.
    run = simulate(scene(PARKED, Domino(x=500, y=FLOOR, lean=20)), rate=240)
    lean, spin = np.radians(run.angles["domino-1"]), np.radians(run.angular_speeds["domino-1"])
    diagonal, balance, falling = math.hypot(12, 70), math.atan(12 / 70), lean < 1.5
    expected = np.sqrt(3 * G / diagonal * (math.cos(lean[0] - balance) - np.cos(lean - balance)))
    assert spin[falling] == pytest.approx(expected[falling], abs=0.025)


def test_fallen_is_logged_once_at_the_first_step_past_the_threshold():
    run = simulate(scene(PARKED, Domino(x=500, y=FLOOR, lean=-20)), rate=240)
    (fall,) = (event for event in run.events if event.kind == "fallen")
    assert fall.t == run.t[np.argmax(np.radians(run.angles["domino-1"]) < -0.8)]
    assert (fall.target, fall.speed_before) == ("domino-1", None)


def test_the_ball_gives_a_tile_the_impulse_of_a_hinged_body():
    # J = (1 + e) u / (1 + a² / I) at height a, and ω = J a / I.
    ball = Ball(x=470, y=FLOOR - 50, speed=100, bounce=0.5, friction=0)
    run = simulate(scene(ball, Domino(x=500, y=FLOOR), gravity=0), seconds=0.15)
    inertia = TILE_DENSITY * 12 * 70 * (12**2 + 70**2) / 3
    impulse = 1.5 * 100 / (1 + 50**2 / inertia)
    assert run.ball.vx[-1] == pytest.approx(100 - impulse, rel=1e-4)
    assert math.radians(run.angular_speeds["domino-1"][-1]) == pytest.approx(impulse * 50 / inertia, rel=1e-4)


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize(("speed", "lean"), [(0, 0), (-600, 0), (600, 90)], ids=["at rest", "leaving", "toward"])
def test_the_ball_starts_a_tile_only_by_moving_toward_it(side, speed, lean):
    direction = 0 if side * speed > 0 else 180
    ball = Ball(x=500 - side * 36, y=FLOOR - 30, radius=30, speed=abs(speed), direction=direction, friction=1)
    run = simulate(scene(ball, Domino(x=500, y=FLOOR)))
    assert np.abs(run.angles["domino-1"]).max() == pytest.approx(lean, abs=0.01)
    assert final_leans(run) == [pytest.approx(side * lean, abs=0.01)]


@pytest.mark.parametrize(("gap", "touched"), [(40, True), (69, True), (70.5, False), (71, False), (90, False)])
def test_a_tile_reaches_no_further_than_its_own_height(gap, touched):
    run = simulate(scene(PARKED, *row(2, 12 + gap, first_lean=15)))
    assert run.angles["domino-1"][-1] > 45
    assert (run.angles["domino-2"].any() or run.angles["domino-1"][-1] < 89.9) == touched
    assert touched or run.fallen == 1


@pytest.mark.parametrize(("width", "gap"), [(12, 20), (12, 0), (40, 0), (40, 1)])
def test_the_tile_behind_stays_standing(width, gap):
    size = {"y": FLOOR, "width": width, "height": 100}
    run = simulate(scene(PARKED, Domino(x=300, **size), Domino(x=300 + width + gap, lean=30, **size)))
    assert not run.angles["domino-1"].any()
    assert run.fallen == 1


def test_a_tile_passes_under_one_that_stands_higher_and_over_one_that_is_lower():
    falling = Domino(x=300, y=400, lean=15)
    run = simulate(scene(PARKED, falling, Domino(x=340, y=320), Domino(x=340, y=480)))
    assert final_leans(run) == pytest.approx([90, 0, 0], abs=1e-3)


@pytest.mark.parametrize("pitch", [20, 35, 50])
def test_a_row_falls_in_order_and_ends_stacked(pitch):
    # Stacked face to face, cos θ = width / pitch. The last lies flat.
    run = simulate(scene(PARKED, Domino(x=170, y=FLOOR, lean=11, height=90), *row(14, pitch, x=205)))
    assert run.outcome == "settled"
    assert run.fallen == 15
    assert final_leans(run)[3] == pytest.approx(math.degrees(math.acos(12 / pitch)), abs=0.3)
    assert final_leans(run)[-1] == pytest.approx(90, abs=1e-3)
    starts = [np.argmax(angles != 0) for angles in run.angles.values()]
    assert starts == sorted(starts)


def test_a_row_falls_to_the_left_as_to_the_right():
    right = simulate(scene(PARKED, *row(8, 40, x=300, first_lean=15)))
    left = simulate(scene(PARKED, *row(8, -40, x=700, first_lean=-15)))
    assert [event.t for event in left.events] == pytest.approx([event.t for event in right.events], abs=2 * STEP)


@pytest.mark.parametrize(("pitch", "wave_speed"), [(16, 1.39), (24, 1.30), (32, 1.22)])
def test_the_wave_runs_at_a_speed_near_the_root_of_g_h(pitch, wave_speed):
    # The figures are from a separate implementation of the same contact rules.
    run = simulate(scene(Ball(x=25, y=FLOOR - 40, speed=60), *row(28, pitch, x=50, width=7.5, height=48)), rate=240)
    began = [run.t[np.argmax(angles > 1)] for angles in run.angles.values()]
    assert 15 * pitch / (began[25] - began[10]) / math.sqrt(G * 48) == pytest.approx(wave_speed, rel=0.02)


@pytest.mark.parametrize("side", [-1, 1])
def test_a_tile_ends_leaning_on_a_wall(side):
    # Its top corner is height × sin θ beyond its edge.
    run = simulate(scene(Ball(x=500), Domino(x=WIDTH / 2 + side * (WIDTH / 2 - 41), y=FLOOR, lean=side * 15)))
    assert (run.outcome, run.fallen, final_leans(run)) == ("settled", 0, [pytest.approx(side * 30, abs=0.05)])


def test_a_tile_that_rocks_back_is_stopped_by_a_wall_behind_its_base():
    run = simulate(scene(PARKED, Domino(x=WIDTH - 12, y=FLOOR, width=40, height=30, lean=-45)))
    assert deepest_overlap(run)[0] < 0.1


def test_small_tiles_can_bring_down_larger_ones():
    tiles, x = [], 100
    for step in range(6):
        height = 35 * 1.35**step
        tiles.append(Domino(x=x, y=FLOOR, width=height / 7, height=height, lean=0 if step else 15))
        x += 0.7 * height
    assert simulate(scene(PARKED, *tiles)).fallen == 6


def test_a_tile_that_falls_on_the_ball_rests_on_it():
    design = scene(Ball(x=555, y=FLOOR - 14, friction=0.8), Domino(x=500, y=FLOOR, lean=15))
    run = simulate(design, rate=240)
    assert run.outcome == "settled"
    assert 45 < final_leans(run)[0] < 80
    assert gaps(run, "ball", design.parts[0].id)[-1] == pytest.approx(0, abs=0.05)


def test_a_ball_asleep_on_a_tile_falls_when_the_tile_is_knocked_away():
    run = simulate(scene(Ball(x=360, y=FLOOR - 76, radius=6, friction=0.3), *row(5, 40, first_lean=15)))
    assert (run.outcome, run.fallen) == ("settled", 5)
    assert height(run)[-1] < 35


@pytest.mark.parametrize("first_seed", range(0, 120, 40))
def test_tiles_of_any_sizes_and_levels_stay_apart_gain_no_energy_and_settle(first_seed):
    for seed in range(first_seed, first_seed + 40):
        run = simulate(random_row(seed), seconds=60, energy=True)
        stored = sum(column for name, column in run.energy.items() if name.endswith(("kinetic", "potential")))
        assert deepest_overlap(run)[0] < 0.5, seed
        assert (stored - np.minimum.accumulate(stored)).max() < 1e-3 * stored[0], seed
        assert run.outcome == "settled", seed


@pytest.mark.parametrize(("pitch", "lean"), [(60, 15), (80, 20), (100, 12)])
def test_two_tiles_that_lean_toward_each_other_prop_each_other_up(pitch, lean):
    # Their top corners meet in the middle: height × sin θ is half the gap.
    run = simulate(scene(None, Domino(x=300, y=FLOOR, lean=lean), Domino(x=300 + pitch, y=FLOOR, lean=-lean)))
    rest = math.degrees(math.asin((pitch - 12) / 2 / 70))
    assert (run.outcome, final_leans(run)) == ("settled", pytest.approx([rest, -rest], abs=0.05))


def test_tiles_that_rest_on_each_other_past_their_balance_have_fallen():
    # At this pitch most end at cos θ = 12 / 16, which is short of 46°.
    run = simulate(scene(Ball(x=150, y=FLOOR - 60, speed=400), *row(14, 16)))
    assert min(final_leans(run)) < 45
    assert run.fallen == 14


def test_a_falling_tile_starts_a_second_ball():
    run = simulate(scene(None, Domino(x=300, y=FLOOR, lean=15), Ball(x=375, y=FLOOR - 14)))
    assert run.tracks["ball-1"].x[-1] > 400
    assert [(link.by, link.target) for link in run.chain] == [("domino-1", "ball-1")]
