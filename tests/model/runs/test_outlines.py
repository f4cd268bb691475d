import math

import numpy as np
import pytest

from model.parts import Ball, Block, Curve, Ramp
from model.runs.outlines import gap_between, outline, outline_during
from model.simulate import simulate
from tests.model.random_scenes import random_scene

BOX = Block(x=500, y=300, width=60, height=40)


@pytest.mark.parametrize(
    ("one", "other", "width", "normal"),
    [
        (Ball(x=530, y=340), Ball(x=500, y=300), 50 - 28, 0.6 + 0.8j),
        (Ball(x=560, y=360), BOX, 50 - 14, 0.6 + 0.8j),
        (Block(x=500, y=250), BOX, 10, -1j),
        (Block(x=500, y=263), BOX, -3, -1j),
        (Block(x=600, y=300, width=40, angle=45), BOX, 70 - 20 * math.sqrt(2), 1),
        (Ramp(x=500, y=305, angle=0), Block(x=500, y=300, width=400, height=20), -9, 1j),
        (Ball(x=500, y=380), Curve(x=500, y=300, start=0, sweep=180), 120 - 4 - 80 - 14, -1j),
        (Block(x=500, y=460), Curve(x=500, y=300, start=0, sweep=180), 440 - 424, 1j),
    ],
)
def test_gaps_worked_out_by_hand(one, other, width, normal):
    gap, back = gap_between(outline(one), outline(other)), gap_between(outline(other), outline(one))
    assert (gap.width[0], back.width[0]) == pytest.approx((width, width), abs=0.011)
    assert (gap.normal[0], -back.normal[0]) == pytest.approx((normal, normal), abs=0.02)


@pytest.mark.parametrize("seed", range(12))
def test_an_outline_is_where_the_parts_pieces_are(seed):
    run = simulate(random_scene(seed), seconds=1)
    for part in run.design.things:
        solid = [piece for piece in part.placed(run.pose(part, -1)) if piece.solid]
        if solid and not any(piece.sweep for piece in solid):
            boxes = np.array([piece.box() for piece in solid])
            found = outline_during(run, part, run.t).boxes()[:, -1]
            assert found == pytest.approx([*boxes.min(0)[:2], *boxes.max(0)[2:]], abs=1e-6)
