"""Runs each *.test.js in Node, with what Python says of the kinds of part and of random parts in random poses."""

import base64
import json
import math
import os
import random
import subprocess
from pathlib import Path

import pytest

import presets
from dashboard.builder.board.kinds import fields, kinds
from dashboard.builder.chain.diagram import diagram
from dashboard.builder.forces.playback import moving_ids, work_out
from dashboard.builder.workbench.packing import pack, pack_run
from dashboard.builder.workbench.playback import drawing, playback
from model.designs.carrying import carried
from model.designs.drawing import pieces_by_id
from model.designs.variables import find_variable
from model.language.reader import ENGLISH
from model.parts import Ball, Ramp
from model.simulate import simulate
from tests.dashboard.builder.forces import scenes
from tests.model.designs.joined_scenes import any_poses, joined_scene
from tests.model.designs.test_joined_edits import TRAIN, TROLLEY
from tests.model.parts.test_tracks import VALLEY
from tests.model.random_scenes import random_scene
from tests.model.scenes import scene


def cases():
    designs = [*(random_scene(seed) for seed in range(40)), *(joined_scene(seed) for seed in range(20))]
    designs.append(scene(None, VALLEY, VALLEY.replace(x=800, flipped=True, scale=0.7, angle=75)))
    for seed, design in enumerate(designs):
        poses = any_poses(design, seed) if seed % 2 else {}
        pieces = pieces_by_id(design, poses)
        expected = [
            {
                "pieces": [
                    it._asdict() | {"look": it.look._asdict(), "box": it.box()._asdict()}
                    for it in pieces[part.id]
                    if not (it.prop or it.backdrop)
                ],
                "base": part.base(),
                "limits": part.limits(),
            }
            for part in design.things
        ]
        moved = [(name, pose._asdict()) for name, pose in poses.items()]
        yield {"things": drawing(design)["things"], "poses": moved, "expected": expected}


def seats():
    for angle in (-70, -12, 3, 30):
        ramp = Ramp(id="ramp-1", x=500, y=300, length=400, angle=angle)
        design = scene(Ball(x=500, y=300 - 18 / math.cos(math.radians(angle))), ramp)
        for height in (0, 7, 20):
            ball, slope = drawing(find_variable(design, "ball.release_height").set_in(design, height).design)["things"]
            yield {"ball": ball, "ramp": slope, "height": height}


def carries():
    chance = random.Random(1)
    for design in (TROLLEY, TRAIN) * 20:
        thing = chance.choice([it for it in design.things if not it.anchors()])
        names = chance.sample([it for it in ("x", "angle", "width", "radius") if it in thing.fields()], k=2)
        changed = thing.replace(
            **{name: getattr(thing, name) + chance.uniform(0, 20) for name in names[: chance.randint(1, 2)]}
        )
        before, after = (drawing(it)["things"] for it in (design, design.with_things(*carried(design, changed))))
        yield {"before": before, "id": thing.id, "values": changed.values(), "after": after}


def runs():
    for seed in range(8):
        played = playback(simulate(random_scene(seed, own_ball=seed % 2), seconds=3))
        yield {how.__name__: base64.b64encode(how(played)).decode() for how in (pack, pack_run)}


def starters():
    for name in presets.NAMES:
        run = simulate(presets.load(name), knocks=True)
        played = base64.b64encode(pack(playback(run))).decode()
        nodes = ENGLISH.throughout(diagram(run))["nodes"]
        yield {"name": name, "things": drawing(run.design)["things"], "run": played, "nodes": nodes}


def loads():
    designs = {"right": scenes.on_slope(30), "left": scenes.on_slope(-30)}
    for name in ("seesaw", "plank", "trolley", "cart", "buckets", "drop"):
        designs[name] = getattr(scenes, name.upper())
    for name, design in designs.items():
        yield name, base64.b64encode(work_out(design, moving_ids(design), ENGLISH, "run", "")[0]).decode()


@pytest.fixture(scope="module")
def from_python(tmp_path_factory):
    file = tmp_path_factory.mktemp("js") / "from-python.json"
    made = {each.__name__: list(each()) for each in (cases, seats, carries, starters, runs)}
    file.write_text(json.dumps({"kinds": kinds(), "fields": fields(), "loads": dict(loads()), **made}))
    return str(file)


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda file: file.name)
def test_pure_javascript(file, from_python):
    command = ["node", "--test", "--test-reporter=tap", file]
    result = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"FROM_PYTHON": from_python})
    assert result.returncode == 0, result.stdout
    assert "# pass 0" not in result.stdout
