"""Joined things stay together in every picture. tests/js/shapes.test.js holds the page to the same pieces."""

import cmath
import math

import pytest

from learning.traces.paths import path
from model.designs.design import Design
from model.designs.drawing import pieces_by_id, teeth
from model.geometry.board import FLOOR, WIDTH
from model.geometry.pieces import Pose
from model.parts import Ball, Block, Domino, Fan, Gate, Gear, Pin, Pulley, Push, Rope, Sheave
from model.runs.outlines import outline_during
from model.simulate import simulate
from tests.model.designs.joined_scenes import joined_scene

BLOCK = Block(id="block", x=300, y=300, width=100)
TURNED = {"block": Pose(500, 200, 90)}


def drawn(*parts, poses=None):
    return pieces_by_id(Design(ball=None, parts=parts), poses)


def place(piece):
    return complex(piece.x, piece.y)


def corners(pieces):
    """Of a cord's path."""
    halves = [(it, cmath.rect(it.length / 2 - it.rounding, math.radians(it.angle))) for it in pieces if it.sags]
    return [place(halves[0][0]) - halves[0][1], *(place(piece) + half for piece, half in halves)]


def length(pieces):
    return sum(piece.length - 2 * piece.rounding for piece in pieces if piece.sags)


def test_a_rope_runs_from_its_moving_end_over_a_sheave_that_is_carried_too():
    sheave = Sheave(id="sheave", x=300, y=280, on="block")
    rope = Rope(id="rope", x=350, y=300, a="block", x2=100, y2=100, over=("sheave",))
    pieces = drawn(BLOCK, sheave, rope, poses=TURNED)
    assert corners(pieces["rope"]) == pytest.approx([500 + 250j, 520 + 200j, 100 + 100j])
    assert place(pieces["sheave"][0]) == pytest.approx(520 + 200j)


def test_what_is_on_a_tile_goes_with_it_as_it_rocks_from_one_corner_to_the_other():
    tile = Domino(id="tile", x=300, y=580, lean=-20)
    middle = tile.placed()[0]
    sheave = Sheave(id="sheave", x=middle.x, y=middle.y, on="tile")
    pieces = drawn(tile, sheave, poses={"tile": tile.pose()._replace(angle=70)})
    assert place(pieces["sheave"][0]) == pytest.approx(place(pieces["tile"][0]))


@pytest.mark.parametrize(("turns", "direction"), [(False, 30), (True, 120)])
def test_a_push_keeps_its_direction_unless_it_turns(turns, direction):
    push = Push(id="push", x=250, y=300, on="block", direction=30, turns=turns)
    head = drawn(BLOCK, push, poses=TURNED)["push"][-1]
    assert place(head) + cmath.rect(head.length / 2, math.radians(direction)) == pytest.approx(500 + 150j)
    assert head.angle == direction
    assert drawn(BLOCK, push, poses={"push": push.pose()._replace(idle=True)})["push"] == []


@pytest.mark.parametrize("end", [400 + 100j, 100 + 400j, 300 + 250j])
def test_a_slack_rope_is_drawn_as_long_as_it_is(end):
    pieces = drawn(Rope(id="rope", x=100, y=100, x2=end.real, y2=end.imag, slack=80))["rope"]
    assert length(pieces) == pytest.approx(abs(end - 100 - 100j) + 80, abs=0.1)
    assert [corners(pieces)[at] for at in (0, -1)] == pytest.approx([100 + 100j, end])


def test_a_slack_rope_lies_on_the_floor():
    pieces = drawn(Rope(id="rope", x=100, y=560, x2=400, y2=560, slack=300))["rope"]
    assert max(corner.imag for corner in corners(pieces)) == pytest.approx(FLOOR - pieces[0].width / 2)


@pytest.mark.parametrize("end", [10 + 560j, 40 + 560j, 300 + 400j, 900 + 100j])
def test_all_that_a_winch_can_let_out_stays_on_the_board_and_near_its_rope(end):
    rope = Rope(id="rope", x=10, y=100, x2=end.real, y2=end.imag)
    for corner in corners(drawn(rope, poses={"rope": rope.pose()._replace(slack=4000)})["rope"]):
        assert -1e-6 <= corner.real <= min(end.real + 61, WIDTH) and 99 <= corner.imag <= FLOOR


def test_a_bucket_that_flies_on_has_a_cord_of_the_same_length():
    pulley = Pulley(id="pulley", x=500, y=100)
    taut, slack = (drawn(pulley, poses={"pulley": Pose(500, 100, slack=it)})["pulley"] for it in (0, 30))
    assert slack[0].y == taut[0].y - 30
    assert length(slack) == pytest.approx(length(taut), abs=0.1)


@pytest.mark.parametrize("side", [-1, 1])
def test_a_rope_leaves_a_drum_along_a_tangent_on_the_side_where_it_was_tied(side):
    rope = Rope(id="rope", x=300 + side, y=200, a="gear", x2=300, y2=400)
    start, end = corners(
        drawn(Gear(id="gear", x=300, y=200, drum=20), rope, poses={"gear": Pose(300, 200, 77)})["rope"]
    )
    out = start - (300 + 200j)
    assert (abs(out), ((end - start) / out).real) == pytest.approx((20, 0))
    assert out.real * side > 0


@pytest.mark.parametrize("seed", range(5))
def test_a_tooth_always_faces_a_gap_whatever_the_sizes(seed):
    design = joined_scene(seed)
    gears = design.parts_of(Gear)
    rolled = 1234 * seed
    poses = {it.id: Pose(it.x, it.y, (-1) ** n * math.degrees(rolled / it.radius)) for n, it in enumerate(gears)}
    discs = [pieces_by_id(design, poses)[gear.id][0] for gear in gears]
    for pair in (discs[:2], discs[1:]):
        passed = sum(
            (math.degrees(cmath.phase(place(other) - place(one))) - one.angle) / 360 * teeth(one.length / 2)
            for one, other in (pair, pair[::-1])
        )
        assert passed % 1 == pytest.approx(0.5)


def test_a_ball_that_would_float_has_a_knot_which_takes_no_room():
    floats, sinks = (Ball(radius=30, mass=1.2 * 4 / 3 * math.pi * 0.3**3 + more) for more in (-0.001, 0.001))
    assert len(floats.placed()) == len(sinks.placed()) + 1
    assert floats.extent() == sinks.extent()


def test_a_pinned_ball_has_marks_and_a_motor_shows_its_way():
    def pinned(**motor):
        return drawn(Ball(id="wheel", x=300, y=300), Pin(id="pin", x=300, y=300, a="wheel", **motor))

    assert len(pinned()["wheel"]) > len(Ball().placed())
    assert pinned(speed=3) == pinned() != pinned(torque=100)
    forwards, backwards = (pinned(speed=speed, torque=100)["pin"][-1] for speed in (3, -3))
    for head, way in ((forwards, 1), (backwards, -1)):
        assert way * (cmath.rect(1, math.radians(head.angle)) / (place(head) - 300 - 300j)).imag > 0


def test_a_push_and_a_fan_show_while_they_act():
    """A ball falls 100 px to a gate, which starts the push. Nothing crosses the fan's."""
    gates = Gate(id="gate", x=100, y=200, angle=0), Gate(id="unused", x=900, y=100)
    push = Push(id="push", x=300, y=300, on="block", seconds=0.5, waits_for="gate")
    parts = [BLOCK, *gates, push, Fan(id="fan", x=600, y=100, waits_for="unused")]
    run = simulate(Design(ball=Ball(x=100, y=100), parts=parts, gravity=800), seconds=1.5)
    shown = [pieces_by_id(run.design, run.poses(round(60 * t))) for t in (0, 0.45, 0.55, 0.95, 1.05)]
    assert [bool(pieces["push"]) for pieces in shown] == [True, False, True, True, False]
    assert [any(it.backdrop for it in pieces["fan"]) for pieces in shown] == [True, False, False, False, False]


def test_a_bucket_that_flies_on_is_in_one_place_in_its_picture_its_outline_and_its_trail():
    pulley = Pulley(id="pulley", x=500, y=60, left=480, right=400, right_mass=5)
    run = simulate(Design(ball=None, parts=[pulley]), seconds=2)
    sample = int(run.extensions["pulley"].argmin())
    floor = place(pieces_by_id(run.design, run.poses(sample))["pulley"][0])
    assert floor.imag < pulley.placed()[0].y - run.travel["pulley"].max() - 10
    assert outline_during(run, pulley, run.t).centre[0, sample] == pytest.approx(floor)
    assert path(run, pulley)[sample] == pytest.approx(floor)
