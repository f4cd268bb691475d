"""Where things may start: between the boundaries, and none that are kept apart inside each other."""

from collections.abc import Iterable
from itertools import pairwise

from model.errors import Refusal
from model.geometry.board import FLOOR, WIDTH
from model.geometry.pieces import Point
from model.language import amounts
from model.language.messages import Message, joined
from model.parts import Part

TOUCH = 1e-9
"""Overlap in px that is only rounding error, so that things may start exactly touching."""
_LEFT = Message("{thing}: {name} is {value}, so it reaches {distance} past the left wall.")
_RIGHT = Message("{thing}: {name} is {value}, so it reaches {distance} past the right wall.")
_ABOVE = Message("{thing}: {name} is {value}, so it reaches {distance} above the ceiling.")
_BELOW = Message("{thing}: {name} is {value}, so it reaches {distance} below the floor.")
_SWINGS_BELOW = Message(
    "{thing}: {name} is {value}, so it reaches {distance} below the floor at the bottom of its swing."
)
_WITHIN = Message(
    "All of it must lie within x 0 to {width} and y 0 to {height}.",
    width=amounts.exact(WIDTH, "px"),
    height=amounts.exact(FLOOR, "px"),
)


def check_on_board(thing: Part) -> None:
    box = thing.box
    for field, excess, sentence in (
        ("x", -box.left, _LEFT),
        ("x", box.right - WIDTH, _RIGHT),
        ("y", -box.top, _ABOVE),
        ("y", box.bottom - FLOOR, _SWINGS_BELOW if thing.swings else _BELOW),
    ):
        if excess > TOUCH:
            name, value = thing.stated(field)
            distance = amounts.exact(float(f"{excess:.4g}"), "px")
            problem = sentence.format(thing=thing.label, name=name, value=value, distance=distance)
            raise Refusal(joined((problem, _WITHIN)), field=field)


def check_apart(things: Iterable[Part]) -> None:
    tiles = sorted(((tile.box, tile) for tile in things if tile.kept_apart), key=lambda entry: entry[0].left)
    for index, (box, tile) in enumerate(tiles):
        for other_box, other in tiles[index + 1 :]:
            if other_box.left >= box.right:
                break
            if other_box.top < box.bottom and box.top < other_box.bottom and tiles_overlap(tile, other):
                problem = Message(
                    "{thing}: x is {value}, which puts it inside {other}.",
                    thing=other.label,
                    value=other.stated("x")[1],
                    other=tile.label,
                )
                raise Refusal(joined((problem, other.overlap_rule)), field="x")


class Surroundings:
    """A design's parts, against which a changed one is checked without checking the whole design again."""

    def __init__(self, things: Iterable[Part]) -> None:
        self._boxes = {thing.id: (thing.box, thing) for thing in things if thing.kept_apart}

    def put(self, thing: Part) -> None:
        if thing.kept_apart:
            self._boxes[thing.id] = (thing.box, thing)

    def check(self, *things: Part) -> None:
        """Refuse things that could not start here, each in place of any of its own id."""
        for thing in things:
            check_on_board(thing)
        tiles = {thing.id: thing for thing in things if thing.kept_apart}
        near = {
            name: other
            for left, top, right, bottom in (tile.box for tile in tiles.values())
            for name, (box, other) in self._boxes.items()
            if box.left < right and left < box.right and box.top < bottom and top < box.bottom and name not in tiles
        }
        if len(near) + len(tiles) > 1:
            check_apart([*near.values(), *tiles.values()])


def tiles_overlap(one: Part, other: Part) -> bool:
    return _overlap(one.placed()[0].core(), other.placed()[0].core())


def _overlap(first: list[Point], second: list[Point]) -> bool:
    """Two rectangles overlap unless a line along one of their sides separates them."""
    for corners in (first, second):
        for (x0, y0), (x1, y1) in pairwise(corners[:3]):
            side = complex(x1 - x0, y1 - y0)
            axis = side / abs(side)
            one, two = ([x * axis.real + y * axis.imag for x, y in shape] for shape in (first, second))
            if min(max(one), max(two)) - max(min(one), min(two)) <= TOUCH:
                return False
    return True
