"""Scene builders and independent measurements that the model's tests and benchmarks share."""

import math
import random
from collections import Counter
from functools import cache

import numpy as np

from model.designs.design import Design, free_id
from model.designs.placement import Surroundings
from model.errors import Refusal
from model.fields import Choice, Quantity
from model.geometry.board import FLOOR, RAMP_THICKNESS, WIDTH
from model.geometry.pieces import offset, unplaced
from model.parts import (
    PART_TYPES,
    Ball,
    Bell,
    Block,
    Coil,
    Curve,
    Domino,
    DrawnTrack,
    Fan,
    Gate,
    Gear,
    Glue,
    Lever,
    Moving,
    Pendulum,
    Pin,
    Pulley,
    Push,
    Ramp,
    Rope,
    Sheave,
    Spring,
    Wheel,
)
from model.simulate import starting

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


def _any_value(chance, field, span=None):
    """Often a bound or the default, where faults gather."""
    low, high = span or field.span
    return chance.choice([low, high, field.default, field.default, *(chance.uniform(low, high) for _ in range(4))])


def _any_thing(chance, kind, spread):
    fields = kind.fields().items()
    values = {name: _any_value(chance, field) for name, field in fields if isinstance(field, Quantity)}
    values |= {name: chance.choice(field.objects) for name, field in fields if isinstance(field, Choice)}
    values |= {"x": 500 + chance.uniform(-spread, spread), "y": FLOOR - chance.uniform(0, min(FLOOR, 2 * spread))}
    if kind is Domino and chance.random() < 0.7:
        values["y"] = FLOOR
    if kind is Coil:
        values["stretch"] = 0
    return kind(**values)


LOOSE_KINDS = tuple(name for name, kind in PART_TYPES.items() if not kind().anchors())
"""Those that need nothing to be fixed to."""


def random_scene(seed, kinds=LOOSE_KINDS, most=14, passive=False, own_ball=True, gravities=None, **ball_fields):
    """A crowded build with values from all over the allowed ranges. Some parts wait for gates."""
    chance = random.Random(seed)
    spread = chance.choice([150, 300, 500])
    surroundings = Surroundings([])

    def placed(kind, number, **fields):
        for _ in range(100):
            try:
                thing = _any_thing(chance, kind, spread).replace(**fields, **({"id": str(number)} if number else {}))
                surroundings.check(thing)
            except Refusal:
                continue
            if kind is Domino:
                surroundings.put(thing)
            return [thing]
        return []

    parts = []
    for number in range(1, chance.randint(1, most) + 1):
        kind = PART_TYPES[chance.choice(kinds)]
        parts += placed(kind, number, **({"speed": 0} if passive and kind in (Wheel, Gear) else {}))
    ball = placed(Ball, 0, **ball_fields)[0] if own_ball else None
    design = scene(ball, *parts, gravity=_any_value(chance, Design.fields()["gravity"], gravities))
    if gates := [gate.id for gate in design.parts_of(Gate)]:
        waiting = [part for part in design.parts if isinstance(part, Moving) and chance.random() < 0.2]
        design = design.with_things(*(part.replace(waits_for=chance.choice(gates)) for part in waiting))
    try:
        starting(design)
    except Refusal:
        return random_scene(f"{seed} again", kinds, most, passive, own_ball, gravities, **ball_fields)
    return design


@cache
def random_joined_scene(seed, most=10, passive=False, gates=True):
    """A random scene whose things are pinned, glued, tied and pushed anywhere on them. Some gears mesh."""
    chance = random.Random(f"joined {seed}")
    kinds = [kind for kind in LOOSE_KINDS if gates or kind != "gate"] + ["block", "ball"] * 4
    design = random_scene(seed, kinds, most, passive)
    design = design.replace(air=0 if passive else chance.choice([0, 0, 1.2, chance.uniform(0, 20)]))

    def spot(kinds):
        things = [thing for thing in design.things if thing.kind in kinds]
        if chance.random() < 0.2:
            return "", chance.uniform(100, 900), chance.uniform(20, 500)
        piece = (thing := chance.choice(things)).placed()[0]
        along, across = (size * chance.choice([0, chance.uniform(-0.4, 0.4)]) for size in (piece.length, piece.width))
        return thing.id, *offset((piece.x, piece.y), piece.angle, along, across)

    def fresh(kind, **fields):
        if kind is Pin and (passive or chance.random() < 0.6):
            fields["torque"] = 0
        if issubclass(kind, Moving) and design.parts_of(Gate) and chance.random() < 0.2:
            fields["waits_for"] = chance.choice(design.parts_of(Gate)).id
        return _any_thing(chance, kind, 100).replace(id=free_id(kind.kind, [it.id for it in design.things]), **fields)

    def another(kind):
        if kind is Gear:
            gear, beside = (
                fresh(Gear, **{"speed": 0} if passive else {}),
                chance.choice(design.parts_of(Gear) or [None]),
            )
            apart = chance.choice([0, 1, 1]) * (gear.radius + beside.radius) if beside else 0
            x, y = offset((beside.x, beside.y), chance.uniform(0, 360), apart) if beside else (gear.x, 300)
            return [gear.replace(x=x, y=y)]
        kinds = kind.fields()["on" if kind in (Sheave, Push) else "a"].kinds
        (a, x, y), (b, x2, y2) = spot(kinds), spot(kinds)
        if kind in (Sheave, Push):
            return [fresh(kind, x=x, y=y, on=a)]
        if kind in (Rope, Coil):
            sheaves = [sheave.id for sheave in design.parts_of(Sheave)]
            own = {
                "over": chance.sample(sheaves, chance.randint(0, min(len(sheaves), 3))),
                "slack": chance.choice([0, 0, 40]),
            }
            return [
                fresh(
                    kind,
                    x=x,
                    y=y,
                    x2=x2,
                    y2=y2,
                    a=a,
                    b=b,
                    **own if kind is Rope else {"stretch": chance.uniform(-50, 50)},
                )
            ]
        if b and chance.random() < 0.7:  # A new thing, put where it overlaps.
            added = fresh(chance.choice([Ball, Block]), x=x + chance.uniform(-6, 6), y=y + chance.uniform(-6, 6))
            return [added, fresh(kind, x=x, y=y, a=added.id, b=a)]
        return [fresh(kind, x=x, y=y, a=a, b=b)]

    for _ in range(chance.randint(1, most)):
        try:
            joins = another(chance.choice([Pin, Pin, Glue, Rope, Rope, Sheave, Coil, Gear, Pin if passive else Push]))
            starting(larger := design.with_things(*joins))
        except Refusal:
            continue
        design = larger
    return design


def mirrored(design):
    """Left for right. It is written from the meaning of each field, apart from the parts' own geometry."""

    def flipped(part):
        changes = {"x": WIDTH - part.x}
        changes |= {name: -getattr(part, name) for name in ("angle", "lean") if name in part.fields()}
        changes |= {"spin": -part.spin} if isinstance(part, Ball) else {}
        if isinstance(part, Ball | Block | Spring | Push | Fan):
            changes["direction"] = 180 - part.direction
        elif isinstance(part, Pin | Gear):
            changes["speed"] = -part.speed
        elif isinstance(part, Rope | Coil):
            changes["x2"] = WIDTH - part.x2
        elif isinstance(part, Wheel):
            changes |= {"speed": -part.speed, "phase": -part.phase}
        elif isinstance(part, Lever):
            changes["pivot"] = 1 - part.pivot
        elif isinstance(part, DrawnTrack):
            changes |= {"angle": part.angle, "flipped": not part.flipped}
        elif isinstance(part, Curve):
            changes["start"] = 180 - part.start - part.sweep
        elif isinstance(part, Pulley):
            changes |= {"left": part.right, "right": part.left}
            changes |= {"left_mass": part.right_mass, "right_mass": part.left_mass}
        return part.replace(**changes)

    return design.with_things(*map(flipped, design.things))


def shuffled(design, seed):
    """The same machine with its parts in another order and under other ids, and the new id of each old one."""
    chance = random.Random(seed)
    parts = chance.sample(design.parts, len(design.parts))
    ids = {"ball": "ball"} | {part.id: f"{chance.random():.6f}" for part in parts}

    def renamed(part):
        return part.retied(ids).replace(id=ids[part.id])

    return design.replace(ball=design.ball and renamed(design.ball), parts=map(renamed, parts)), ids


def pile(blocks=100, balls=50, seed=0):
    """Blocks and balls of mixed sizes, dropped together from a loose grid."""
    chance = random.Random(seed)
    kinds = chance.sample([Block] * blocks + [Ball] * balls, blocks + balls)
    parts = []
    for number, kind in enumerate(kinds):
        place = {"x": 150 + 50 * (number % 15) + chance.uniform(-3, 3), "y": 550 - 40 * (number // 15)}
        if kind is Block:
            size = {"width": chance.uniform(24, 40), "height": chance.uniform(16, 26), "angle": chance.uniform(-15, 15)}
        else:
            size = {"radius": chance.uniform(10, 16)}
        parts.append(kind(**place, **size))
    return scene(None, *parts)


def _around(radius, degrees):
    return {"x": 500 + radius * math.cos(math.radians(degrees)), "y": 290 + radius * math.sin(math.radians(degrees))}


def caged_ball():
    """It has a hundredth of a pixel to spare on every side."""
    bars = Ramp(x=489.99, y=290, angle=90), Ramp(x=510.01, y=290, angle=90), Ramp(x=500, y=279.99, angle=0)
    ball = Ball(x=500, y=290, radius=6, speed=300, direction=133, bounce=1, friction=0)
    return scene(ball, *bars, Wheel(**_around(61.01, 90), speed=0, grip=0), gravity=0)


def squeezed_ball():
    """Between light bobs and fast rollers."""
    bobs = (Pendulum(x=at["x"], y=at["y"] - 200, angle=0, mass=0.1) for at in (_around(34.01, n) for n in (0, 30, 60)))
    rollers = (Wheel(**_around(69.01, 90 + 30 * n), speed=(-20, 0, 20)[n % 3]) for n in range(9))
    return scene(Ball(x=500, y=290, speed=1500, direction=-66, bounce=1, friction=0), *bobs, *rollers)


def ring_of_wheels(mode):
    """Two hundred at full speed, all within half a pixel of one ball."""
    wheels = (
        Wheel(**_around(160.5, 1.8 * n), radius=120, speed=20 * (-1) ** n, mode=mode, phase=7.3 * n) for n in range(200)
    )
    return scene(Ball(x=500, y=290, radius=40, speed=1500, direction=40, bounce=1, friction=0), *wheels, gravity=2000)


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
    return scene(
        ball.replace(speed=speed, rolling="none", bounce=min(ball.bounce, 0.7), friction=max(ball.friction, 0.1)),
        *tiles,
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


def joined(*parts, gravity=G, **own):
    """As `scene`, with no ball of its own, so that the first ball is ball-1."""
    counts, named = Counter(), []
    for part in parts:
        counts[part.kind] += 1
        named.append(part.replace(id=f"{part.kind}-{counts[part.kind]}"))
    return Design(ball=None, parts=named, gravity=gravity, **own)


def cart(x=200, mass=2, wheel_mass=0.5, **motor):
    """block-1 on ball-1 and ball-2, on the floor. Any motor is on the left wheel."""
    wheels = [Ball(x=x + side, y=FLOOR - 20, radius=20, mass=wheel_mass, friction=1, bounce=0) for side in (-40, 40)]
    pins = [Pin(x=wheel.x, y=wheel.y, a=f"ball-{n}", b="block-1") for n, wheel in enumerate(wheels, 1)]
    return Block(x=x, y=FLOOR - 25, width=120, height=20, mass=mass), *wheels, pins[0].replace(**motor), pins[1]


def chain_of_links(count=20, load=100, angle=0, length=20):
    """Pinned end to end from the backboard, this many degrees below level, with a ball of `load` links' mass."""
    points = [offset((500, 100), angle, length * n) for n in range(count + 1)]
    middles = (offset(point, angle, length / 2) for point in points[:-1])
    links = [Block(x=x, y=y, width=length, height=4, angle=angle, mass=0.1) for x, y in middles]
    names = ["", *(f"block-{n + 1}" for n in range(count)), "ball-1"]
    pins = (Pin(x=x, y=y, a=names[n + 1], b=names[n]) for n, (x, y) in enumerate(points))
    return joined(*links, Ball(x=points[-1][0], y=points[-1][1], radius=10, mass=0.1 * load), *pins)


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
