"""What holds for every build."""

import math
import os
import shutil
import subprocess
import sys
from itertools import chain
from pathlib import Path

import numpy as np
import pytest

import model.simulate
import model.what_if.sweep
from model.designs import buildfile
from model.errors import Refusal
from model.parts import Ball, Goal, Pendulum, Pulley, Wheel
from model.simulate import is_compiled, simulate, warm_up
from tests.model.measurements import energy_that_changed_hands, stored_energy, widest_opening
from tests.model.overlaps import deepest_overlap
from tests.model.random_scenes import LOOSE_KINDS, mirrored, random_joined_scene, random_scene, shuffled
from tests.model.scenes import STEP, G, pile, scene


def recorded(run, ids=None):
    """All that a run holds, under other ids if they are given."""
    name = (ids or {}).get
    series = run.tracks, run.angles, run.angular_speeds, run.travel, run.travel_speeds, run.tensions, run.extensions
    columns = [{name(part, part): np.array(column).tobytes() for part, column in it.items()} for it in series]
    logs = [[tuple(name(cell, cell) for cell in line) for line in log] for log in (run.events, run.episodes, run.chain)]
    return run.outcome, run.t.tobytes(), columns, logs


def any_scene(seed, **choices):
    """Every other one has joints."""
    return random_joined_scene(seed) if seed % 2 else random_scene(seed, **choices)


def test_ramps_bobs_and_stopped_wheels_never_give_energy():
    for seed in range(300):
        design = random_scene(seed, ("ramp", "ramp", "pendulum", "wheel"), passive=True)
        energy = stored_energy(simulate(design, seconds=10, rate=240))
        assert np.diff(energy).max() <= 1e-8 * energy[0] + 1e-6, seed
        assert energy.max() <= energy[0] * (1 + 1e-9) + 1e-6, seed


@pytest.mark.parametrize("first_seed", range(0, 300, 100))
def test_without_a_motor_no_kind_of_part_gives_energy(first_seed):
    for seed in range(first_seed, first_seed + 100):
        design = random_scene(seed, tuple(kind for kind in LOOSE_KINDS if kind != "gate"), passive=True)
        energy = stored_energy(simulate(design, seconds=6, rate=240, energy=True))
        assert (energy - np.minimum.accumulate(energy)).max() <= 1e-4 * energy[0] + 1e-6, seed


def test_without_a_motor_no_joint_gives_energy():
    for seed in range(150):
        design = random_joined_scene(seed, passive=True, gates=False)
        energy = stored_energy(simulate(design, seconds=4, energy=True))
        assert energy.max() <= energy[0] * (1 + 1e-4) + 1e-6, seed
        # A jerk's ripple can hold some for a few substeps.
        assert (energy - np.minimum.accumulate(energy)).max() <= 1e-3 * energy[0] + 1e-6, seed


def test_with_bounce_1_and_no_friction_nothing_is_lost():
    for seed in range(60):
        design = random_scene(seed, ("ramp", "curve", "ball", "wheel"), passive=True)
        # A far lighter ball, caught against a wall, would need more bounces at one instant than an impact has.
        lossless = {"bounce": 1, "friction": 0, "static_friction": None, "rolling": "none"}
        smooth = [ball.replace(mass=max(ball.mass, 0.1), **lossless) for ball in design.parts_of(Ball)]
        smooth += (track.replace(bounce=None) for track in design.things if track.track_ends())
        design = design.with_things(*smooth, *(wheel.replace(grip=0) for wheel in design.parts_of(Wheel)))
        energy = stored_energy(simulate(design, seconds=10))
        assert energy == pytest.approx(energy[0], rel=1e-6, abs=1e-6), seed


@pytest.mark.parametrize("first_seed", range(0, 400, 100))
def test_any_build_stays_finite_solid_and_accounted_for(first_seed):
    for seed in range(first_seed, first_seed + 100):
        run = simulate(any_scene(seed, most=20, own_ball=seed % 5 > 0), seconds=6, energy=True)
        columns = *run.angles.values(), *run.travel.values(), *run.energy.values(), *chain(*run.tracks.values())
        assert np.isfinite(columns).all(), seed
        assert run.outcome != "limit", seed
        assert deepest_overlap(run)[0] < 0.5, seed
        assert widest_opening(run) < 0.5, seed
        assert np.abs(run.energy["remainder"]).max() <= 0.001 * energy_that_changed_hands(run) + 1e-6, seed


def test_the_accounts_stores_are_the_textbooks():
    for seed in range(60):
        run = simulate(random_joined_scene(seed, gates=False), seconds=3, energy=True)
        stored = sum(column for name, column in run.energy.items() if name.endswith(("kinetic", "potential")))
        expected = stored_energy(run)
        # A cord with under 0.02 px of slack is recorded as taut.
        unseen = sum(0.02 * run.design.gravity * pulley.left_mass for pulley in run.design.parts_of(Pulley))
        allowed = 1e-9 * expected.max() + 1e-6 + unseen
        assert stored - stored[0] == pytest.approx(expected - expected[0], abs=allowed), seed


def test_the_order_of_parts_and_their_ids_change_nothing():
    for seed in range(300):
        design = any_scene(seed, most=20).replace(seconds=4)
        other, ids = shuffled(design, seed)
        assert recorded(simulate(other)) == recorded(simulate(design), ids), seed


def test_a_mirrored_build_gives_the_mirrored_run():
    # Chaos magnifies rounding, so each is held to what a nudge of a billionth of a pixel does to the build itself.
    def places(run, side=1):
        turns = [side * (angle - angle[0]) for angle in run.angles.values()]
        tracks = [(side * (track.x - 500), track.y) for track in run.tracks.values()]
        travels = [abs(it - run.extensions.get(name, 0) / 2) for name, it in run.travel.items()]
        return np.array([*turns, *chain(*tracks), *travels, *run.extensions.values()])

    def difference(one, other):
        shared = min(one.shape[1], other.shape[1]) - 1
        return np.abs(one[:, :shared] - other[:, :shared]).max(initial=0)

    for seed in range(300):
        design = any_scene(seed).replace(seconds=1.5)
        own = places(simulate(design))
        nudged = design.with_things(*(part.replace(x=part.x + (500 - part.x) * 1e-11) for part in design.things))
        allowed = 0.01 + 100 * difference(own, places(simulate(nudged)))
        assert difference(own, places(simulate(mirrored(design)), -1)) < allowed, seed


def test_a_pile_comes_to_rest_with_nothing_sunk_in():
    run = simulate(pile(), seconds=20, rate=10, energy=True)
    assert run.outcome == "settled"
    assert deepest_overlap(run)[0] < 0.5
    assert np.abs(run.energy["remainder"]).max() <= 0.001 * energy_that_changed_hands(run)


def test_a_run_that_has_settled_would_not_have_changed():
    # A turning wheel that nothing meets keeps the same run going.
    checked = 0
    for seed in range(120):
        design = (random_joined_scene if seed % 2 else random_scene)(seed, passive=True).replace(through_goal=True)
        if (run := simulate(design)).outcome != "settled":
            continue
        longer = simulate(design.with_things(Wheel(id="clock", x=20, y=20, radius=20)), seconds=run.duration + 10)
        then = min(len(run.t), len(longer.t)) - 1
        same = all(np.allclose(longer.pose(part, then), run.pose(part, -1), atol=0.01) for part in design.things)
        if same:
            checked += 1
            for part in design.things:
                assert np.allclose(longer.pose(part, -1), run.pose(part, -1), atol=0.1), seed
    assert checked > 10


@pytest.mark.parametrize("seed", range(12))
def test_a_run_is_the_same_bit_for_bit_however_it_is_made(seed):
    design = any_scene(seed, most=25)
    run = simulate(design, seconds=5)
    for same in (
        simulate(design, seconds=5),
        simulate(design, seconds=5, batch=1),
        simulate(design, seconds=5, batch=97, energy=True, forces=True),
        simulate(design, seconds=5, rate=240).thinned(60),
        simulate(buildfile.loads(buildfile.dumps(design)), seconds=5),
    ):
        assert recorded(same) == recorded(run)


@pytest.mark.parametrize(
    ("seconds", "rate", "steps"), [(1.1, 2, [0, 120, 240, 264]), (1, 1, [0, 240]), (1e-9, 60, [0, 1])]
)
def test_the_first_and_last_steps_are_always_samples(seconds, rate, steps):
    run = simulate(scene(Ball(bounce=1)), seconds=seconds, rate=rate)
    assert run.t == pytest.approx(np.array(steps) * STEP)


@pytest.mark.parametrize(
    "wrong",
    [{"seconds": value} for value in (0, -1, 120.01, math.nan, math.inf, True, "3")]
    + [{"rate": value} for value in (0, -60, 7, 480, 0.5, math.nan, True)],
    ids=str,
)
def test_a_wrong_time_limit_or_rate_is_refused(wrong):
    with pytest.raises(Refusal) as refused:
        simulate(scene(Ball()), **wrong)
    assert [refused.value.field] == list(wrong)


def test_the_account_books_each_loss_under_its_cause():
    landing = simulate(scene(Ball(x=500, y=366, bounce=0.5)), seconds=1, energy=True).energy
    assert landing["impact_loss"][-1] == pytest.approx(G * 200 * (1 - 0.5**2))
    sliding = simulate(scene(Ball(x=100, y=566, speed=200, friction=0.2)), energy=True).energy
    assert (sliding["friction_loss"][-1], sliding["impact_loss"][-1]) == pytest.approx((200**2 / 2, 0), abs=1e-3)
    swing = simulate(scene(Ball(x=20, y=566), Pendulum(x=500, angle=60, mass=3, damping=1)), energy=True).energy
    assert swing["damping_loss"][-1] == pytest.approx(3 * G * 200 * (1 - 0.5))


def test_motor_work_is_the_impulse_times_the_rim_speed():
    # Grip 0.8 gives the ball 220 px/s from a rim at 275. What the ball does not gain is lost in the slip.
    run = simulate(scene(Ball(x=500, y=200, bounce=1), Wheel(x=500, y=300)), seconds=0.5, energy=True)
    assert run.energy["motor_work"][-1] == pytest.approx(220 * 275)
    assert run.energy["friction_loss"][-1] == pytest.approx(220 * 275 - 220**2 / 2)


def test_a_designs_own_ending_counts_unless_another_is_given():
    design = scene(Ball(x=100, y=300, speed=130), Goal(x=300, y=300), gravity=0).replace(seconds=2, through_goal=True)
    assert (simulate(design).outcome, simulate(design).duration) == ("timeout", 2)
    assert simulate(design, through_goal=False).outcome == "goal"
    assert simulate(design, seconds=1).design.seconds == 1


def ask_a_copy(folder, expression):
    """Evaluate something in a fresh Python that has only the copy of `model` in this folder."""
    environment = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "NUMBA_CACHE_DIR")}
    environment |= {"HOME": str(folder / "home"), "XDG_CACHE_HOME": str(folder / "home")}
    script = f"from model.simulate import entry, is_compiled; print({expression})"
    return subprocess.check_output([sys.executable, "-c", script], cwd=folder, env=environment, text=True).strip()


@pytest.fixture
def copy(tmp_path):
    warm_up()
    shutil.copytree(Path(model.simulate.__file__).parent, tmp_path / "model")
    return tmp_path


def test_a_change_to_any_source_of_the_stepper_leaves_the_cache_behind(copy):
    name = "entry.advance.py_func.__qualname__"
    assert is_compiled()
    assert ask_a_copy(copy, name) == model.simulate.entry.advance.py_func.__qualname__
    settings = copy / "model" / "engine" / "settings.py"
    settings.write_bytes(settings.read_bytes().replace(b"FALLEN: Final = 0.8", b"FALLEN: Final = 0.7"))
    assert ask_a_copy(copy, name) != model.simulate.entry.advance.py_func.__qualname__
    assert ask_a_copy(copy, "is_compiled()") == "False"


def test_the_cache_goes_elsewhere_when_the_install_folder_cannot_take_it(copy):
    # A file in the cache folder's place stops even an administrator, whom permissions would not.
    blocked = copy / "model" / "engine" / "__pycache__"
    shutil.rmtree(blocked, ignore_errors=True)
    blocked.touch()
    folder = Path(ask_a_copy(copy, "entry.advance.stats.cache_path"))
    assert folder.is_dir()
    assert not folder.is_relative_to(copy / "model")
