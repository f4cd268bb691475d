import math
import re
from pathlib import Path

import pytest

from learning.reports import sketch
from model.designs.design import Design
from model.parts import PART_TYPES, Block, Curve, Domino, Ramp
from model.simulate import simulate


def ends(path):
    """The points that a path's lines and arcs end at."""
    return [complex(float(x), float(y)) for x, y in re.findall(r"(-?[\d.]+),(-?[\d.]+)", path)]


def test_a_turned_block_is_drawn_through_its_corners():
    (piece,) = Block(x=100, y=200, width=60, height=40, angle=90).placed()
    assert ends(sketch.outline(piece)) == [120 + 230j, 80 + 230j, 80 + 170j, 120 + 170j]


@pytest.mark.parametrize("sweep", [10, 200, 360])
def test_a_curve_is_drawn_along_both_faces(sweep):
    (piece,) = Curve(x=500, y=300, radius=100, start=30, sweep=sweep).placed()
    outward = [complex(math.cos(turn), math.sin(turn)) for turn in map(math.radians, (30, 30 + sweep / 2, 30 + sweep))]
    around = [*(104 * way for way in outward), *(96 * way for way in outward[::-1]), 104 * outward[0]]
    assert ends(sketch.outline(piece)) == pytest.approx([500 + 300j + point for point in around], abs=0.08)


@pytest.mark.parametrize(("y", "brackets"), [(580, 0), (296, 0), (250, 1)])
def test_a_tile_has_a_bracket_only_where_nothing_is_under_it(y, brackets):
    design = Design(ball=None, parts=[Ramp(id="r", x=500, y=300, angle=0), Domino(id="d", x=500, y=y)])
    assert len(sketch.figures(simulate(design), 0)) == 2 + brackets


def test_the_palette_is_the_pages_own():
    light = (Path(__file__).parents[3] / "dashboard/ui/tokens.css").read_text("utf-8").partition("}")[0]
    assert sketch.PALETTE.items() <= dict(re.findall(r"--([\w-]+): (#\w+);", light)).items()


@pytest.mark.parametrize("kind", PART_TYPES.values())
def test_every_piece_has_an_outline(kind):
    for piece in kind().placed():
        assert len(set(ends(sketch.outline(piece)))) >= (3 if piece.look.form == "point" else 4)
