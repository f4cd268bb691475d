import math
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import presets
from learning.guidance import guide, nearness
from learning.guidance.findings import broken_link
from learning.guidance.words import SENTENCES, Teller, told_apart
from learning.words import wording
from model.language import amounts
from model.parts import Ball, Block, Domino, Gate, Goal, Lever, Pendulum, Ramp, Wheel
from model.runs.outlines import gap_between, outline_during
from model.runs.run import Episode, Event
from model.simulate import simulate
from tests.learning.scenes import glide, row
from tests.model.random_scenes import random_joined_scene, random_row, random_scene
from tests.model.scenes import scene

PUSHER = Ball(x=150, y=520, speed=400, mass=2)


def said(run, time=None):
    return " ".join(sentence.text for sentence in guide(run).up_to(run.duration if time is None else time))


@pytest.mark.parametrize("name", presets.NAMES)
def test_nothing_is_told_before_it_happens(name):
    run = simulate(presets.load(name))
    for sentence in guide(run).sentences:
        assert 0 <= sentence.t <= run.duration
        assert all(float(time) <= sentence.t + 0.0051 for time in re.findall(r"at ([\d.]+) s\b", sentence.text))
    assert ("reached" in said(run)) == (run.goal_time is not None)
    assert "reached" not in said(run, (run.goal_time or run.duration) - 0.01)
    assert all(mark.t == run.duration for mark in guide(run).marks)


def test_a_gap_out_of_reach_is_measured_from_face_to_face():
    run = simulate(row(200, 245, 290, 400, 445))
    assert "3 of 5 tiles fell. Domino 4 and Domino 5 did not fall." in said(run) and "stopped at Domino 3." in said(run)
    assert f"The gap to Domino 4 is {400 - 290 - 12} px, and Domino 3 reaches only 70 px." in said(run)
    assert {mark.text: mark.points[-1][0] for mark in guide(run).marks} == {
        "Last to fall": pytest.approx(290 + 6 + 70 / 2),
        "Still standing": 400,
        "Gap 98 px, reach 70 px": 394,
    }


def test_a_chain_that_falls_to_the_left_breaks_on_the_left():
    link = broken_link(simulate(row(500, 455, 300, 545, lean=-20)))
    assert (link.last.id, link.standing.id, link.gap) == ("domino-2", "domino-3", 455 - 300 - 12)


def test_a_tile_behind_the_chain_is_not_called_a_gap():
    text = said(simulate(row(200, 245, 150)))
    assert "Domino 3 did not fall." in text and "No standing tile was in the way of Domino 2" in text


def test_a_tile_within_reach_is_not_blamed_on_the_gap():
    design = row(200).with_things(Domino(id="domino-2", x=286, y=580, width=40, height=60))
    assert "Domino 2 was within reach (gap 60 px, reach 70 px)" in said(simulate(design))


def test_a_chain_cut_short_by_the_time_limit_is_not_called_broken():
    run = simulate(row(*range(200, 800, 45)), seconds=1.5)
    assert 0 < run.fallen < 14
    assert "still moving" in said(run) and guide(run).marks == []


def test_a_whole_row_is_a_success():
    assert "All 3 tiles are down" in said(simulate(row(200, 245, 290)))


def test_loose_tiles_have_a_gap_and_a_reach_too():
    tiles = [Block(x=x, y=548, width=10, height=64, mass=0.2) for x in (240, 275, 380)]
    text = said(simulate(scene(None, Domino(x=200, y=580, lean=25), *tiles)))
    assert f"The gap to Block 3 is {380 - 275 - 10} px, and Block 2 reaches only 64 px." in text


@pytest.mark.parametrize(
    ("x", "text"),
    [(327.3, "is 70.3 px, and Domino 2 reaches only 70 px"), (327.004, "is 70.004 px, and"), (327, "the very end")],
)
def test_a_gap_has_the_digits_that_make_its_sentence_true(x, text):
    assert text in said(simulate(row(200, 245, x)))


@given(st.floats(1, 500), st.floats(0.002, 2))
@example(70.48, 0.04)
def test_two_lengths_that_differ_are_shown_in_their_true_order(reach, more):
    gap_text, reach_text = told_apart(reach + more, reach)
    assert float(gap_text.split()[0]) > float(reach_text.split()[0])


def test_a_first_tile_that_the_ball_flies_over_is_named():
    run = simulate(presets.load("pass-it-along").with_values({"domino-1.x": 100}))
    assert "13 of 14 tiles fell. Domino 1 did not fall." in said(run)


@pytest.mark.parametrize("x", range(190, 290, 10))
def test_what_is_left_standing_is_named_wherever_the_first_tile_is(x):
    run = simulate(presets.load("pass-it-along").with_values({"domino-1.x": x}))
    standing = [tile.label for tile in run.design.tiles if abs(run.angles[tile.id][-1]) < 5]
    assert run.fallen == 14 - len(standing)
    assert f"{wording.listed(standing)} did not fall" in said(run) if standing else "All 14" in said(run)


def test_a_later_touch_is_not_told_as_the_first():
    run = simulate(presets.load("marble-delivery"))
    touches = [sentence.text for sentence in guide(run).sentences if "touched" in sentence.text]
    assert [text.partition(" at ")[0] for text in touches[:3]] == [f"The ball touched Ramp {n}" for n in (1, 2, 3)]


def test_a_close_row_that_all_goes_over_is_all_down():
    assert "All 14 tiles are down" in said(simulate(row(*range(200, 424, 16), lean=0).with_things(PUSHER)))


# The ball runs along y = 300 at 100 px/s. The goal's lower left corner is (460, 240).
def test_the_nearest_approach_to_a_goal():
    run = simulate(glide(Goal(id="goal-1", x=500, y=200)), seconds=6)
    assert "Time ran out with the ball outside the goal. Its middle came nearest at 3.60 s, 60 px away." in said(run)
    assert np.array(guide(run).marks[0].points) == pytest.approx(np.array([(460, 300), (460, 240)]), abs=0.1)


# The ball's centre turns back at y = 300 − 4 − 14, over a level ramp, and the goal's top is at y = 460.
@pytest.mark.parametrize("speed", range(300, 1501, 170))
def test_a_miss_at_a_bounce_between_two_samples_is_measured_at_the_bounce(speed):
    ball = Ball(x=500, y=101, speed=speed, direction=90, bounce=0.8)
    run = simulate(scene(ball, Ramp(x=500, y=300, angle=0), Goal(x=500, y=500)), seconds=1)
    assert math.dist(*guide(run).marks[0].points) == pytest.approx(460 - 282, abs=0.1)
    assert "178 px away" in said(run)


def test_the_goal_is_measured_from_what_it_wants():
    things = Block(id="block-1", x=100, y=400, speed=100), Goal(id="goal-1", x=500, y=200, wants="block-1")
    assert "with Block 1 outside the goal. Its middle came nearest at 3.60 s, 160 px away" in said(
        simulate(glide(*things), seconds=6)
    )
    assert "no ball to reach the goal" in said(simulate(scene(None, Goal())))


@pytest.mark.parametrize(
    ("part", "gap"),
    [
        (Pendulum(x=400, y=50, length=150, angle=0), 100 - 20 - 14),
        (Ball(x=400, y=250), 50 - 28),
        (Block(x=400, y=200, width=40, angle=45), 100 - 20 * math.sqrt(2) - 14),
        (Lever(x=400, y=150, length=200, angle=90, limit=180), 50 - 4 - 14),
    ],
)
def test_a_part_that_nothing_set_off_is_measured_between_the_surfaces(part, gap):
    run = simulate(glide(part.replace(id=f"{part.kind}-1")), seconds=6)
    name = run.design.parts[0].label
    assert f"Nothing set off {name}." in said(run)
    assert f"all came nearest to going on: {gap:.0f} px from {name}, at 3.00 s." in said(run)
    assert math.dist(*guide(run).marks[0].points) == pytest.approx(gap)


def test_a_paddle_is_measured_at_its_tips():
    design = scene(None, Wheel(x=500, y=400, radius=100, speed=1, mode="paddle"), Block(x=500, y=560))
    assert f"Wheel 1 came nearest to going on: 40 px from Block 1, at {math.pi / 6:.2f} s" in said(simulate(design))


def test_a_fast_miss_is_measured_between_the_samples():
    run = simulate(glide(Ball(id="ball-1", x=412, y=267), speed=1500), seconds=0.4)
    assert "5 px from Ball 1, at 0.21 s" in said(run)


def test_a_repeated_near_miss_is_timed_at_its_first_pass():
    for angle in range(-60, -20, 4):  # The bob passes over the ball a quarter of a swing after its release.
        design = scene(Ball(x=500, y=566), Pendulum(x=500, y=222, length=300, angle=angle, damping=0))
        assert re.search(r"10 px from the ball, at 1\.[23]\d s", said(simulate(design))), angle


# At 2.96 s the ball is at x = 396, and the bob at 400 + 300 sin(1°) cos(2.96 √(g / L)) = 396.
def test_a_ball_and_a_bob_that_both_move_and_never_meet():
    design = scene(Ball(x=100, y=566, speed=100, friction=0), Pendulum(x=400, y=100, length=300, angle=1))
    assert re.search(
        "never met Pendulum 1. They came nearest at 2.96 s, 132 px apart", said(simulate(design, seconds=6))
    )


def test_the_link_at_which_a_chain_stopped_is_named_with_the_gate_that_was_missed():
    waiting = Ball(x=900, y=500, waits_for="gate-1")
    things = Ball(x=228, y=300, bounce=1), Gate(x=500, y=240), waiting
    run = simulate(scene(Ball(x=100, y=300, speed=100, bounce=1), *things, gravity=0), seconds=6)
    assert "Step 1: Ball set off Ball 1 at 1.00 s." in said(run, 1.01) and "Step" not in said(run, 0.99)
    assert said(run).endswith(
        "Ball 2 is still waiting, because nothing crossed Gate 1. "
        "The chain stopped at step 1, where Ball set off Ball 1. "
        "The middle of Ball 1 came nearest to going on: 20 px from Gate 1, at 3.72 s."
    )
    assert "still going" in said(simulate(run.design, seconds=1.2))


def test_a_touch_that_was_too_gentle_is_not_called_a_miss():
    run = simulate(scene(Ball(x=400, y=566, speed=56, friction=0, mass=0.1), Block(x=500, y=560, mass=10)))
    assert "The ball touched Block 1 at 1.00 s, but that did not set it off." in said(run)


def test_a_search_that_would_be_too_long_claims_no_nearest(monkeypatch):
    monkeypatch.setattr(nearness, "MOST_WORK", 10)
    text = said(simulate(glide(Ball(id="ball-1", x=400, y=250)), seconds=6))
    assert "Nothing set off Ball 1" in text and "nearest" not in text


def test_a_gate_tells_its_time_and_speed_for_each_thing_once():
    run = simulate(scene(Ball(x=480, y=50, bounce=1), Ball(x=520, y=237.5, bounce=1), Gate(x=500, y=300, angle=0)))
    assert [sentence.text for sentence in guide(run).up_to(30) if "Gate" in sentence.text] == [
        "Ball 1 crossed Gate 1 at 0.500 s, going at 250.0 px/s.",
        "Ball crossed Gate 1 at 1.000 s, going at 500.0 px/s.",
    ]


def test_jams_and_skids_are_told():
    pinch = scene(
        Ball(x=520, y=566),
        Wheel(x=500, y=510, radius=60, mode="paddle", speed=2),
        Ramp(x=470, y=570, length=20, angle=90),
    )
    assert re.search(r"Wheel 1 jammed at [\d.]+ s, rather than crush the ball", said(simulate(pinch, seconds=5)))
    slope = scene(Ball(x=300, y=160, rolling="hoop", friction=0.01), Ramp(x=500, y=300, length=600, angle=30))
    assert "too little friction to roll" in said(simulate(slope))


def test_a_run_that_was_cut_short_is_not_called_a_failure():
    run = replace(simulate(presets.load("missing-link")), outcome="limit", notes=("Too busy.",))
    assert said(run).endswith("Too busy.") and "stopped" not in said(run) and guide(run).marks == []


def test_a_run_of_the_first_model_says_nothing_of_links():
    run = replace(simulate(glide(Ball(id="ball-1", x=400, y=250)), seconds=6), model_version="1")
    assert not re.search("set off|[sS]tep|going on", said(run))


@pytest.mark.parametrize(
    ("leaving", "words"), [(260, "faster than it came"), (150, "slower than it came"), (202, "almost unchanged")]
)
def test_a_wheel_is_explained_from_its_measurements(leaving, words):
    run = simulate(glide(Wheel(id="wheel-1", x=500, y=100)), seconds=2)
    measured = replace(run, episodes=(Episode("wheel-1", 0.5, 1.0, 200, leaving, "ball"),))
    assert f"{words} (200.0 px/s → {leaving}.0 px/s). It was heading right." in said(measured, 1)
    assert words not in said(measured, 0.99)


def test_a_wheel_is_judged_by_the_whole_visit_and_not_by_its_last_bounce():
    run = simulate(presets.load("motor-powered-delivery").with_values({"wheel-1.speed": 1}))
    first, last = run.episodes[0], run.episodes[-1]
    assert last.entry_speed < last.exit_speed < first.entry_speed
    assert f"slower than it came ({first.entry_speed:.1f} px/s → {last.exit_speed:.1f} px/s)" in said(run)
    assert not any("faster" in sentence.text for sentence in guide(run).sentences)


def test_the_card_is_not_flooded():
    balls = [Ball(x=20 + 24 * (n % 40), y=20 + 24 * (n // 40), radius=8, bounce=0.9) for n in range(160)]
    gates = [Gate(x=x, y=y, length=400, angle=0) for x in (250, 750) for y in (300, 400, 500)]
    told = guide(simulate(scene(Ball(x=500, y=540, speed=900, direction=-60), *balls, *gates), seconds=3))
    assert len(told.sentences) < 300 and max(len(told.up_to(time)) for time in (1, 2, 3)) <= 10


def claims(run, monkeypatch):
    """Each sentence's key with what fills its slots."""
    made, say = [], Teller.say

    def noting(self, t, topic, *keys, **slots):
        made.extend((key, t, slots) for key in keys)
        return say(self, t, topic, *keys, **slots)

    monkeypatch.setattr(Teller, "say", noting)
    return guide(run), made


def moved(run, part):
    """The furthest that any corner of its solid pieces gets from where it started."""
    corners = [
        [corner for piece in part.placed(run.pose(part, sample)) if piece.solid for corner in piece.core()]
        for sample in range(0, len(run.t), 6)
    ]
    return np.abs(np.array(corners) - corners[0]).max(initial=0)


@pytest.mark.parametrize("seed", range(120))
def test_what_is_said_of_any_build_is_true_of_its_run(seed, monkeypatch):
    if seed >= 90:
        design = random_joined_scene(seed, most=6)
    else:
        design = random_row(seed) if seed % 6 == 0 else random_scene(seed, own_ball=seed % 2)
    run = simulate(design, seconds=8)
    told, made = claims(run, monkeypatch)
    teller = Teller(run)
    named = {teller.name(part): part for part in design.things}
    fallen = {event.target for event in run.events if event.kind == "fallen"}
    for sentence in told.sentences:
        assert 0 <= sentence.t <= run.duration and not re.search(r"None|nan\b|inf\b|[{}]|−0", sentence.text)
        assert all(float(time) <= sentence.t + 0.0051 for time in re.findall(r"at ([\d.]+) s\b", sentence.text))
    for key, _, slots in made:
        listed = [named[name] for name in re.split(", | and ", slots.get("things", "")) if name in named]
        if key == "not set off":
            assert all(moved(run, part) < 4 and part.id not in {link.target for link in run.chain} for part in listed)
        elif key in ("one waits", "some wait"):
            assert all(moved(run, part) == 0 for part in listed)
        elif key == "did not fall":
            assert listed and fallen.isdisjoint(part.id for part in listed)
        elif key == "out of reach":
            assert float(slots["gap"].split()[0]) > float(slots["reach"].split()[0])
        elif key in ("nearest", "never met"):
            fine = simulate(design, seconds=8, rate=240)
            shapes = (outline_during(fine, named[slots[role]], fine.t) for role in ("thing", "other"))
            widths = np.broadcast_to(gap_between(*shapes).width, fine.t.shape)
            least = widths[np.abs(fine.t - float(slots["time"].split()[0])) <= 0.01].min()
            assert least == pytest.approx(float(slots["distance"].split()[-2]), abs=3)
        elif key == "never taut":
            assert not simulate(design, seconds=8, rate=240).tensions[named[slots["thing"]].id].any()
        elif key in ("stalled", "stalled at once"):
            motor = named[slots["thing"]].joints()[-1]
            own, other = (run.angular_speeds.get(name, [0])[-1] for name in (motor.a, motor.b))
            assert abs(math.radians(own - other)) <= 0.01 * abs(motor.speed)
        elif key in ("rests outside", "time ran out"):
            assert run.goal_time is None
            assert (run.tracks[named[slots["thing"]].id].speed[-1] == 0) or key == "time ran out"


def test_every_sentence_is_whole():
    assert all(text.endswith(".") and (text[0].isupper() or text[0] == "{") for text in SENTENCES.values())


@pytest.mark.parametrize(
    ("kind", "by", "text"),
    [
        ("contact", "block-1", "Block 1 touched Gate 1"),
        ("gate", "ball", "Ball crossed Gate 1"),
        ("goal", "block-1", "Block 1 entered Gate 1"),
        ("jam", "ball", "Gate 1 jammed on Ball"),
        ("fallen", None, "Gate 1 fell"),
    ],
)
def test_the_log_names_who_did_it(kind, by, text):
    run = simulate(scene(Ball(), Block(x=500), Gate()), seconds=0.01)
    assert wording.happening(run, Event(0, kind, "gate-1", 0, 0, None, None, by)) == text


def test_without_gravity_nothing_is_invented():
    text = said(simulate(glide(Wheel(id="wheel-1", x=100, y=400), speed=0)))
    assert "Nothing set off the ball" in text and "never touched Wheel 1" in text
    assert not re.search("fell|faster|energy", text)
    assert said(simulate(glide(speed=0))) == "Nothing moved. There is no gravity to pull anything."


@pytest.mark.parametrize(("value", "text"), [(0.125, "0.13"), (-0.001, "0.00"), (-2.5, "−2.50"), (1.005, "1.00")])
def test_numbers_round_as_in_the_browser(value, text):
    assert amounts.fixed(value, 2) == text


@pytest.mark.parametrize(
    ("y", "start"), [(400, "Ball and Ball 1 start by themselves."), (560, "Ball starts by itself.")]
)
def test_what_falls_before_it_is_hit_starts_by_itself_unless_it_only_settles(y, start):
    run = simulate(scene(Ball(x=505, y=200), Ball(x=500, y=y)))
    assert run.chain[0].target == "ball-1" and said(run, 0) == start
