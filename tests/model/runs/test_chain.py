from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import presets
from model.parts import Ball, Block, Domino, Gate, Lever, Pendulum, Pulley, Ramp, Wheel
from model.runs.chain import count_steps, furthest, main_steps, steps_of
from model.runs.run import Link
from model.simulate import simulate
from tests.model.random_scenes import random_scene
from tests.model.scenes import G, row, scene


def cradle(gap=0.0, damping=0.0):
    bobs = [Pendulum(x=400 + (40 + gap) * n, y=100, length=250, angle=0, damping=damping) for n in range(5)]
    return scene(None, bobs[0].replace(angle=-30), *bobs[1:])


def test_a_touch_is_a_link_at_its_moment():
    run = simulate(scene(Ball(x=100, y=300, speed=100), Ball(x=328, y=300), gravity=0), seconds=3)
    assert run.chain == (Link(pytest.approx(2), "ball", "ball-1", None),)


def test_a_support_that_leaves_by_itself_sets_off_what_it_held():
    prop = Block(x=500, y=560, friction=0, speed=100)
    run = simulate(scene(Ball(x=500, y=526, friction=0), prop), seconds=1)
    assert run.chain == (Link(pytest.approx(0.3, abs=0.02), "block-1", "ball", None),)


@pytest.mark.parametrize("waiting", [Ball(x=700, y=100), Pendulum(x=700, y=100), Wheel(x=700, y=100)])
def test_a_gate_links_what_crosses_it_to_what_waits(waiting):
    run = simulate(scene(Ball(x=100, y=50), Gate(x=100, y=310, angle=0), waiting.replace(waits_for="gate-1")))
    assert run.chain == (Link(pytest.approx((2 * 260 / G) ** 0.5), "ball", f"{waiting.kind}-1", "gate-1"),)


def test_a_nudge_is_no_link():
    run = simulate(scene(Ball(x=400, y=566, speed=60, mass=0.1), Block(x=500, y=560, mass=10)))
    assert any(event.target == "block-1" for event in run.events) and run.chain == ()


@pytest.mark.parametrize(("speed", "direction", "is_link"), [(20, 0, True), (150, 0, False), (100, 180, True)])
def test_what_moves_already_is_set_off_if_it_is_turned_back_or_sped_up_markedly(speed, direction, is_link):
    target = Ball(x=200, y=300, speed=speed, direction=direction)
    run = simulate(scene(Ball(x=100, y=300, speed=200, mass=5), target, gravity=0), seconds=2)
    [touch] = [event.t for event in run.events if event.target.startswith("ball")]
    assert run.chain == (Link(pytest.approx(touch), "ball", "ball-1", None),) * is_link


def test_what_a_ball_only_bounces_off_does_not_set_it_off():
    run = simulate(scene(Ball(x=500, y=300, bounce=0.9), Block(x=500, y=560, friction=0, speed=5, mass=10, bounce=1)))
    assert run.ball.vy.min() < -100 and all(link.target != "ball" for link in run.chain)


def longest_path(design):
    return [step.parts[0] for step in furthest(steps_of(simulate(design))).path()]


@pytest.mark.parametrize("lift", [0, 1, 7])
def test_a_seesaw_with_its_load_on_it_is_told_forwards(lift):
    design = scene(Ball(x=120, y=80, mass=8), Lever(x=240, y=480), Ball(x=340, y=462 - lift, mass=0.1))
    assert longest_path(design) == ["ball", "lever-1", "ball-1"]
    if not lift:
        assert simulate(design.replace(ball=None), seconds=2).chain == ()


def test_a_ball_that_falls_into_a_loaded_bucket_lift_sets_it_off():
    pulley = Pulley(x=500, y=60, radius=60, left=300, right=300)
    floor = max(piece.box().top for piece in pulley.placed() if piece.solid)
    design = scene(Ball(x=440, y=100, mass=5, bounce=0), pulley, Block(x=560, y=floor - 10, width=20, height=20))
    assert longest_path(design) == ["ball", "pulley-1", "block-1"]


@pytest.mark.parametrize(("mass", "bounce"), [(5, 0.35), (3, 0.7)])
@pytest.mark.parametrize("is_ball", [True, False])
def test_a_bouncing_blow_on_a_bucket_lift_that_is_running_the_other_way_is_told_forwards(mass, bounce, is_ball):
    pulley = Pulley(x=500, y=60, radius=60, left=300, right=300)
    floor = max(piece.box().top for piece in pulley.placed() if piece.solid)
    load = Ball(x=560, y=floor - 14) if is_ball else Block(x=560, y=floor - 10, width=20, height=20)
    design = scene(Ball(x=440, y=100, mass=mass, bounce=bounce), pulley, load)
    assert longest_path(design) == ["ball", "pulley-1", f"{load.kind}-1"]


def test_a_bouncing_blow_on_a_seesaw_that_is_tipping_the_other_way_is_told_forwards():
    design = scene(Ball(x=380, y=400, mass=8), Lever(x=500, y=520), Ball(x=600, y=502, mass=0.3))
    assert longest_path(design) == ["ball", "lever-1", "ball-1"]


@pytest.mark.parametrize(("speed", "by", "target"), [(300, "ball", "ball-1"), (100, "ball-1", "ball")])
def test_of_two_that_meet_head_on_the_faster_sets_off_the_slower(speed, by, target):
    balls = Ball(x=300, y=300, speed=speed, bounce=1), Ball(x=500, y=300, speed=200, direction=180, bounce=1)
    assert [link[1:3] for link in simulate(scene(*balls, gravity=0), seconds=1).chain] == [(by, target)]


def most_apart(run, other, part):
    """In px or degrees."""
    poses = [[it.pose(part, min(sample, len(it.t) - 1)) for sample in range(len(run.t))] for it in (run, other)]
    return np.abs(np.subtract(*([(*pose[:4], pose.slack) for pose in each] for each in poses))).max()


@pytest.mark.parametrize("seed", range(40))
def test_without_a_links_cause_its_target_does_something_else(seed):
    design = random_scene(seed, most=6, own_ball=False, gravities=(100, 1000)).replace(seconds=3, through_goal=True)
    run = simulate(design)
    for by, target in {(link.by, link.target) for link in run.chain if not link.through}:
        other = simulate(design.replace(parts=[part for part in design.parts if part.id != by]))
        assert most_apart(run, other, design.find(target)) > 0.5


@pytest.mark.parametrize("seconds", [2, 10, 120])
@pytest.mark.parametrize(("gap", "damping"), [(0, 0), (0.5, 0), (0, 0.05), (0.5, 0.3)])
def test_a_cradle_is_four_steps_however_long_it_swings(seconds, gap, damping):
    steps = steps_of(simulate(cradle(gap, damping), seconds=seconds))
    assert [step.parts for step in steps] == [[f"pendulum-{n}"] for n in range(1, 6)]
    assert count_steps(steps) == 4


def test_a_row_is_one_step():
    ball, tiles = steps_of(simulate(presets.load("pass-it-along")))
    assert (ball.parts, tiles.depth, tiles.parts) == (["ball"], 1, [f"domino-{n}" for n in range(1, 15)])


def test_a_row_of_loose_tiles_that_starts_by_itself_is_no_step_until_it_sets_off_something_else():
    tiles = [Block(x=240 + 30 * n, y=548, width=10, height=64, mass=0.2) for n in range(5)]
    design = scene(None, Domino(x=200, y=580, lean=25), *tiles)
    assert count_steps(steps_of(simulate(design))) == 0
    assert count_steps(steps_of(simulate(design.with_things(Ball(x=420, y=566, mass=0.1))))) == 1


def test_a_tile_on_a_shelf_is_of_another_row():
    run = simulate(scene(None, *row(2, 40, y=400), *row(2, 40), Ramp()), seconds=0.1)
    chain = [Link(n, f"domino-{n}", f"domino-{n + 1}", None) for n in (1, 2, 3)]
    steps = steps_of(replace(run, chain=tuple(chain)))
    assert [step.parts for step in steps] == [["domino-1", "domino-2"], ["domino-3", "domino-4"]]


def test_a_ball_that_strikes_two_tiles_of_a_row_sets_off_one_row():
    run = simulate(scene(Ball(), *row(2, 40), Domino(x=800, y=580)), seconds=0.1)
    steps = steps_of(replace(run, chain=tuple(Link(n, "ball", f"domino-{n}", None) for n in (1, 2, 3))))
    assert [step.parts for step in steps] == [["ball"], ["domino-1", "domino-2"], ["domino-3"]]


@pytest.mark.parametrize("seed", range(60))
def test_the_chain_of_any_build_is_made_of_its_links_and_they_are_true(seed):
    run = simulate(random_scene(seed, own_ball=seed % 2), seconds=6)
    steps, times = steps_of(run), [link.t for link in run.chain]
    assert times == sorted(times)
    for link in run.chain:
        assert link.by != link.target and 0 <= link.t <= run.duration
        if link.through:
            assert run.design.find(link.target).waits_for == link.through
            crossings = [event for event in run.events if event.kind == "gate" and event.target == link.through]
            assert link.t == pytest.approx(crossings[0].t, abs=1 / 240)
    for step in steps:
        path = step.path()
        parts = [part for on_it in path for part in on_it.parts if on_it is not step or part == step.parts[0]]
        assert len(path) == step.depth + 1 and parts.count(step.parts[0]) == 1
        assert all(b.link in run.chain and b.link.by in a.parts and a.t <= b.t for a, b in pairwise(path))
    assert {link.target for link in run.chain} <= {part for step in steps for part in step.parts}
    assert count_steps(main_steps(steps, most_aside=0)) == count_steps(steps)


def test_thousands_of_links_give_few_main_steps():
    run = simulate(scene(None, *(Ball(x=30 * (1 + n % 30), y=30 * (1 + n // 30)) for n in range(150))), seconds=0.01)
    pairs = np.random.default_rng(0).integers(1, 151, (16_000, 2))
    chain = tuple(Link(t, f"ball-{a}", f"ball-{b}", None) for t, (a, b) in enumerate(pairs) if a != b)
    steps = steps_of(replace(run, chain=chain))
    kept = main_steps(steps)
    assert count_steps(steps) < 150 and len(kept) <= count_steps(steps) + 25
    assert all(step.parent is None or step.parent in kept for step in kept)
