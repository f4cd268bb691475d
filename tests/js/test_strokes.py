"""The page's own fitting of strokes, in Node, against the model's checks and its engine."""

import json
import math
import random
import subprocess
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dashboard.builder.board.kinds import kinds
from model.geometry.sections import MOST_SECTIONS, sections_in, station
from model.parts import DrawnTrack
from model.simulate import simulate
from tests.model.measurements import stored_energy
from tests.model.parts.test_tracks import VALLEY, assert_smooth, ball_on, place_on
from tests.model.scenes import G, scene


@pytest.fixture(scope="module")
def call():
    with subprocess.Popen(["node", Path(__file__).with_name("tracing.js")], stdin=-1, stdout=-1, text=True) as node:

        def call(*message):
            print(json.dumps(message), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        call("useKinds", kinds())
        yield call


def point(place):
    return {"x": place.real, "y": place.imag}


def through(*corners, count=200):
    return np.interp(np.linspace(0, len(corners) - 1, count), range(len(corners)), np.array(corners, complex))


def stroke(places, shake=0.0, seed=0):
    chance = random.Random(seed)
    return [point(it + complex(chance.uniform(-shake, shake), chance.uniform(-shake, shake))) for it in places]


def drawn(call, places, shake=0.0, seed=0, **options):
    """The server takes it as it is: on the board, and with no number rounded."""
    values = call("traced", stroke(places, shake, seed), options)["values"]
    track = scene(None, DrawnTrack(**values)).parts[0]
    assert track.sections == values["sections"]
    return track


def line_of(track):
    return np.array([place_on(track, share) for share in np.linspace(0, 1, 150)])


def straying(places, others):
    return np.abs(places[:, None] - others).min(1).max()


def heading_at_end(track):
    return track.pose().angle + station(track.sections, 1, 1, -1 if track.flipped else 1).heading


def tightest(track):
    return min(length / math.radians(abs(bend) or 1e-9) for length, bend in sections_in(track.sections))


SEEDS = st.integers(0, 10**6)
ALONG = np.linspace(0, 1, 400)


@settings(max_examples=30)
@given(SEEDS, st.floats(0, 4))
def test_a_shaky_roller_coaster_is_smooth_and_stays_by_the_line_that_was_meant(call, seed, shake):
    chance = random.Random(seed)
    waves = (chance.uniform(0, 200 / n**1.5) * np.sin(2.5 * n * ALONG + chance.uniform(0, 7)) for n in (2, 3, 4, 6))
    meant = 60 + 880 * ALONG + 1j * (290 + sum(waves))
    track = drawn(call, meant, shake, seed)
    assert_smooth(track)
    assert straying(line_of(track), meant) < 10 and straying(meant, line_of(track)) < 12
    assert track.section_count <= 14


@settings(max_examples=30)
@given(st.lists(st.builds(complex, st.integers(-200, 1200), st.integers(-200, 800)), min_size=1, max_size=9), SEEDS)
def test_any_scribble_is_a_track_that_a_ball_can_follow_or_has_a_reason(call, corners, seed):
    result = call("traced", stroke(through(*corners), 2, seed))
    if "fault" in result:
        assert result["fault"] in ("short", "long", "sharp", "wiggly")
        return
    track = drawn(call, through(*corners), 2, seed)
    assert_smooth(track)
    assert tightest(track) > 30 and track.section_count <= MOST_SECTIONS


@settings(max_examples=20)
@given(SEEDS, st.sampled_from([("none", 0, 0), ("solid", 2 / 5, 1)]), st.sampled_from([0, 0.35]))
def test_in_any_drawn_valley_a_ball_keeps_its_energy(call, seed, kind, bounce):
    chance, (rolling, k, friction) = random.Random(seed), kind
    width, depth, skew = chance.uniform(500, 900), chance.uniform(150, 300), chance.uniform(-0.15, 0.15)
    meant = 50 + width * (ALONG + skew * ALONG * (1 - ALONG)) + 1j * (100 + depth * 4 * ALONG * (1 - ALONG))
    track = drawn(call, meant, 3, seed)
    ball = ball_on(track, 0.12, rolling=rolling, friction=friction, bounce=bounce, rolling_friction=0)
    run = simulate(scene(ball, track), seconds=6, rate=30)
    drop = run.ball.y - ball.y
    assert drop.max() > 60 and np.ptp(run.ball.x) > width / 2
    assert run.ball.speed**2 == pytest.approx(2 * G * drop / (1 + k), abs=2e-4 * 2 * G * drop.max())


def test_a_nearly_straight_stroke_is_one_line_and_a_nearly_level_one_is_level(call):
    assert drawn(call, through(100 + 100j, 400 + 506j, 400 + 500j), 3).sections.endswith(" 0")
    shelf = drawn(call, through(700 + 300j, 100 + 310j), 3)
    assert (abs(shelf.angle), shelf.section_count) == (180, 1)


def test_a_corner_is_rounded_and_the_flat_after_it_is_level(call):
    track = drawn(call, through(60 + 60j, 300 + 450j, 900 + 454j), 2)
    assert tightest(track) > 34 and heading_at_end(track) == pytest.approx(0, abs=1e-9)
    assert sections_in(track.sections)[-1] == (pytest.approx(560, abs=50), 0)


@pytest.mark.parametrize(
    ("places", "fault"),
    [
        ([300 + 300j], "short"),
        (through(300 + 300j, 310 + 305j), "short"),
        (through(-50 + 20j, -90 + 500j), "short"),
        (through(100 + 300j, 800 + 300j, 200 + 305j), "sharp"),
        (through(*[complex(50 + 900 * (n % 2), 50 * n) for n in range(10)]), "long"),
    ],
)
def test_what_cannot_be_a_track_says_why(call, places, fault):
    assert call("traced", stroke(places)) == {"fault": fault}


def test_ten_thousand_points_of_a_spiral_are_a_few_arcs(call):
    turns = np.linspace(0, 1, 10_000)
    assert drawn(call, 500 + 290j + (60 + 210 * turns) * np.exp(19j * turns), 2).section_count < 20


def loop_the_loop(radius, drift):
    slope, turn = np.linspace(-1, 0, 200), np.linspace(0, math.tau, 200)
    way_in = 400 + 520j + 340 * slope - 470j * slope**2
    loop = 400 + 520j + radius * (drift * turn + 1j * np.exp(-1j * turn) - 1j)
    return np.concatenate([way_in, loop, loop[-1] + np.linspace(0, 300, 100)])


@pytest.mark.parametrize(("radius", "drift"), [(30, 0), (40, 0.1), (50, 0.2), (70, 0.25), (80, 0.1), (80, 0)])
def test_a_ball_goes_round_a_loop_that_is_drawn_by_hand_even_a_tight_one(call, radius, drift):
    track = drawn(call, loop_the_loop(radius, drift), 2)
    run = simulate(scene(ball_on(track, 0.02, friction=0), track), seconds=3, rate=240)
    riding = slice(np.argmax(run.ball.x > 650))
    assert run.ball.vx[riding].min() < -300 and np.ptp(stored_energy(run)[riding]) < 1e-3 * G * 400


@settings(max_examples=20)
@given(st.floats(-40, 70), st.floats(-60, 60), st.floats(-15, 15))
def test_a_stroke_from_one_end_to_another_joins_both_in_line(call, leaving, arriving, miss):
    start, end = 200.25 + 200.5j, 800.75 + 350j
    ends = [point(start) | {"outward": leaving}, point(end) | {"outward": arriving + 180}]
    track = drawn(call, through(start + miss * 1j, 500 + 330j, end + miss), 2, ends=ends)
    assert (place_on(track, 0), track.angle) == (start, pytest.approx(leaving, abs=1e-6))
    assert abs(place_on(track, 1) - end) < 0.4 and heading_at_end(track) == pytest.approx(arriving, abs=0.1)


@settings(max_examples=40)
@given(st.integers(0, 8), st.complex_numbers(max_magnitude=50), st.booleans(), st.sampled_from([0.6, 1]))
def test_a_point_that_is_pulled_takes_only_its_own_stretch_along(call, number, pull, flipped, scale):
    track, share = VALLEY.replace(flipped=flipped, x=940 if flipped else 60, scale=scale), number / 8
    wanted = place_on(track, share) + pull
    result = call("pulled", track.values() | {"type": "track"}, share, point(wanted))
    changed = scene(None, track.replace(**result["values"])).parts[0]
    assert straying(np.array([wanted]), line_of(changed)) < 12
    for end in (0, 1):
        if end == share:
            assert abs(place_on(changed, end) - wanted) < 0.5
        else:
            assert abs(place_on(changed, end) - place_on(track, end)) < 1


@settings(max_examples=10)
@given(st.lists(st.tuples(st.integers(0, 4), st.complex_numbers(max_magnitude=600)), min_size=1, max_size=5))
def test_however_it_is_pulled_about_the_server_takes_its_shape(call, pulls):
    track = VALLEY
    for number, pull in pulls:
        wanted = point(place_on(track, number / 4) + pull)
        if result := call("pulled", track.values() | {"type": "track"}, number / 4, wanted):
            track = scene(None, track.replace(**result["values"])).parts[0]
            assert track.sections == result["values"]["sections"] and tightest(track) > 30
