"""Seeded random builds, and changes to a build that must not change its run."""

import random
from functools import cache

from model.designs.design import Design, free_id
from model.designs.placement import Surroundings
from model.errors import Refusal
from model.fields import Choice, Quantity
from model.geometry.board import FLOOR, WIDTH
from model.geometry.pieces import offset
from model.parts import (
    PART_TYPES,
    Ball,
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
    Pin,
    Pulley,
    Push,
    Rope,
    Sheave,
    Spring,
    Wheel,
)
from model.simulate import starting
from tests.model.scenes import scene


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
