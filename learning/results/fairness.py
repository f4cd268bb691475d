"""What else changed between two rows, besides the variables that were meant to."""

import hashlib

from learning.comparing.changes import DESIGN, Change, changes
from learning.words import wording
from model.designs.carrying import joined_to
from model.designs.design import CONDITIONS, Design
from model.designs.variables import Variable, find_variable, value_title
from model.language.messages import Message, joined
from model.parts import Part

_PLACE = ("x", "y")


def rest_of(design: Design, *variables: Variable) -> str:
    """A digest of all but the variables. Designs that it tells apart may still have no `other_changes`."""
    changed = {path for variable in variables for path in variable.paths}

    def rest(thing: Part) -> dict[str, object]:
        return {name: getattr(thing, name) for name in thing.fields() if f"{thing.id}.{name}" not in changed}

    conditions = [getattr(design, name) for name in CONDITIONS if name not in changed]
    values = conditions, [(thing.kind, rest(thing)) for thing in design.things], *(it.held for it in variables)
    return hashlib.blake2s(repr(values).encode(errors="replace"), digest_size=8).hexdigest()


def other_changes(usual: Design, design: Design, *names: str) -> tuple[str, ...]:
    variables = [it for name in names if (it := find_variable(design, name))]
    # One change may hold two values of a part.
    sets = {
        it.target: tuple(name for same in variables if same.target == it.target for name in same.sets)
        for it in variables
    }
    meant = [(it._replace(sets=sets[it.target]), joined_to(design, [it.target]) - {it.target}) for it in variables]
    found = [
        change.text
        for change in changes(usual, design)
        if not any(_is_only_of(variable, change, with_it) for variable, with_it in meant)
    ]
    for variable in variables:
        earlier = find_variable(usual, variable.name)
        if (before := earlier.held if earlier else None) != (after := variable.held):
            label = design.label_of(variable.target)
            if isinstance(before, float) and isinstance(after, float):
                step = wording.from_to(before, after, "balls")
                found.append(joined((value_title(label, Message("Total mass")), step), ", "))
            else:
                found.append(Message("{thing} sits on another ramp", thing=label))
    return tuple(found)


def _is_only_of(variable: Variable, change: Change, with_it: set[str]) -> bool:
    """A block that grows where it stands shifts its centre too, and what is joined to it, within the same change."""
    own = [it for it in change.differences if not it.follows and not (it.target in with_it and it.field in _PLACE)]
    if not own or any(it.target != (variable.target or DESIGN) for it in own):
        return False
    fields = [it.field for it in own]
    return all(name in variable.sets for name in fields) or (fields[0] in variable.sets and fields[0] not in _PLACE)
