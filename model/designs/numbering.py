"""Numbers that give each thing of a design a name of its own."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from model.geometry.board import BOUNDARIES
from model.parts import Part


def told_apart(things: Sequence[Part]) -> list[Part]:
    """One with no name and an odd id is numbered like its kind. Those that share a name are numbered in order."""
    if not any(thing.number or thing.has_odd_id or thing.appearance.label for thing in things):
        return list(things)
    own = {thing.id: thing.label_with(0).casefold() for thing in things}
    uses = Counter([*own.values(), *(name.casefold() for name in BOUNDARIES.values())])
    numbers: dict[str, Iterator[int]] = {}

    def number_for(thing: Part) -> int:
        if not (uses[own[thing.id]] > 1 if thing.appearance.label else thing.has_odd_id):
            return 0
        stem = (thing.appearance.label or thing.noun).casefold()
        # "Ball" is the first, so the next is Ball 2.
        free = numbers.setdefault(stem, count(2 if stem in uses and not thing.appearance.label else 1))
        number = next(it for it in free if thing.label_with(it).casefold() not in uses)
        uses[thing.label_with(number).casefold()] = 1
        return number

    return [it if (number := number_for(it)) == it.number else it.replace(number=number) for it in things]
