"""What holds for every build."""

import math
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import model.simulate
import model.sweep
from model import buildfile
from model.errors import Refusal
from model.parts import Ball, Pendulum, Wheel
from model.simulate import is_compiled, simulate, warm_up
from tests.model.scenes import (
    STEP,
    G,
    ball_and_pendulum_energy,
    deepest_ball_overlap,
    deepest_tile_overlap,
    energy_that_changed_hands,
    random_scene,
    scene,
)

SOLID = ("ramp", "domino", "wheel", "pendulum")


def recorded(run):
    columns = run.t, run.x, run.y, run.vx, run.vy, *run.angles.values(), *run.angular_speeds.values()
    return run.outcome, run.events, run.episodes, [column.tobytes() for column in columns]


def test_passive_things_never_give_energy():
    for seed in range(300):
        design = random_scene(seed, ("ramp", "ramp", "pendulum", "wheel"), passive=True)
        energy = ball_and_pendulum_energy(simulate(design, seconds=10, rate=240))
        assert np.diff(energy).max() <= 1e-8 * energy[0] + 1e-6, seed
        assert energy.max() <= energy[0] * (1 + 1e-9) + 1e-6, seed


def test_with_bounce_1_and_no_friction_nothing_is_lost():
    for seed in range(60):
        design = random_scene(seed, ("ramp", "ramp", "pendulum", "wheel"), passive=True, bounce=1, friction=0)
        design = design.with_things(*(bob.replace(damping=0) for bob in design.parts_of(Pendulum)))
        energy = ball_and_pendulum_energy(simulate(design, seconds=10))
        assert energy == pytest.approx(energy[0], rel=1e-6, abs=1e-6), seed


@pytest.mark.parametrize("first_seed", range(0, 200, 50))
def test_any_build_stays_finite_solid_and_accounted_for(first_seed):
    for seed in range(first_seed, first_seed + 50):
        run = simulate(random_scene(seed, SOLID, most=20), seconds=10, energy=True)
        assert np.isfinite([run.speed, *run.angles.values(), *run.angular_speeds.values()]).all(), seed
        assert deepest_ball_overlap(run) < 0.5, seed
        assert deepest_tile_overlap(run) < 0.5, seed
        assert np.abs(run.energy["remainder"]).max() <= 0.01 * energy_that_changed_hands(run) + 1e-6, seed


def test_a_run_that_has_settled_would_not_have_changed():
    # A turning wheel that the ball never meets keeps the same run going.
    checked = 0
    for seed in range(80):
        design = random_scene(seed, SOLID, passive=True)
        run = simulate(design)
        longer = simulate(design.with_things(Wheel(id="clock", x=20, y=20, radius=20)), seconds=run.duration + 10)
        if run.outcome == "settled" and not longer.episodes:
            checked += 1
            assert math.dist((longer.x[-1], longer.y[-1]), (run.x[-1], run.y[-1])) < 0.1, seed
            assert all(abs(longer.angles[part][-1] - angles[-1]) < 0.1 for part, angles in run.angles.items()), seed
    assert checked > 10


@pytest.mark.parametrize("seed", range(12))
def test_a_run_is_the_same_bit_for_bit_however_it_is_made(seed):
    design = random_scene(seed, most=25)
    run = simulate(design, seconds=5)
    for same in (
        simulate(design, seconds=5),
        simulate(design, seconds=5, batch=1),
        simulate(design, seconds=5, batch=97, energy=True),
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
