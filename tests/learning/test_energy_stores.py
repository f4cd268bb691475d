import numpy as np
import pytest

from learning.energy_stores import stores_of
from model.simulate import simulate
from tests.learning.results.practicals import practicals
from tests.model.scenes import random_scene


def test_a_springs_energy_passes_between_its_own_store_and_movement():
    run = simulate(practicals()["spring"].design.replace(seconds=2), energy=True)
    stores, full = stores_of(run), 40 * 120**2 / 2
    assert stores.spring == pytest.approx(full * np.cos(np.sqrt(40) * run.t) ** 2, abs=0.002 * full)
    assert stores.movement + stores.spring == pytest.approx(full) and np.ptp(stores.height) < 1e-6


@pytest.mark.parametrize("seed", range(12))
def test_the_stores_of_any_build_add_up_to_the_start_and_the_motors_but_for_the_remainder(seed):
    run = simulate(random_scene(seed, most=8).replace(seconds=2), energy=True)
    stores = stores_of(run)
    total = sum(stores[:4])
    assert total + run.energy["remainder"] == pytest.approx(total[0] + stores.motors, rel=1e-6, abs=1)
    assert min(stores.movement.min(), stores.spring.min()) >= 0
