import cmath
import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.designs import buildfile, edits
from model.designs.design import MOST_PARTS
from model.engine.records.bodies import BODIES, MOST_SHAPES_A_BODY
from model.errors import Refusal
from model.geometry.sections import MOST_SECTIONS, MOST_SECTIONS_IN_ALL, station
from model.parts import PART_TYPES, Ball, Block, DrawnTrack, Wheel
from model.simulate import simulate
from model.what_if.real_table import TableTest
from tests.model.measurements import stored_energy
from tests.model.overlaps import gaps
from tests.model.random_scenes import mirrored
from tests.model.scenes import G, ramp_between, scene


def place_on(track, share, lift=0.0):
    """On the board, this far to the left of the way that it goes."""
    x, y, heading = station(track.sections, share, track.scale, -1 if track.flipped else 1)
    own = complex(x, y) + cmath.rect(lift, math.radians(heading - 90))
    return complex(track.x, track.y) + own * cmath.rect(1, math.radians(track.pose().angle))


def ball_on(track, share, **fields):
    place = place_on(track, share, 18)
    return Ball(x=place.real, y=place.imag, **fields)


def ends_of(piece):
    """Each end of a piece's centre line, with the direction in which the piece would go on."""
    middle = complex(piece.x, piece.y)
    if not piece.sweep:
        way = cmath.rect(1, math.radians(piece.angle))
        return [(middle + side * way * (piece.length - piece.width) / 2, side * way) for side in (-1, 1)]
    spokes = (cmath.rect(1, math.radians(it)) for it in (piece.angle, piece.angle + piece.sweep))
    return [(middle + it * piece.length / 2, side * 1j * it) for side, it in zip((-1, 1), spokes, strict=True)]


def assert_smooth(track):
    for one, other in pairwise(track.placed()):
        assert min(abs(a - b) + abs(out + back) for a, out in ends_of(one) for b, back in ends_of(other)) < 1e-6


SECTIONS = st.lists(
    st.tuples(st.floats(8, 200), st.sampled_from([0, 0.1, -0.1]) | st.floats(-2.8, 2.8)), min_size=1, max_size=30
)
VALLEY = DrawnTrack(x=60, y=100, angle=60, sections="90 0; 120 4; 8 -0.1; 260 -64; 80 0; 150 8; 60 -20; 260 -50; 120 0")
"""Its two humps are too gentle to throw a ball off."""


@given(SECTIONS, st.floats(-180, 180), st.floats(0.25, 4), st.booleans())
def test_whatever_is_written_its_pieces_meet_in_line_and_end_where_it_says(sections, angle, scale, flipped):
    text = "; ".join(f"{length:.1f} {bend if abs(bend) <= 0.1 else bend * length / 2:.1f}" for length, bend in sections)
    track = DrawnTrack(sections=text, angle=angle, scale=scale, flipped=flipped)
    assert_smooth(track)
    for share, piece in ((0, track.placed()[0]), (1, track.placed()[-1])):
        assert min(abs(place - place_on(track, share)) for place, _ in ends_of(piece)) < 1e-6


@pytest.mark.parametrize(
    ("rolling", "k", "friction", "bounce"),
    [(*ball, bounce) for ball in (("none", 0, 0), ("solid", 2 / 5, 1)) for bounce in (0, 0.35, 1)],
)
def test_a_balls_speed_on_it_depends_only_on_how_far_it_has_dropped(rolling, k, friction, bounce):
    ball = ball_on(VALLEY, 0.14, bounce=bounce, friction=friction, rolling=rolling, rolling_friction=0)
    run = simulate(scene(ball, VALLEY), seconds=12, rate=30)
    drop = run.ball.y - ball.y
    assert drop.max() > 130 and np.ptp(run.ball.x) > 550
    assert run.ball.speed**2 == pytest.approx(2 * G * drop / (1 + k), abs=1e-5 * 2 * G * drop.max())
    assert np.abs(gaps(run, "ball", "track-1")).max() < 0.05


def test_flipped_it_is_its_own_mirror_image():
    design = scene(ball_on(VALLEY, 0.14, friction=0.1), VALLEY)
    run, image = simulate(design, seconds=4), simulate(mirrored(design), seconds=4)
    assert image.design.parts[0].flipped and 1000 - image.ball.x == pytest.approx(run.ball.x, abs=1e-3)


def test_its_own_friction_stops_a_block_where_the_work_done_says():
    track = DrawnTrack(x=50, y=400, angle=0, sections="100 0; 8 0; 500 0; 100 -60", friction=0.2)
    block = Block(x=100, y=386, width=40, height=20, speed=300, direction=0, friction=1)
    run = simulate(scene(None, block, track))
    assert run.tracks["block-1"].x[-1] - 100 == pytest.approx(300**2 / (2 * 0.2 * G), rel=1e-4)


def test_a_ball_feels_no_join_between_its_last_section_and_a_ramp():
    track = DrawnTrack(x=100, y=200, angle=50, sections="100 0; 300 -80")
    end, further = place_on(track, 1), place_on(track, 1) + cmath.rect(400, math.radians(-30))
    ramp = ramp_between(end.real, end.imag, further.real, further.imag)
    run = simulate(scene(ball_on(track, 0.05, friction=0, bounce=0), track, ramp), seconds=12, rate=240)
    assert run.ball.x.max() > end.real + 150 and np.ptp(stored_energy(run)) < 1e-4 * G * 150


@pytest.mark.parametrize("flipped", [False, True])
def test_on_a_real_table_it_stays_joined_to_a_ramp(flipped):
    track = DrawnTrack(x=500, y=200, angle=50, sections="100 0; 200 -50", flipped=flipped)
    end = place_on(track, 1)
    test = TableTest(scene(None, track, ramp_between(end.real, end.imag, end.real + 150 - 300 * flipped, end.imag)), 5)
    for moved, ramp in (test.design_at(number).parts for number in range(3)):
        assert moved.angle != 50 and place_on(moved, 1) == pytest.approx(complex(*ramp.ends()[flipped]), abs=1e-6)


def test_a_falling_ball_meets_an_arc_that_follows_a_line():
    track = DrawnTrack(x=100, y=300, angle=0, sections="50 0; 300 -20; 300 40")
    run = simulate(scene(Ball(x=600, y=20, bounce=1, friction=0), track), seconds=1, rate=240)
    assert -0.05 < gaps(run, "ball", "track-1").min() < 2


@pytest.mark.parametrize(
    ("sections", "words"),
    [
        ("100 0; 50", 'Track 1: Section 2 is "50"; it must be a length and a bend'),
        ("", 'Section 1 is ""'),
        ("100 nan", "it must be a length and a bend"),
        ("100 0; 2 0", "its length must be from 8 to 3000"),
        ("20 90", "at that length it may bend up to 57.2°"),
        ("900 361", "it may bend up to 360°"),
        ("1500 360;" * 5, "may add up to 7000 at most"),
        ("10 0;" * 61, "There are 61 sections; at most 60"),
        ("10 0;" * 100_000, "up to 60 sections in quotes"),
        ([[100, 0]], "is a list; it must be up to 60 sections"),
        ("2000 0", "past the right wall"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_wrong_shape_is_refused_in_plain_words(sections, words):
    with pytest.raises(Refusal) as refused:
        buildfile.from_data({"parts": [{"type": "track", "x": 100, "y": 100, "angle": 0, "sections": sections}]})
    assert words in str(refused.value)


def test_a_shape_is_typed_loosely_and_kept_to_a_tenth():
    design = scene(None, DrawnTrack(sections=" 100,04  +0 ;50.26 −45.0; "))
    assert design.parts[0].sections == "100 0; 50.3 -45"
    assert buildfile.loads(buildfile.dumps(design)) == design


def test_a_design_with_every_section_and_part_that_it_may_have_runs_and_takes_no_more():
    most = max(sum(piece.solid for piece in kind().pieces()) for kind in PART_TYPES.values())
    assert MOST_SECTIONS_IN_ALL + MOST_PARTS * max(most, MOST_SHAPES_A_BODY) + 5 <= BODIES * MOST_SHAPES_A_BODY
    wavy = "; ".join(f"15 {5 * (-1) ** number}" for number in range(MOST_SECTIONS))
    count = MOST_SECTIONS_IN_ALL // MOST_SECTIONS
    tracks = [DrawnTrack(x=50, y=100 + 40 * number, angle=0, sections=wavy) for number in range(count)]
    full = scene(Ball(x=300, y=20), *tracks)
    assert (
        simulate(scene(full.ball, *tracks, *[Wheel(x=800, y=500)] * (MOST_PARTS - count)), seconds=1).outcome
        == "timeout"
    )
    with pytest.raises(Refusal, match="603 sections in all; at most 600"):
        edits.add(full, "track", [(100, 100)])
