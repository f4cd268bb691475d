import pytest

import presets
from learning.suggestions import SUGGESTED_MAPS
from model.sweep import Sweep


@pytest.mark.parametrize("name", presets.NAMES)
def test_a_suggested_map_has_the_starter_on_it_and_more_than_one_result(name):
    design = presets.load(name)
    for axis in SUGGESTED_MAPS[name]:
        owner, _ = design.locate(axis.path)
        assert getattr(owner, axis.path.rpartition(".")[2]) in axis.values
    cells = Sweep(design, SUGGESTED_MAPS[name]).cells()
    assert len({(cell.outcome == "goal", cell.fallen) for cell in cells if cell.outcome != "invalid"}) > 1
