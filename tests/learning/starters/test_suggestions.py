from dataclasses import replace

import pytest

import presets
from learning.starters.suggestions import SUGGESTED_MAPS, SUGGESTED_MEASURES
from model.sweep import Sweep


@pytest.mark.parametrize("name", presets.NAMES)
def test_a_suggested_map_has_the_starter_on_it_and_more_than_one_result(name):
    design = presets.load(name)
    for axis in SUGGESTED_MAPS[name]:
        owner, _ = design.locate(axis.path)
        assert getattr(owner, axis.path.rpartition(".")[2]) in axis.values
    measure = SUGGESTED_MEASURES.get(name)
    coarse = [replace(axis, count=9) for axis in SUGGESTED_MAPS[name]]
    cells = Sweep(design, coarse, measures=[measure] if measure else []).cells()
    results = {
        round(cell.measures[measure], 1) if measure else (cell.goal_time is None, cell.fallen)
        for cell in cells
        if cell.outcome != "invalid"
    }
    assert len(results) > 1
