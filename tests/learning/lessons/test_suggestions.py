from dataclasses import replace

import pytest

import presets
from learning.lessons.library import starter_step
from model.what_if.sweep import Sweep


@pytest.mark.parametrize("name", presets.NAMES)
def test_a_suggested_map_has_the_starter_on_it_and_more_than_one_result(name):
    design = presets.load(name)
    for axis in starter_step(name).map:
        owner, _ = design.locate(axis.path)
        assert getattr(owner, axis.path.rpartition(".")[2]) in axis.values
    measure = starter_step(name).map_measure
    coarse = [replace(axis, count=9) for axis in starter_step(name).map]
    cells = Sweep(design, coarse, measures=[measure] if measure else []).cells()
    results = {
        round(cell.measures[measure], 1) if measure else (cell.goal_time is None, cell.fallen)
        for cell in cells
        if cell.outcome != "invalid"
    }
    assert len(results) > 1
