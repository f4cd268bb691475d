"""Runs each *.test.js in Node, with what Python says of the kinds of part and of random parts in random poses."""

import base64
import json
import math
import os
import random
import subprocess
from pathlib import Path

import pytest

from dashboard.builder.board.kinds import fields, kinds
from dashboard.builder.workbench.packing import pack, pack_run
from dashboard.builder.workbench.playback import drawing, playback
from model.designs.variables import find_variable
from model.parts import Ball, Ramp
from model.simulate import simulate
from tests.model.scenes import random_scene, scene


def cases():
    for seed in range(60):
        chance, design = random.Random(seed), random_scene(seed)
        for thing, part in zip(drawing(design)["things"], design.things, strict=True):
            moved = {name: chance.uniform(-400, 400) for name in ("x", "y", "angle")} | {
                "travel": chance.uniform(-9, 9)
            }
            pose = moved if seed % 2 else None
            pieces = [it for it in part.placed(pose and part.pose()._replace(**pose)) if not it.prop]
            shapes = [it._asdict() | {"look": it.look._asdict(), "box": it.box()._asdict()} for it in pieces]
            yield {"thing": thing, "pose": pose, "pieces": shapes, "base": part.base(), "limits": part.limits()}


def seats():
    for angle in (-70, -12, 3, 30):
        ramp = Ramp(id="ramp-1", x=500, y=300, length=400, angle=angle)
        design = scene(Ball(x=500, y=300 - 18 / math.cos(math.radians(angle))), ramp)
        for height in (0, 7, 20):
            ball, slope = drawing(find_variable(design, "ball.release_height").set_in(design, height).design)["things"]
            yield {"ball": ball, "ramp": slope, "height": height}


def runs():
    for seed in range(8):
        played = playback(simulate(random_scene(seed, own_ball=seed % 2), seconds=3))
        yield {how.__name__: base64.b64encode(how(played)).decode() for how in (pack, pack_run)}


@pytest.fixture(scope="module")
def from_python(tmp_path_factory):
    file = tmp_path_factory.mktemp("js") / "from-python.json"
    made = {each.__name__: list(each()) for each in (cases, seats, runs)}
    file.write_text(json.dumps({"kinds": kinds(), "fields": fields(), **made}))
    return str(file)


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda file: file.name)
def test_pure_javascript(file, from_python):
    command = ["node", "--test", "--test-reporter=tap", file]
    result = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"FROM_PYTHON": from_python})
    assert result.returncode == 0, result.stdout
    assert "# pass 0" not in result.stdout
