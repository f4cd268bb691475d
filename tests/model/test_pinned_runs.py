"""The present model's results, so that none changes unnoticed.

If a change is meant, pin them again with `python -m tests.model.test_pinned_runs`. If the model has been released since
they were pinned, also raise MODEL_VERSION and tell users in the changelog.
"""

import json
from pathlib import Path

import pytest

import presets
from model.run import MODEL_VERSION
from model.simulate import simulate
from tests.model.scenes import random_scene

PINNED = Path(__file__).with_name("pinned-runs.json")
SEEDS = range(30)


def result(name):
    """Random builds run briefly, before chaos can magnify the differences between computers."""
    if name in presets.NAMES:
        run = simulate(presets.load(name))
    else:
        run = simulate(random_scene(int(name), most=8, gravities=(0, 2000)).replace(seconds=1))
    moving = [part for part in run.design.things if part.body().mass]
    poses = [round(value, 3) for part in moving for value in run.pose(part, len(run.t) // 2)[:4]]
    return [run.outcome, run.duration, run.fallen, run.contacts, len(run.chain), *poses]


NAMES = [*presets.NAMES, *map(str, SEEDS)]


@pytest.mark.parametrize("name", NAMES)
def test_a_run_is_as_it_was_pinned(name):
    pinned = json.loads(PINNED.read_text(encoding="utf-8"))
    assert pinned["model_version"] == MODEL_VERSION
    assert result(name) == pytest.approx(pinned[name], abs=0.02)


if __name__ == "__main__":
    lines = [f'"model_version": "{MODEL_VERSION}"', *(f'"{name}": {json.dumps(result(name))}' for name in NAMES)]
    PINNED.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
