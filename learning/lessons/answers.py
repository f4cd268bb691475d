"""An answer to a step, as its differences from the step's design. So it follows later edits to the rest."""

from collections.abc import Mapping
from typing import Any

from model.designs import buildfile, edits
from model.designs.design import Design
from model.parts.ball import OWN_BALL

Answer = Mapping[str, Any]
"""`values` by path, `added` parts as in a build file, and the ids of those `removed`."""


def answer_of(start: Design, design: Design) -> Answer:
    before, after = _by_id(start), _by_id(design)
    kept = [name for name in before if name in after and after[name]["type"] == before[name]["type"]]
    values = {f"{name}.{field}": it for name in kept for field, it in after[name].items() if it != before[name][field]}
    found = {
        "values": values | ({"gravity": design.gravity} if design.gravity != start.gravity else {}),
        "added": [part for name, part in after.items() if name not in kept],
        "removed": [name for name in before if name not in kept],
    }
    return {name: it for name, it in found.items() if it}


def answered(start: Design, answer: Answer) -> Design:
    design = edits.remove(start, answer["removed"]).design if answer.get("removed") else start
    if added := answer.get("added"):
        data = buildfile.to_data(design)
        for part in added:
            if part.get("id") == OWN_BALL and not design.ball:
                data["ball"] = {name: it for name, it in part.items() if name not in ("id", "type")}
            else:
                data["parts"].append(part)
        design = buildfile.from_data(data)
    return design.with_values(answer.get("values", {}))


def _by_id(design: Design) -> dict[str, dict[str, Any]]:
    data = buildfile.to_data(design)
    ball = [{"id": OWN_BALL, "type": design.ball.kind, **data["ball"]}] if design.ball else []
    return {part["id"]: part for part in (*ball, *data["parts"])}
