"""The ball against fixed things. Each expected value is a closed form or an invariant."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.errors import Refusal
from model.geometry.board import FLOOR
from model.parts import Ball, Block, Domino, Goal, Pendulum, Ramp, Wheel
from model.simulate import simulate, starting
from tests.model.measurements import height, stored_energy
from tests.model.overlaps import deepest_overlap, gaps
from tests.model.scenes import STEP, G, ball_on, ramp_between, scene


def dropped(height=200, **fields):
    return scene(Ball(x=500, y=FLOOR - 14 - height, **fields))


def test_a_drop_lands_at_the_time_and_speed_of_free_fall():
    # t = √(2h/g) and v = √(2gh); it leaves at bounce × v.
    landing = simulate(dropped(bounce=0.5)).events[0]
    assert (landing.kind, landing.target) == ("contact", "floor")
    assert (landing.x, landing.y) == pytest.approx((500, FLOOR))
    assert landing.t == pytest.approx(math.sqrt(2 * 200 / G))
    assert landing.speed_before == pytest.approx(math.sqrt(2 * G * 200))
    assert landing.speed_after == pytest.approx(landing.speed_before / 2)


def test_free_flight_is_the_parabola():
    run = simulate(scene(Ball(x=100, y=400, speed=500, direction=-60)), seconds=1.5, rate=240)
    vx, vy = 500 * math.cos(math.radians(60)), -500 * math.sin(math.radians(60))
    assert run.ball.x == pytest.approx(100 + vx * run.t, abs=1e-9)
    assert run.ball.y == pytest.approx(400 + vy * run.t + G * run.t**2 / 2, abs=1e-9)


def test_with_bounce_1_every_peak_is_as_high_as_the_first():
    gap = height(simulate(dropped(bounce=1, friction=0), seconds=120, rate=240))
    peaks = gap[1:-1][(gap[1:-1] > gap[:-2]) & (gap[1:-1] >= gap[2:])]
    assert len(peaks) == int(120 / (2 * math.sqrt(2 * 200 / G)))
    assert peaks == pytest.approx(200, rel=1e-5)


def test_with_bounce_a_half_it_is_at_true_rest_by_3_s():
    # The bounces last t (1 + e) / (1 - e) = 2.683 s in all. The far wheel keeps the run going.
    assert simulate(dropped(bounce=0.5)).duration < 3
    run = simulate(scene(dropped(bounce=0.5).ball, Wheel(x=100, y=100)), seconds=10, rate=240)
    late = run.t > 2.7
    assert not run.ball.speed[late].any()
    assert np.ptp(run.ball.y[late]) == 0
    assert height(run)[-1] == pytest.approx(0, abs=1e-6)


@given(st.floats(1, 80), st.floats(0, 1), st.sampled_from([0, 0.35, 1]), st.sampled_from([-1, 1]))
def test_on_a_ramp_it_speeds_up_as_friction_allows_or_holds_still(angle, friction, bounce, side):
    ramp = Ramp(x=500, y=290, length=500, angle=side * angle)
    run = simulate(scene(ball_on(ramp, -200 * side, friction=friction, bounce=bounce), ramp), seconds=1)
    slope = math.radians(angle)
    expected = max(G * (math.sin(slope) - friction * math.cos(slope)), 0)
    assert run.ball.speed == pytest.approx(expected * run.t, abs=1e-4)
    if expected == 0:
        assert run.outcome == "settled"


def test_friction_stops_a_slide_where_its_work_equals_the_energy():
    # v²/2 = μ g d
    run = simulate(scene(Ball(x=100, y=FLOOR - 14, speed=300, friction=0.2)), rate=240)
    assert run.outcome == "settled"
    assert run.ball.x[-1] - 100 == pytest.approx(300**2 / (2 * 0.2 * G), abs=0.01)
    assert run.ball.vx.min() == 0


@pytest.mark.parametrize("friction", [0, 0.1, 1])
def test_friction_in_a_bounce_takes_its_share_of_the_push_and_never_reverses_a_slide(friction):
    run = simulate(
        scene(Ball(x=100, y=500, speed=500, direction=45, bounce=0.5, friction=friction), gravity=0), seconds=0.5
    )
    part = 500 / math.sqrt(2)
    assert (run.ball.vx[-1], run.ball.vy[-1]) == pytest.approx(
        (max(part - friction * 1.5 * part, 0), -part / 2), abs=1e-6
    )


def test_without_gravity_it_keeps_its_velocity_or_its_rest():
    gliding = simulate(scene(Ball(x=100, y=100, speed=0.001, direction=30), gravity=0))
    assert gliding.outcome == "timeout"
    assert np.ptp(gliding.ball.vx) == np.ptp(gliding.ball.vy) == 0
    resting = simulate(scene(Ball(x=100, y=100), gravity=0))
    assert (resting.outcome, resting.ball.x[-1], resting.ball.y[-1], resting.events) == ("settled", 100, 100, ())


def test_a_slow_ball_without_gravity_still_bounces():
    run = simulate(scene(Ball(x=985.9, y=100, speed=0.05, bounce=0.5), gravity=0), seconds=4)
    assert run.ball.vx[-1] == pytest.approx(-0.025)


def test_faint_gravity_is_not_taken_for_rest():
    run = simulate(scene(Ball(x=100, y=100), gravity=0.001))
    assert run.outcome == "timeout"
    assert run.ball.y[-1] == pytest.approx(100 + 0.001 * 30**2 / 2)


@given(st.floats(0, 40), st.floats(0, 60), st.floats(50, 1500), st.floats(6, 40), st.sampled_from([0, 0.35, 1]))
def test_a_join_between_ramps_in_line_is_not_felt(angle, overlap, speed, radius, bounce):
    turn = math.radians(angle)

    def piece(middle, length):
        return Ramp(x=500 + middle * math.cos(turn), y=320 + middle * math.sin(turn), length=length, angle=angle)

    ball = ball_on(piece(0, 700), -300, radius, speed=speed, direction=angle, bounce=bounce, friction=0)
    seconds = 500 / (speed + 300)
    whole = simulate(scene(ball, piece(0, 700)), seconds=seconds, rate=240)
    joined = simulate(scene(ball, piece(-275, 150), piece(75 - overlap / 2, 550 + overlap)), seconds=seconds, rate=240)
    assert joined.ball.vx == pytest.approx(whole.ball.vx, abs=0.05)
    assert joined.ball.vy == pytest.approx(whole.ball.vy, abs=0.05)


def test_a_join_made_with_whole_numbers_is_not_felt():
    # The second ramp stands 0.17 px proud of the first.
    first, second = Ramp(x=200, y=200, length=200, angle=15), Ramp(x=391, y=251, length=200, angle=15)
    run = simulate(scene(ball_on(first, -90, friction=0), first, second), seconds=2.3, rate=240)
    assert [event.target for event in run.events] == ["ramp-1", "ramp-2"]
    assert run.ball.speed == pytest.approx(G * math.sin(math.radians(15)) * run.t, abs=0.01)


def test_it_leaves_a_round_surface_where_the_push_falls_to_zero():
    # From the top without friction: cos θ = 2/3, with nothing lost on the way.
    wheel = Wheel(x=500, y=300, radius=120, speed=0, grip=0)
    run = simulate(scene(Ball(x=500, y=300 - 134, speed=2, bounce=0, friction=0), wheel), seconds=3.3, rate=240)
    leaving = np.flatnonzero(np.abs(np.diff(run.ball.vx)) > 1e-9)[-1]
    assert (300 - run.ball.y[leaving]) / 134 == pytest.approx(2 / 3, abs=0.01)
    assert stored_energy(run) == pytest.approx(stored_energy(run)[0], rel=1e-6)


@pytest.mark.parametrize("angle", [5, 30, 45, 70, 85, 88])
@pytest.mark.parametrize(("bounce", "friction"), [(0, 0), (0.35, 0.03), (0.8, 0.3), (0.5, 1)])
def test_it_comes_to_rest_in_a_v(angle, bounce, friction):
    across, up = 450 * math.cos(math.radians(angle)), 450 * math.sin(math.radians(angle))
    sides = ramp_between(500 - across, 550 - up, 500, 550), ramp_between(500, 550, 500 + across, 550 - up)
    design = scene(Ball(x=501, y=530 - up, radius=8, bounce=bounce, friction=friction), *sides)
    run = simulate(design, seconds=120, rate=240)
    assert run.outcome == "settled"
    assert min(gaps(run, "ball", side.id).min() for side in design.parts) > -1e-3
    if friction < math.tan(math.radians(angle)):
        assert (run.ball.x[-1], run.ball.y[-1]) == pytest.approx(
            (500, 550 - 12 / math.cos(math.radians(angle))), abs=0.1
        )


@pytest.mark.parametrize("spare", [0, 1e-4, 0.01, 1])
def test_rattling_in_a_tight_slot_loses_nothing(spare):
    lid = Ramp(x=500, y=FLOOR - 32 - spare, length=990, angle=0)
    design = scene(Ball(x=500, y=FLOOR - 14, speed=1500, direction=-70, bounce=1, friction=0), lid)
    run = simulate(design, seconds=0.5, rate=240)
    assert run.ball.speed == pytest.approx(1500, rel=1e-3)
    assert run.ball.vx == pytest.approx(run.ball.vx[0])
    assert -1e-6 < height(run).min() <= height(run).max() < spare + 1e-6


@pytest.mark.parametrize(
    "wall",
    [
        Ramp(x=600, y=300, length=200, angle=90),
        Domino(x=600, y=320, width=4, height=160),
        Wheel(x=600, y=210, radius=120, speed=0, mode="paddle", phase=90),
    ],
    ids=lambda part: part.kind,
)
@given(start=st.floats(570, 580), direction=st.floats(-10, 10), side=st.sampled_from([-1, 1]))
def test_the_smallest_ball_at_top_speed_passes_through_nothing(wall, start, direction, side):
    ball = Ball(x=600 + side * (start - 600), y=305, radius=6, speed=1500, direction=direction + 90 - 90 * side)
    run = simulate(scene(ball, wall, gravity=0), seconds=0.05, rate=240)
    assert run.events[0].target == f"{wall.kind}-1"
    assert gaps(run, "ball", run.design.parts[0].id).min() > -0.05
    assert run.events[0].speed_after < 1500


@given(st.floats(0, 6.25), st.floats(-0.5, 0.5))
def test_a_goal_is_reached_when_the_path_cuts_its_corner_and_not_otherwise(back, inside):
    # The path runs at 45° past the corner (490, 290), `inside` px within it; a step covers 6.25 px.
    ball = Ball(x=390 - back + inside, y=390 + back, radius=6, speed=1500, direction=-45)
    run = simulate(scene(ball, Goal(x=500, y=300, width=20, height=20), gravity=0), seconds=0.15)
    if abs(inside) > 1e-6:
        assert (run.outcome == "goal") == (inside > 0)


def test_a_goal_ends_the_run_at_the_step_of_entry_and_catches_nothing():
    design = scene(Ball(x=100, y=300, speed=130), Goal(x=300, y=300), Goal(x=600, y=300), gravity=0)
    stopped, through = simulate(design), simulate(design, seconds=5, through_goal=True)
    assert stopped.goal_time == stopped.duration == pytest.approx(math.ceil(160 / 130 / STEP) * STEP)
    assert (through.outcome, through.goal_time, set(through.ball.vx)) == ("timeout", stopped.goal_time, {130})
    assert [(event.target, round(event.x, 6)) for event in through.events] == [("goal-1", 260), ("goal-2", 560)]


def test_an_arrival_has_the_speed_of_its_sample():
    run = simulate(scene(Ball(x=300, y=100), Goal(x=300, y=300)))
    assert run.events[0].speed_after == run.ball.speed[-1] == pytest.approx(G * run.goal_time)


def test_a_ball_that_starts_in_a_goal_has_arrived():
    run = simulate(scene(Ball(x=300, y=300), Goal(x=300, y=300)))
    assert (run.outcome, run.goal_time, list(run.t)) == ("goal", 0, [0])


def test_only_the_first_contact_with_each_surface_is_logged():
    run = simulate(scene(Ball(x=500, y=300, speed=1000, direction=37, bounce=1, friction=0)))
    assert sorted(event.target for event in run.events) == ["ceiling", "floor", "left-wall", "right-wall"]
    assert [event.t for event in run.events] == sorted(event.t for event in run.events)


@pytest.mark.parametrize(
    ("part", "distance"),
    [
        (Ramp(x=500, y=300, angle=0), 14 + 4),
        (Domino(x=500, y=335), 14 + 6),
        (Wheel(x=500, y=300, radius=120), 14 + 120),
        (Pendulum(x=500, y=100, angle=0), 14 + 20),
    ],
    ids=["ramp", "domino", "wheel", "bob"],
)
def test_a_ball_inside_a_part_is_moved_just_clear_with_no_speed(part, distance):
    design = scene(Ball(x=500, y=300), part)
    run = simulate(design, seconds=STEP)
    assert (run.ball.x[0], run.ball.y[0]) == starting(design).moved["ball"]
    assert math.dist(starting(design).moved["ball"], (500, 300)) == pytest.approx(distance)
    assert run.ball.speed[0] == 0
    assert "free place" in run.notes[0]


def test_a_ball_squeezed_between_parts_finds_the_near_side():
    design = scene(Ball(x=500, y=FLOOR - 14), Ramp(x=500, y=FLOOR - 20, length=600, angle=0))
    assert starting(design).moved["ball"] == pytest.approx((500, FLOOR - 20 - 18), abs=2)


def test_a_ball_that_only_touches_is_left_alone():
    ramp = Ramp(x=500, y=300)
    assert simulate(scene(ball_on(ramp, 0), ramp)).notes == ()


def test_with_no_free_place_near_the_design_is_refused():
    design = scene(Ball(x=500, y=290), *(Ramp(x=500, y=y, length=990, angle=0) for y in range(20, 580, 30)))
    for ask in (simulate, starting):
        with pytest.raises(Refusal, match="no free place"):
            ask(design)


def test_it_bounces_straight_up_out_of_a_v_whichever_side_comes_first():
    # Both faces push at once and alike, so the speed turns round and keeps the share `bounce`.
    sides = Ramp(x=420, y=400, length=200, angle=30), Ramp(x=580, y=400, length=200, angle=-30)
    for order in (sides, sides[::-1]):
        run = simulate(scene(Ball(x=500, y=100), *order, Goal(x=600, y=330, width=60, height=60)))
        assert run.outcome == "settled"
        assert run.ball.x == pytest.approx(500, abs=1e-6)
        smooth = simulate(scene(Ball(x=500, y=100, friction=0), *order)).events[0]
        assert smooth.speed_after == pytest.approx(0.35 * smooth.speed_before)


@given(st.floats(0.1, 10), st.floats(0.1, 10), st.floats(0, 1), st.floats(0, 1), st.floats(-0.9, 0.9))
def test_two_balls_share_momentum_along_the_line_of_their_centres(mass, other_mass, bounce, other_bounce, aside):
    # J = (1 + e) u cos φ / (1 / m + 1 / M) along that line, with the lower of the two bounces.
    thrown = Ball(x=400, y=300, speed=300, mass=mass, bounce=bounce, friction=0)
    struck = Ball(x=500, y=300 + 28 * aside, mass=other_mass, bounce=other_bounce)
    run = simulate(scene(thrown, struck, gravity=0), seconds=0.35)
    normal = complex(math.sqrt(1 - aside**2), aside)
    impulse = normal * (1 + min(bounce, other_bounce)) * 300 * normal.real / (1 / mass + 1 / other_mass)
    ends = [complex(track.vx[-1], track.vy[-1]) for track in run.tracks.values()]
    assert ends == pytest.approx([300 - impulse / mass, impulse / other_mass], abs=0.01)
    (contact,) = run.events
    assert (contact.by, contact.target) == ("ball", "ball-1")
    assert contact.t == pytest.approx((100 - 28 * normal.real) / 300)


def test_balls_put_in_one_place_are_moved_apart():
    run = simulate(scene(Ball(x=500, y=300), *[Ball(x=500, y=300)] * 6), seconds=STEP)
    assert len(run.notes) == 6
    assert deepest_overlap(run)[0] < 1e-5


def test_a_goal_notices_any_ball_or_only_what_it_wants():
    design = scene(Ball(x=480, y=250), Ball(x=520, y=200), Block(x=600, y=100), Goal(x=550, y=400, width=200))
    for wants, first, drop in (("", "ball", 110), ("ball-1", "ball-1", 160), ("block-1", "block-1", 260)):
        run = simulate(design.with_values({"goal-1.wants": wants}))
        assert [(event.kind, event.by) for event in run.events] == [("goal", first)]
        assert run.goal_time == pytest.approx(math.sqrt(2 * drop / G), abs=STEP)
