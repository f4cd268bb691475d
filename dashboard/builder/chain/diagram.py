"""The diagram of what set off what."""

from collections.abc import Sequence

from learning.words.wording import setting_off
from model.runs.chain import ChainStep, main_steps, steps_of
from model.runs.run import Link, Run


def diagram(run: Run) -> dict[str, object]:
    """The nodes to draw; when the count goes up; and when each part that is in no node is set off."""
    steps = steps_of(run)
    groups = _grouped(run, main_steps(steps))
    places = {group[0]: place for place, group in enumerate(groups)}
    drawn = {part for group in groups for step in group for part in step.parts}
    rises: list[float] = []
    for step in steps:
        rises += [step.t] * (step.depth - len(rises))
    others = {link.target: link.t for link in reversed(run.chain) if link.target not in drawn}
    nodes = [_node(run, group) | {"parent": group[0].parent and places[group[0].parent]} for group in groups]
    return {"nodes": nodes, "rises": rises, "others": sorted(others.values())}


def _grouped(run: Run, steps: Sequence[ChainStep]) -> list[list[ChainStep]]:
    """Parts of one kind that a gate lets go together, and that set off nothing, share a node."""
    parents = {step.parent for step in steps}
    groups: dict[object, list[ChainStep]] = {}
    for step in steps:
        gate = step.link.through if step.link and step not in parents and not step.parts[1:] else None
        groups.setdefault((gate, run.design.find(step.parts[0]).kind) if gate else step, []).append(step)
    return list(groups.values())


def _speed_at_gate(run: Run, link: Link) -> float | None:
    """Of the first crossing, which is the one that lets things go."""
    return next((it.speed_before for it in run.events if (it.kind, it.target) == ("gate", link.through)), None)


def _node(run: Run, group: Sequence[ChainStep]) -> dict[str, object]:
    first = group[0]
    return {
        "parts": [part for step in group for part in step.parts],
        "times": [t for step in group for t in (step.t, *(link.t for link in step.within))],
        "kind": run.design.find(first.parts[0]).noun if group[1:] else None,
        "isAssembly": len(first.parts) > 1 + len(first.within),
        "depth": first.depth,
        "through": first.link and first.link.through,
        "speed": first.link and _speed_at_gate(run, first.link),
        "text": first.link and setting_off(run, first.link),
    }
