import numpy as np
import pytest

import presets
from learning.traces.packing import columns_of
from model.designs.design import Design
from model.runs.run import in_tables
from model.simulate import simulate


@pytest.mark.parametrize(("count", "length"), [(0, 5), (1, 1), (7, 50_000), (2, 130_000), (300, 1000)])
def test_tables_hold_every_column_in_order_and_are_few_and_small(count, length):
    columns = list(np.random.default_rng(count).normal(size=(length, count)).T)
    tables = list(in_tables(columns))
    assert np.array_equal([row for table in tables for row in table], columns)
    assert all(table.nbytes < 2**20 or len(table) == 1 for table in tables)
    assert all(table.nbytes > 2**19 for table in tables[:-1])


def test_a_large_run_that_is_thinned_is_the_run_at_that_rate():
    design = presets.load("grander-machine")
    thinned, expected = simulate(design, rate=240, energy=True).thinned(20), simulate(design, rate=20, energy=True)
    assert expected.tensions and expected.angles and expected.energy
    assert np.array_equal(columns_of(thinned), columns_of(expected))


@pytest.mark.parametrize("design", [Design(), Design(ball=None)])
def test_a_thinned_runs_forces_have_its_times_even_if_nothing_moves(design):
    thinned = simulate(design, forces=True).thinned(1)
    assert np.array_equal(thinned.forces.t, thinned.t)
