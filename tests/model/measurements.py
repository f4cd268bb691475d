"""Measurements of a run that owe nothing to the model's own."""

import math

import numpy as np

from model.geometry.board import FLOOR
from model.geometry.pieces import unplaced
from model.parts import (
    Ball,
    Bell,
    Block,
    Coil,
    Domino,
    Gear,
    Glue,
    Lever,
    Pin,
    Pulley,
    Rope,
    Spring,
)
from tests.model.scenes import (
    G,
)


def height(run):
    return run.height(run.design.ball)


def stored_energy(run):
    """Kinetic and potential, up to a constant, from the samples and the textbook's formulas."""
    g, total, buckets = run.design.gravity, np.zeros_like(run.t), np.zeros_like(run.t)
    shares = {"none": 0, "solid": 2 / 5, "disc": 1 / 2, "hollow": 2 / 3, "hoop": 1}
    for part in run.design.things:
        angle, spin = (np.radians(series.get(part.id, 0.0)) for series in (run.angles, run.angular_speeds))
        travel, speed = run.travel.get(part.id), run.travel_speeds.get(part.id)
        if part.id in run.tracks:
            total += part.mass * (run.tracks[part.id].speed ** 2 / 2 + g * (FLOOR - run.tracks[part.id].y))
        if isinstance(part, Ball):
            total += (shares[part.rolling] or 1 / 2) * part.mass * (part.radius * spin) ** 2 / 2
        elif isinstance(part, Block):
            total += part.mass * (part.width**2 + part.height**2) / 12 * spin**2 / 2
        elif isinstance(part, Domino):
            height = part.height * np.cos(angle) + part.width * np.abs(np.sin(angle))
            mass = 0.25 * part.width * part.height / (12 * 70)
            total += mass * ((part.width**2 + part.height**2) / 3 * spin**2 + g * height) / 2
        elif isinstance(part, Lever):
            total += part.mass * part.length**2 * (1 / 12 + (part.pivot - 0.5) ** 2) * spin**2 / 2
            total += part.mass * g * part.length * (0.5 - (0.5 - part.pivot) * np.sin(angle))
        elif isinstance(part, Bell):
            total += part.mass * part.width * (0.73 * part.width * spin**2 / 2 + g * 0.8 * (1 - np.cos(angle)))
        elif isinstance(part, Spring):
            total += (part.mass * speed**2 + part.stiffness * travel**2) / 2
            total += part.mass * g * (FLOOR - travel * math.sin(math.radians(part.direction)))
        elif isinstance(part, Pulley):
            rise = travel - run.extensions[part.id]
            total += g * (part.right_mass * (FLOOR - travel) + part.left_mass * (FLOOR + rise))
            buckets += (part.left_mass + part.right_mass) * speed**2 / 2
        elif isinstance(part, Gear):
            total += part.mass * (part.radius * spin) ** 2 / 4
        elif isinstance(part, Coil):
            length = np.abs(np.subtract(*(carried(run, it) for it in part.anchors())))
            total += part.stiffness * (length - length[0] + part.stretch) ** 2 / 2
    # A left bucket that flies on has a speed of its own, which only the account records.
    pulleys = {pulley.id for pulley in run.design.parts_of(Pulley)}
    flies = any(run.tensions[name].min() <= 0 for name in pulleys) or pulleys & {it.target for it in run.events}
    return total + (run.energy["pulley_kinetic"] if flies else buckets)


def energy_that_changed_hands(run):
    """Each store's rises and falls and each tally's total count once on giving and once on taking."""
    return sum(np.abs(np.diff(column)).sum() for name, column in run.energy.items() if name != "remainder") / 2


def exact_period(length, degrees):
    """2π √(L / g) over the arithmetic-geometric mean of 1 and cos(θ / 2)."""
    high, low = 1, math.cos(math.radians(degrees) / 2)
    for _ in range(8):
        high, low = (high + low) / 2, math.sqrt(high * low)
    return math.tau * math.sqrt(length / G) / high


def measured_period(times, angles):
    """From the first and the last downward crossing of zero."""
    before = np.flatnonzero((angles[:-1] > 0) & (angles[1:] <= 0))
    share = angles[before] / (angles[before] - angles[before + 1])
    crossings = times[before] + share * (times[before + 1] - times[before])
    return (crossings[-1] - crossings[0]) / (len(crossings) - 1)


def carried(run, anchor):
    """Where a point that is fixed on a thing is in each sample, as x + iy."""
    if not anchor.on:
        return np.full(len(run.t), complex(*anchor.at))
    thing = run.design.find(anchor.on)
    pose, angle = thing.pose(), thing.angle_sign * np.radians(run.angles.get(thing.id, 0 * run.t))
    is_free = isinstance(thing, Ball | Block)
    origin = run.tracks[thing.id].x + 1j * run.tracks[thing.id].y if is_free else complex(pose.x, pose.y)
    pivot = np.copysign(pose.rocker, angle)
    return origin + pivot + (complex(*unplaced(anchor.at, pose)) - pivot) * np.exp(1j * angle)


def widest_opening(run):
    """Of any pin or glue, or of any rope that is not on a drum, in px."""
    widest = 0.0
    for thing in run.design.things:
        if isinstance(thing, Pin | Glue):
            widest = max(widest, np.abs(np.subtract(*(carried(run, it) for it in thing.anchors()))).max())
        elif isinstance(thing, Rope) and not any(name.startswith("gear") for name in (thing.a, thing.b)):
            start, end = thing.anchors()
            sheaves = (run.design.find(name).anchors()[0] for name in thing.over)
            path = np.abs(np.diff([carried(run, it) for it in (start, *sheaves, end)], axis=0)).sum(axis=0)
            widest = max(widest, path.max() - path[0] - thing.slack)
    return widest
