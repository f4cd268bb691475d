"""Sweeps, variables and real tables of things that are joined, in air, or with values that are unset."""

import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.designs import edits
from model.designs.design import Design
from model.designs.joining import gearings
from model.designs.variables import in_effect
from model.parts import Ball, Block, Ramp
from model.runs.outlines import gap_between, outline
from model.simulate import simulate
from model.what_if.misplacement import Misplacer
from model.what_if.sweep import Sweep, SweepAxis
from tests.learning.scenes import joined
from tests.model.what_if.test_sweep import assert_each_cell_is_its_own_run


def test_a_cell_whose_rope_would_have_no_length_is_invalid():
    sweep = Sweep(joined().with_ending(0.1), [SweepAxis("sheave-1.x", 690, 710, 3), SweepAxis("air", 0, 20, 2)])
    assert assert_each_cell_is_its_own_run(sweep) == {"timeout", "invalid"}


def test_air_is_varied_for_things_that_are_not_joined():
    design = Design(ball=Ball(x=100, y=500, radius=40, mass=0.05), parts=[], seconds=5)
    cells = Sweep(design, [SweepAxis("air", 0, 1.2, 2)], measures=["ball.top_height"]).cells()
    assert [cell.outcome for cell in cells] == [simulate(design.replace(air=it)).outcome for it in (0, 1.2)]
    assert [cell.measures["ball.top_height"] for cell in cells] == pytest.approx([40, 500], abs=1)


def test_only_a_sweep_that_carries_moves_a_ropes_end_with_its_block():
    axes = [SweepAxis("block-3.y", 320, 400, 2), SweepAxis("rope-1.slack", 0, 10, 2)]
    ends = [Sweep(joined(), axes, carries=it).design_at(3).find("rope-1") for it in (False, True)]
    assert [(rope.y2, rope.slack) for rope in ends] == [(300, 10), (380, 10)]


@pytest.mark.parametrize(
    "path", ["block-1.static_friction", "ramp-1.friction", "ramp-1.static_friction", "ramp-1.bounce"]
)
def test_an_unset_value_set_to_what_it_is_in_effect_gives_the_same_run(path):
    block = Block(id="block-1", x=300, y=200, angle=30, friction=0.3, bounce=0.4)
    design = Design(ball=None, seconds=1.5, parts=[block, Ramp(id="ramp-1", x=350, y=320, length=500, angle=30)])
    assert in_effect(design, path) == (0.4 if path.endswith("bounce") else 0.3)
    runs = (simulate(it) for it in (design, design.with_values({path: in_effect(design, path)})))
    assert np.array_equal(*(run.tracks["block-1"].x for run in runs))


@given(st.integers(0, 1000), st.floats(1, 30))
def test_joined_things_are_misplaced_as_one_with_what_is_fixed_on_them(seed, amount):
    design = joined()
    copy = Misplacer(design, amount).copy(random.Random(seed))

    def shift(name, x="x", y="y"):
        before, after = design.find(name), copy.find(name)
        return pytest.approx((getattr(after, x) - getattr(before, x), getattr(after, y) - getattr(before, y)), abs=1e-6)

    car = ("ball-2", "ball-3", "block-2", "pin-1", "pin-2", "glue-1", "push-1", "rope-1")
    assert all(shift(name) == shift("block-1").expected for name in car)
    assert shift("rope-1", "x2", "y2") == shift("block-3").expected
    assert shift("gear-1") == shift("gear-2").expected and len(list(gearings(copy.things))) == 1
    assert all(0 < math.hypot(*shift(name).expected) <= amount * 2**0.5 for name in ("block-1", "sheave-1", "coil-1"))


@given(st.integers(0, 1000))
def test_a_cart_is_put_down_on_both_wheels_on_a_ramp_that_has_tilted(seed):
    table = Design(ball=None, parts=[Ramp(id="ramp-1", x=500, y=400, length=600, angle=0)])
    copy = Misplacer(edits.add(table, "block", [(500, 363)], 2).design, 10).copy(random.Random(seed))
    ramp = copy.find("ramp-1")
    assert ramp.angle and copy.find("block-1").angle == pytest.approx(ramp.angle)
    gaps = [gap_between(outline(wheel), outline(ramp)).width[0] for wheel in copy.parts_of(Ball)]
    assert gaps == pytest.approx([0, 0], abs=1e-6)
