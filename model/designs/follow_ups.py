"""Values without which an edit would seem to do nothing: grip for a wheel, torque for a motor, air for a fan."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from model.designs.carrying import joined_to
from model.designs.design import Design
from model.designs.joining import MESH_GAP, hinges
from model.fields import Quantity
from model.geometry.bodies import CUBIC_PX
from model.geometry.joints import Motor, Stream
from model.language import amounts
from model.language.messages import Message
from model.parts import Part
from model.units import EARTH_AIR, TORQUE


class FollowUp(NamedTuple):
    """It is made in the same undo step as its edit, unless a lesson locks it."""

    path: str
    value: float
    note: str
    if_locked: str = ""


def follow_ups(before: Design, after: Design, changed: Sequence[Part]) -> tuple[FollowUp, ...]:
    """For the things that were added or set by hand."""
    earlier = {thing.id: thing for thing in before.things}
    changed = [after.find(thing.id) for thing in changed]  # Only there are those that share a name numbered.
    added = [thing for thing in changed if thing.id not in earlier]
    motors = (it for thing in changed for it in _torque(after, thing, earlier.get(thing.id)))
    return (*_grip(before, after), *motors, *_air(after, added))


def usable_torque(design: Design, thing: Part) -> float:
    """For a pin or gear: a round number that would lift all that is joined to it, at the rim of what it turns."""
    (motor,) = (joint for joint in thing.replace(torque=1).joints() if isinstance(joint, Motor))
    turned = motor.a or motor.b
    mass = sum(design.find(name).body().mass for name in joined_to(design, [turned]))
    piece = design.find(turned).placed()[0]
    reach = max(math.dist((thing.x, thing.y), corner) for corner in piece.core()) + piece.rounding
    needed = mass * reach * max(design.gravity, Design.fields()["gravity"].default)
    digit, field = 10 ** math.floor(math.log10(needed)), thing.fields()["torque"]
    assert isinstance(field, Quantity)
    return float(field.clamp(math.ceil(needed / digit) * digit))


def _grip(before: Design, after: Design) -> Iterator[FollowUp]:
    known = _on_axles(before)
    for name, wheel in _on_axles(after).items():
        if name not in known and wheel.wheel_friction and wheel.body().friction == wheel.fields()["friction"].default:
            note = Message(
                "{thing} works as a wheel now, so its friction was set to {friction} to make it grip.",
                thing=wheel.label,
                friction=amounts.exact(wheel.wheel_friction, ""),
            )
            yield FollowUp(f"{name}.friction", wheel.wheel_friction, note)


def _on_axles(design: Design) -> dict[str, Part]:
    ends = ((design.find(name), it.at) for it in hinges(design.things) if not it.rigid for name in (it.a, it.b) if name)
    return {thing.id: thing for thing, at in ends if math.dist((thing.x, thing.y), at) <= MESH_GAP}


def _torque(design: Design, thing: Part, earlier: Part | None) -> Iterator[FollowUp]:
    now, was = thing.values(), earlier.values() if earlier else {}
    if now.get("torque") == 0 and not was.get("torque") and now["speed"] not in (0, was.get("speed")):
        torque = usable_torque(design, thing)
        yield FollowUp(
            f"{thing.id}.torque",
            torque,
            Message(
                "A motor needs torque to turn, so {thing} was given {torque}.",
                thing=thing.label,
                torque=amounts.exact(torque, TORQUE),
            ),
            Message("{thing} has no torque, so the motor will not turn.", thing=thing.label),
        )


def _air(design: Design, added: Sequence[Part]) -> Iterator[FollowUp]:
    if not design.air and (thing := next(filter(needs_air, added), None)):
        yield FollowUp(
            "air",
            EARTH_AIR,
            Message("{thing} needs air, so the air was turned on. It slows everything that moves.", thing=thing.label),
            Message("{thing} needs air, and there is none in this step.", thing=thing.label),
        )


def needs_air(thing: Part) -> bool:
    """Whether it blows, or would rise in Earth's air."""
    body = thing.body()
    rises = body.bulk.volume * CUBIC_PX * EARTH_AIR > body.mass
    return rises or any(isinstance(joint, Stream) for joint in thing.joints())
