"""Which thing of one design is which of another, whatever their ids and their order."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Literal

from model.designs.blueprints import place_fields
from model.designs.design import Design
from model.fields import Reference, References
from model.parts import Part

Pair = tuple[Part | None, Part | None]
"""The same thing in the first design and in the second, or None where it is missing."""
Clue = Literal["id", "everything", "values", "shape", "kind"]
BY_ID: Sequence[Clue] = ("id", "everything", "values", "shape", "kind")
BY_VALUES: Sequence[Clue] = ("everything", "values", "id", "shape", "kind")
BY_SHAPE: Sequence[Clue] = ("shape", "everything", "values", "id", "kind")


def paired(first: Design, second: Design, clues: Sequence[Clue]) -> list[Pair]:
    """Each clue pairs what the clues before it have left. The pairs are in the order of the designs' things."""
    olds, news = ({thing.id: thing for thing in design.things} for design in (first, second))
    partners: dict[str, Part] = {}
    for clue in clues:
        alike: dict[Hashable, tuple[list[Part], list[Part]]] = defaultdict(lambda: ([], []))
        for side, (design, left) in enumerate(((first, olds), (second, news))):
            for thing in sorted(left.values(), key=lambda thing: (thing.x, thing.y)):
                alike[_key(design, thing, clue)][side].append(thing)
        for before, after in alike.values():
            # The weak clues count only where they leave no choice.
            if {"shape": len(before) == len(after), "kind": len(before) == len(after) == 1}.get(clue, True):
                for old, new in zip(before, after, strict=False):
                    partners[news.pop(new.id).id] = olds.pop(old.id)
    kept: list[Pair] = [(partners[new.id], new) for new in second.things if new.id in partners]
    return [*kept, *((old, None) for old in olds.values()), *((None, new) for new in news.values())]


def identity(design: Design, thing: Part) -> Hashable:
    """All that matters of a thing: its kind, its values, and the same of what it names."""
    named = ((name, identity(design, design.find(target))) for name, target in thing.references().items())
    return _values(thing, "id"), *named


def _key(design: Design, thing: Part, clue: Clue) -> Hashable:
    match clue:
        case "id":
            return thing.kind, thing.id
        case "everything":
            return identity(design, thing)
        case "values":
            return _values(thing, "id")
        case "shape":
            return _values(thing, "id", *place_fields(type(thing)))
        case "kind":
            return thing.kind


def _values(thing: Part, *without: str) -> Hashable:
    names = (name for name, field in thing.fields().items() if not isinstance(field, Reference | References))
    return thing.kind, *(getattr(thing, name) for name in names if name not in without)
