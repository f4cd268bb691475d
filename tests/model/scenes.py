"""Scene builders and independent measurements that the model's tests and benchmarks share."""

import math
import random

import numpy as np

from model.board import FLOOR, PADDLE_ARM_THICKNESS, PADDLE_ARMS, PADDLE_HUB_SHARE, RAMP_THICKNESS, WIDTH
from model.design import Design
from model.errors import Refusal
from model.parts import PART_TYPES, Ball, Domino, Pendulum, Ramp, Wheel
from model.placement import Surroundings
from model.simulate import free_start

G = 500
STEP = 1 / 240
PARKED = Ball(x=6, y=FLOOR - 6, radius=6)
"""A ball that lies in the corner, out of the way."""


def scene(ball, *parts, gravity=G):
    """Parts are numbered by kind: ramp-1, domino-1, domino-2."""
    named = []
    for part in parts:
        named.append(part.replace(id=f"{part.kind}-{1 + sum(other.kind == part.kind for other in named)}"))
    return Design(ball=ball, parts=named, gravity=gravity)


def row(count, pitch, *, x=200, y=FLOOR, first_lean=0, **size):
    return [Domino(x=x + pitch * i, y=y, lean=0 if i else first_lean, **size) for i in range(count)]


def ramp_between(x0, y0, x1, y1):
    angle = math.remainder(math.degrees(math.atan2(y1 - y0, x1 - x0)), 180)
    return Ramp(x=(x0 + x1) / 2, y=(y0 + y1) / 2, length=math.hypot(x1 - x0, y1 - y0), angle=angle)


def ball_on(ramp, along, radius=14, **fields):
    """A ball that rests on a ramp, this far from its middle."""
    turn, lift = math.radians(ramp.angle), radius + RAMP_THICKNESS / 2
    x = ramp.x + along * math.cos(turn) + lift * math.sin(turn)
    return Ball(x=x, y=ramp.y + along * math.sin(turn) - lift * math.cos(turn), radius=radius, **fields)


def _any_value(chance, field):
    """Often a bound or the default, where faults gather."""
    low, high = field.span
    return chance.choice([low, high, field.default, field.default, *(chance.uniform(low, high) for _ in range(4))])


def _any_thing(chance, kind, spread):
    numbers = {name: _any_value(chance, field) for name, field in kind.fields().items() if hasattr(field, "span")}
    numbers |= {"x": 500 + chance.uniform(-spread, spread), "y": FLOOR - chance.uniform(0, min(FLOOR, 2 * spread))}
    if kind is Domino and chance.random() < 0.7:
        numbers["y"] = FLOOR
    if kind is Wheel:
        numbers["mode"] = chance.choice(["roller", "paddle"])
    return kind(**numbers)


def random_scene(seed, kinds=tuple(PART_TYPES), most=14, passive=False, **ball_fields):
    """A crowded build with values from all over the allowed ranges."""
    chance = random.Random(seed)
    spread = chance.choice([150, 300, 500])
    surroundings = Surroundings([])

    def placed(kind, number, **fields):
        for _ in range(100):
            thing = _any_thing(chance, kind, spread).replace(**fields)
            thing = thing.replace(id=str(number)) if kind is not Ball else thing
            try:
                surroundings.check(thing)
            except Refusal:
                continue
            if kind is Domino:
                surroundings.put(thing)
            return [thing]
        return []

    parts = []
    for number in range(chance.randint(1, most)):
        kind = PART_TYPES[chance.choice(kinds)]
        parts += placed(kind, number, **({"speed": 0} if passive and kind is Wheel else {}))
    design = scene(*placed(Ball, 0, **ball_fields), *parts, gravity=_any_value(chance, Design.fields()["gravity"]))
    try:
        free_start(design)
    except Refusal:
        return random_scene(f"{seed} again", kinds, most, passive, **ball_fields)
    return design


def random_row(seed):
    """Tiles of mixed sizes and gaps, from touching to out of reach, with a ball thrown at the first."""
    chance = random.Random(seed)
    same = chance.random() < 0.5
    x, tiles, gap = chance.choice([150, 500]), [], chance.choice([0, 0.5, 2, 8, 25, 60])
    width, height = chance.uniform(4, 40), chance.uniform(30, 160)
    first_x = x
    for _ in range(chance.randint(2, 30)):
        if x + width > WIDTH:
            break
        level = FLOOR if same else chance.choice([FLOOR, FLOOR, FLOOR - chance.uniform(0, 40)])
        tiles.append(Domino(x=x + width / 2, y=level, width=width, height=height))
        x += width + (gap if same else chance.uniform(0, 2 * gap))
        if not same:
            width, height = chance.uniform(4, 40), chance.uniform(30, 160)
    ball = _any_thing(chance, Ball, 100).replace(
        x=first_x - 45, y=min(FLOOR - 41, tiles[0].y - 0.8 * tiles[0].height), direction=0
    )
    speed = chance.choice([200, 500, 1500])
    return scene(ball.replace(speed=speed, bounce=min(ball.bounce, 0.7), friction=max(ball.friction, 0.1)), *tiles)


def ball_and_pendulum_energy(run):
    gravity = run.design.gravity
    energy = run.speed**2 / 2 + gravity * run.height
    for bob in run.design.parts_of(Pendulum):
        angle, spin = np.radians(run.angles[bob.id]), np.radians(run.angular_speeds[bob.id])
        energy += bob.mass * ((bob.length * spin) ** 2 / 2 + gravity * bob.length * (1 - np.cos(angle)))
    return energy


def tile_corners(run, tile):
    """Complex x + iy, by corner and sample."""
    turn = np.radians(run.angles[tile.id])
    half = tile.width / 2
    pivot = np.copysign(half, turn)
    upright = np.array([-half, half, half - 1j * tile.height, -half - 1j * tile.height])[:, None]
    return tile.x + 1j * tile.y + pivot + (upright - pivot) * np.exp(1j * turn)


def deepest_tile_overlap(run):
    """Of any tile into another, or past a boundary, at any sample."""
    outlines = [tile_corners(run, tile) for tile in run.design.parts_of(Domino)]
    deepest = 0.0
    for index, one in enumerate(outlines):
        deepest = max(deepest, -one.real.min(), one.real.max() - WIDTH, -one.imag.min(), one.imag.max() - FLOOR)
        for two in outlines[:index]:
            if one.real.min() < two.real.max() and two.real.min() < one.real.max():
                depths = []
                for side in (one[1] - one[0], one[2] - one[1], two[1] - two[0], two[2] - two[1]):
                    a, b = (one * abs(side) / side).real, (two * abs(side) / side).real
                    depths.append(np.minimum(a.max(0) - b.min(0), b.max(0) - a.min(0)))
                deepest = max(deepest, np.min(depths, axis=0).max())
    return deepest


def _from_segment(point, start, end):
    return abs(point - start - np.clip(((point - start) / (end - start)).real, 0, 1) * (end - start))


def gaps(run, part, *, arms=True):
    """The gap between the ball and a part at each sample, worked out apart from the stepper."""
    ball, at = run.x + 1j * run.y, part.x + 1j * part.y
    if isinstance(part, Ramp):
        distance = _from_segment(ball, *(complex(*end) for end in part.ends())) - RAMP_THICKNESS / 2
    elif isinstance(part, Domino):
        corners = tile_corners(run, part)
        distance = np.min([_from_segment(ball, corners[i - 1], corners[i]) for i in range(4)], axis=0)
        inside = np.all([((ball - corners[i]) / (corners[i - 1] - corners[i])).imag > 0 for i in range(4)], axis=0)
        distance = np.where(inside, -distance, distance)
    elif isinstance(part, Pendulum):
        distance = abs(ball - at - 1j * part.length * np.exp(-1j * np.radians(run.angles[part.id]))) - part.radius
    elif part.mode == "roller":
        distance = abs(ball - at) - part.radius
    else:
        distance = abs(ball - at) - part.radius * PADDLE_HUB_SHARE
        for arm in range(PADDLE_ARMS if arms else 0):
            turn = np.radians(run.angles[part.id] + 360 * arm / PADDLE_ARMS)
            tip = at + (part.radius - PADDLE_ARM_THICKNESS / 2) * np.exp(1j * turn)
            distance = np.minimum(distance, _from_segment(ball, at, tip) - PADDLE_ARM_THICKNESS / 2)
    return distance - run.design.ball.radius


def deepest_ball_overlap(run):
    """Into a boundary or any part but a turning arm, which lets a pinched ball through."""
    radius = run.design.ball.radius
    least = [min(run.x.min(), WIDTH - run.x.max(), run.y.min(), FLOOR - run.y.max()) - radius]
    for part in run.design.parts:
        if part.kind != "goal":
            least.append(gaps(run, part, arms=getattr(part, "speed", 0) == 0).min())
    return -min(least)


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
