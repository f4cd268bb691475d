"""What else changed between two rows, besides the variable that was meant to."""

import hashlib

from learning.comparing.changes import DESIGN, Change, changes
from learning.words import wording
from model.design import Design
from model.parts import Ball, Part, Pulley
from model.variables import MASS_DIFFERENCE, RELEASE_HEIGHT, Variable, find_variable, ramp_under

_PLACE = ("x", "y")


def rest_of(design: Design, variable: Variable) -> str:
    """A digest of all but the variable. Designs that it tells apart may still have no `other_changes`."""

    def rest(thing: Part) -> dict[str, object]:
        return {
            name: it for name, it in thing.values().items() if thing.id != variable.target or name not in variable.sets
        }

    gravity = None if variable.name == "gravity" else design.gravity
    values = gravity, [(thing.kind, rest(thing)) for thing in design.things], _held(design, variable)
    return hashlib.blake2s(repr(values).encode(errors="replace"), digest_size=8).hexdigest()


def other_changes(usual: Design, design: Design, name: str) -> tuple[str, ...]:
    variable = find_variable(design, name)
    assert variable is not None
    found = [change.text for change in changes(usual, design) if not _is_only_of(variable, change)]
    if (before := _held(usual, variable)) != (after := _held(design, variable)):
        label = design.label_of(variable.target)
        if isinstance(before, float) and isinstance(after, float):
            found.append(f"{label} total mass, {wording.from_to(before, after, 'balls')}")
        else:
            found.append(f"{label} sits on another ramp")
    return tuple(found)


def _held(design: Design, variable: Variable) -> object:
    """What a variable that stands for two fields leaves as it is."""
    thing = design.find(variable.target) if variable.target else None
    if variable.field == MASS_DIFFERENCE and isinstance(thing, Pulley):
        return round(thing.left_mass + thing.right_mass, 8)
    if variable.field == RELEASE_HEIGHT and isinstance(thing, Ball):
        return getattr(ramp_under(design, thing), "id", None)
    return None


def _is_only_of(variable: Variable, change: Change) -> bool:
    """A block that grows where it stands shifts its centre too, within the same change."""
    if any(it.target != (variable.target or DESIGN) for it in change.differences):
        return False
    fields = [it.field for it in change.differences]
    return all(name in variable.sets for name in fields) or (fields[0] in variable.sets and fields[0] not in _PLACE)
