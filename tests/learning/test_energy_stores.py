import numpy as np
import pytest

from learning.energy_stores import sources_in, stores_of
from model.parts import Ball, Gate
from model.simulate import simulate
from tests.learning.results.practicals import practicals
from tests.model.random_scenes import random_joined_scene, random_scene
from tests.model.runs.joined import cart, every_source, on_a_coil, winch
from tests.model.scenes import G, scene


def test_a_springs_energy_passes_between_its_own_store_and_movement():
    run = simulate(practicals()["spring"].design.replace(seconds=2), energy=True)
    stores, full = stores_of(run), 40 * 120**2 / 2
    assert stores.spring == pytest.approx(full * np.cos(np.sqrt(40) * run.t) ** 2, abs=0.002 * full)
    assert stores.movement + stores.spring == pytest.approx(full) and np.ptp(stores.height) < 1e-6


@pytest.mark.parametrize("seed", range(12))
def test_the_stores_of_any_build_add_up_to_the_start_and_the_sources_but_for_the_remainder(seed):
    run = simulate((random_joined_scene if seed % 2 else random_scene)(seed, most=8).replace(seconds=2), energy=True)
    stores = stores_of(run)
    total = sum(stores)
    put = sum(run.energy[name] for name in sources_in(run.design))
    assert total + run.energy["remainder"] == pytest.approx(total[0] + put, rel=1e-6, abs=1)
    assert min(stores.movement.min(), stores.spring.min()) >= 0


def test_a_coil_is_a_spring_and_gears_are_movement():
    run = simulate(on_a_coil(stiffness=10, damping=0), seconds=2, energy=True)
    stores, stretch = stores_of(run), run.ball.y - 250
    assert stores.spring == pytest.approx(10 * stretch**2 / 2, abs=1)
    assert stores.height == pytest.approx(stores.height[0] - G * stretch, abs=1)
    gears_and_load = 30**2 / 2 * 4**2 + 60**2 / 2 * 2**2 + 2 * 30**2
    assert stores_of(simulate(winch(), energy=True)).movement[-1] == pytest.approx(gears_and_load / 2, rel=1e-3)


def test_a_launch_that_waits_is_held_with_its_spin():
    ball = Ball(x=500, y=366, speed=100, rolling="hoop", spin=10, waits_for="gate-1")
    stores = stores_of(simulate(scene(ball, Gate()), energy=True))
    assert (stores.spring[0], stores.height[0]) == pytest.approx(((100**2 + 140**2) / 2, 200 * G))


def test_only_a_designs_own_sources_are_listed_and_with_them_it_adds_up():
    assert (sources_in(on_a_coil()), sources_in(winch()), sources_in(cart())) == ([], ["motor_work"], ["push_work"])
    run = simulate(every_source(), energy=True)
    total, put = sum(stores_of(run)), [run.energy[name] for name in sources_in(run.design)]
    assert len(put) == 4 and all(it.any() for it in put)
    assert total == pytest.approx(total[0] + sum(put), rel=1e-4)
