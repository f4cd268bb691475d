"""Designs with every way of joining, and poses that no engine need have given."""

import cmath
import random

from model.designs import buildfile
from model.geometry.bodies import Motion


def joined_scene(seed):
    chance = random.Random(seed)

    def spot():
        return {"x": chance.uniform(200, 800), "y": chance.uniform(200, 400)}

    def ends():
        second = spot()
        return {**spot(), "x2": second["x"], "y2": second["y"], "a": chance.choice(held), "b": chance.choice(held)}

    def motor():
        return {"speed": chance.choice((-3, 0, 3)), "torque": chance.choice((0, 50_000))}

    parts, at, before = [], complex(300, 300), 0
    for number in (1, 2, 3):
        radius = chance.uniform(20, 50)
        at += cmath.rect(before and before + radius, chance.uniform(-1, 1))
        parts.append({"type": "gear", "id": f"gear-{number}", "x": at.real, "y": at.imag, "radius": radius, **motor()})
        before = radius
    parts += [
        {"type": "block", "id": "block", **spot(), "angle": chance.uniform(-90, 90)},
        {"type": "lever", "id": "lever", **spot(), "angle": chance.uniform(-20, 20)},
        {"type": "domino", "id": "domino", **spot(), "lean": chance.uniform(-20, 20)},
        {"type": "pendulum", "id": "pendulum", **spot(), "length": 100},
        {"type": "pulley", "id": "pulley", "x": 500, "y": 100},
    ]
    held = [None, "ball", "block", "lever", "domino", "pendulum", "gear-1", "gear-2"]
    parts += [
        {"type": "pin", **spot(), "a": "ball", "b": chance.choice((None, "block")), **motor()},
        {"type": "glue", **spot(), "a": "block", "b": chance.choice((None, "lever"))},
        *({"type": "sheave", "id": f"sheave-{number}", **spot(), "on": chance.choice(held)} for number in (1, 2)),
        {"type": "rope", "id": "rope", **ends(), "over": ["sheave-2", "sheave-1"], "slack": chance.choice((0, 60))},
        {"type": "rope", **ends(), "x": 300, "y": 300, "a": "gear-1"},
        {"type": "rope", **ends(), "x2": 300, "y2": 300, "b": "gear-1"},
        {"type": "coil", **ends()},
        {"type": "push", **spot(), "on": chance.choice(held[1:]), "turns": seed % 3 == 0, "direction": seed * 50},
        {"type": "fan", **spot(), "direction": seed * 70},
    ]
    return buildfile.from_data({"ball": spot(), "parts": parts})


def any_poses(design, seed):
    chance, poses = random.Random(seed), {}
    for thing in design.things:
        values = {"slack": chance.choice((0, chance.uniform(0, 90), 4000)), "idle": chance.random() < 0.3}
        body = design.body_of(thing)
        if body.turns:
            values["angle"] = chance.uniform(-400, 400)
        if body.motion is Motion.FREE:
            values |= {"x": chance.uniform(0, 1000), "y": chance.uniform(0, 500)}
        if body.motion is Motion.SLIDING:
            values["travel"] = chance.uniform(-9, 9)
        poses[thing.id] = thing.pose()._replace(**values)
    return poses
