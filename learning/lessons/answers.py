"""An answer to a step, as its differences from the step's design. So it follows later edits to the rest."""

from collections.abc import Mapping
from typing import Any

from model.designs import buildfile
from model.designs.design import CONDITIONS, Design
from model.fields import Reference
from model.parts.ball import OWN_BALL

Answer = Mapping[str, Any]
"""`values` by path, `added` parts as in a build file, and the ids of those `removed`."""


def answer_of(start: Design, design: Design) -> Answer:
    before, after = _by_id(start), _by_id(design)
    kept = [name for name in before if name in after and after[name]["type"] == before[name]["type"]]
    values = {f"{name}.{field}": it for name in kept for field, it in after[name].items() if it != before[name][field]}
    found = {
        "values": values | {name: it for name in CONDITIONS if (it := getattr(design, name)) != getattr(start, name)},
        "added": [part for name, part in after.items() if name not in kept],
        "removed": [name for name in before if name not in kept],
    }
    return {name: it for name, it in found.items() if it}


def answered(start: Design, answer: Answer) -> Design:
    """All at once: a rope may be tied to an added part in place of a removed one."""
    parts, values = _by_id(start), dict(answer.get("values", {}))
    gone = {start.find(name).id: "" for name in answer.get("removed", ())}
    for thing in start.things:
        if thing.id in gone:
            del parts[thing.id]
            continue
        # What was fixed to a removed thing, and is neither removed nor tied anew, no longer fits.
        loosed = thing if thing.anchors() else thing.retied(gone)
        for name, field in thing.fields().items():
            if name != "id" and (path := f"{thing.id}.{name}") in values:
                parts[thing.id][name] = values.pop(path)
            elif isinstance(field, Reference):
                parts[thing.id][name] = getattr(loosed, name)
    listed = [*parts.values(), *answer.get("added", ())]
    own = next((part for part in listed if part.get("id") == OWN_BALL), None)
    ball = own and {name: it for name, it in own.items() if name not in ("id", "type")}
    data = buildfile.to_data(start) | {"ball": ball, "parts": [part for part in listed if part is not own]}
    design = buildfile.from_data(data)
    return design.with_values(values) if values else design


def _by_id(design: Design) -> dict[str, dict[str, Any]]:
    data = buildfile.to_data(design)
    ball = [{"id": OWN_BALL, "type": design.ball.kind, **data["ball"]}] if design.ball else []
    return {part["id"]: part for part in (*ball, *data["parts"])}
