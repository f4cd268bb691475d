"""What a design's joining parts make of it: assemblies, meshing gears, and the paths of ropes."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise, product
from typing import NamedTuple

from model.errors import Refusal
from model.geometry.board import WIDTH
from model.geometry.bodies import Motion
from model.geometry.joints import BACKBOARD, Anchor, Cord, Hinge
from model.geometry.pieces import Point
from model.language import amounts
from model.language.messages import Message
from model.parts import Part
from model.parts.part import Drive

MESH_GAP = 2.0
"""px. Gears mesh if their rims are this near, and turn together if their centres are."""
SHORTEST_LEG = 2.0
"""px from one point of a rope or coil to the next. With less, it would have no direction."""


class Gearing(NamedTuple):
    a: Part
    b: Part
    shares_axle: bool
    """Otherwise their teeth mesh."""


def groups(pairs: Iterable[tuple[str, str]]) -> list[list[str]]:
    """The ids that lead to each other through these pairs. The backboard leads nowhere."""
    found: dict[str, list[str]] = {}
    for pair in pairs:
        ours = [found.setdefault(name, [name]) for name in pair if name != BACKBOARD]
        if len(ours) == 2 and ours[0] is not ours[1]:
            smaller, larger = sorted(ours, key=len)
            larger += smaller
            found.update(dict.fromkeys(smaller, larger))
    return list({id(group): group for group in found.values()}.values())


def hinges(things: Iterable[Part]) -> list[Hinge]:
    return [joint for thing in things for joint in thing.joints() if isinstance(joint, Hinge)]


def assemblies(things: Iterable[Part]) -> list[list[str]]:
    """The things that are pinned or glued together. One that is only fixed to the backboard is an assembly too."""
    return groups((hinge.a, hinge.b) for hinge in hinges(things))


def assembly_of(things: Iterable[Part]) -> dict[str, list[str]]:
    """By the id of each thing that is pinned or glued."""
    return {name: group for group in assemblies(things) for name in group}


def glued_down(things: Iterable[Part]) -> set[str]:
    """What glue holds to the backboard, directly or through other things."""
    glued = [(hinge.a, hinge.b) for hinge in hinges(things) if hinge.rigid]
    held = {name for pair in glued if BACKBOARD in pair for name in pair}
    return {name for group in groups(glued) if not held.isdisjoint(group) for name in group}


def as_joined(things: Sequence[Part]) -> Sequence[Part]:
    """The things as they are run: what is pinned or glued must be able to turn, and is launched with the rest."""
    if not (found := assemblies(things)):
        return things
    by_id, fixed = {thing.id: thing for thing in things}, on_backboard(things)
    for names in found:
        members = [by_id[name].able_to_turn for name in names]
        by_id |= {it.id: it for it in (_launched_together(members) if fixed.isdisjoint(names) else members)}
    return list(by_id.values())


def on_backboard(things: Iterable[Part]) -> set[str]:
    return {hinge.a or hinge.b for hinge in hinges(things) if BACKBOARD in (hinge.a, hinge.b)}


def _launched_together(members: list[Part]) -> list[Part]:
    """Free things that are given one speed between them all have it, once any gate that they wait for is crossed."""
    launched = {body.velocity: it for it in members if any((body := it.body()).velocity)}
    gates = {it.references().get("waits_for", "") for it in members} - {""}
    if len(launched) != 1 or len(gates) > 1 or any(it.body().motion is not Motion.FREE for it in members):
        return members
    values = next(iter(launched.values())).values()
    return [
        it.replace(speed=values["speed"], direction=values["direction"], waits_for="".join(gates)) for it in members
    ]


def gearings(things: Iterable[Part]) -> Iterator[Gearing]:
    gears = [(thing, thing.pitch_radius) for thing in things if thing.pitch_radius]
    for (one, radius), (other, other_radius) in combinations(gears, 2):
        distance = math.dist((one.x, one.y), (other.x, other.y))
        if distance <= MESH_GAP or abs(distance - radius - other_radius) <= MESH_GAP + 1e-9:
            yield Gearing(one, other, distance <= MESH_GAP)


def passing_through(things: Sequence[Part]) -> set[frozenset[str]]:
    """The pairs that never meet. What is glued together counts as one thing."""
    joins = [hinge for hinge in hinges(things) if BACKBOARD not in (hinge.a, hinge.b)]
    rigid = groups((hinge.a, hinge.b) for hinge in joins if hinge.rigid)
    with_it = {name: tuple(group) for group in rigid for name in group}
    sides = {(with_it.get(hinge.a, (hinge.a,)), with_it.get(hinge.b, (hinge.b,))) for hinge in joins}
    pinned = {frozenset((a, b)) for ones, others in sides for a in ones for b in others if a != b}
    geared = list(gearings(things))
    # Gears on one axle lie behind each other, so one that meshes with the smaller passes the larger.
    axles = {name: group for group in groups((a.id, b.id) for a, b, shared in geared if shared) for name in group}
    beside = (product(axles.get(a.id, [a.id]), axles.get(b.id, [b.id])) for a, b, _ in geared)
    return pinned | {frozenset(pair) for pairs in beside for pair in pairs if pair[0] != pair[1]}


def tied_pairs(things: Sequence[Part]) -> set[tuple[str, str]]:
    """Each two things, or a thing and the backboard, that act on each other through a pin, glue, a cord or teeth."""
    by_id = {thing.id: thing for thing in things}
    cords = (it for thing in things if thing.anchors() for it in thing.joints() if isinstance(it, Cord))
    pairs = {pair for cord in cords for pair in combinations(sorted({it.on for it in path_of(cord, by_id)}), 2)}
    return pairs | {(it.a, it.b) for it in hinges(things)} | {(it.a.id, it.b.id) for it in gearings(things)}


def path_of(cord: Cord, things: Mapping[str, Part]) -> list[Anchor]:
    """Its ends, with its sheaves between them. The end of a rope on a gear is the drum that it winds on."""
    path = [things[it].anchors()[0] if isinstance(it, str) else it for it in cord.path]
    for end, beside, way in () if cord.stretches else ((0, 1, 1), (-1, -2, -1)):
        if path[end].on != path[beside].on and (gear := things.get(path[end].on)) and (drum := gear.winch()):
            path[end] = _on_drum(gear, drum, path[end].at, path[beside], way)
    return path


def _on_drum(gear: Part, drum: Drive, tied_at: Point, beside: Anchor, way: int) -> Anchor:
    """The rope leaves on the side where it was tied. If it was tied in line, the gear's own motor winds it in."""
    axle, radius = complex(gear.x, gear.y), drum.radius
    along = way * (complex(*beside.at) - axle)
    if abs(along) < radius + abs(beside.drum) + SHORTEST_LEG:  # It has no room to leave the drum.
        return Anchor(gear.id, tied_at)
    right = 1j * along / abs(along)
    winding_in = way * drum.speed
    sides = ((complex(*tied_at) - axle) / right).real, winding_in, right.real * (gear.x - WIDTH / 2), -right.imag
    return Anchor(gear.id, (gear.x, gear.y), math.copysign(radius, next((it for it in sides if abs(it) > 1e-6), 1)))


def check_joints(things: Sequence[Part]) -> None:
    """Their references are known to be right."""
    by_id = {thing.id: thing for thing in things}
    for thing in things:
        for joint in thing.joints() if thing.anchors() else ():
            if isinstance(joint, Hinge) and joint.a == joint.b:
                raise thing.refusal("b", Message("it must join two different things."))
            if isinstance(joint, Cord):
                _check_path(thing, path_of(joint, by_id))


def _check_path(thing: Part, path: Sequence[Anchor]) -> None:
    if any(math.dist(one.at, other.at) < SHORTEST_LEG for one, other in pairwise(path)):
        raise Refusal(
            "{thing} must go at least {distance} from each end or sheave to the next.",
            thing=thing.label,
            distance=amounts.exact(SHORTEST_LEG, "px"),
        )
