"""The reference data and certified values are those of NIST's Statistical Reference Datasets."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning.results.fitting import fitted
from model.errors import Refusal

NORRIS = """
0.2 0.1 337.4 338.8 118.2 118.1 884.6 888.0 10.1 9.2 226.5 228.1 666.3 668.5 996.3 998.5 448.6 449.1 777.0 778.9
558.2 559.2 0.4 0.3 0.6 0.1 775.5 778.1 666.9 668.8 338.0 339.3 447.5 448.9 11.6 10.8 556.0 557.7 228.1 228.3
995.8 998.0 887.6 888.8 120.2 119.6 0.3 0.3 0.3 0.6 556.8 557.6 339.1 339.3 887.2 888.0 999.0 998.5 779.0 778.9
11.1 10.2 118.3 117.6 229.2 228.9 669.1 668.4 448.9 449.2 0.5 0.2
"""
NO_INT_1 = " ".join(f"{x} {x + 70}" for x in range(60, 71))
DAN_WOOD = "1.309 2.138 1.471 3.421 1.490 3.597 1.565 4.340 1.611 4.882 1.680 5.660"


@pytest.mark.parametrize(
    ("shape", "pairs", "certified"),
    [
        ("line", NORRIS, [1.00211681802045, 0.429796848199937e-3, -0.262323073774029, 0.232818234301152]),
        ("proportion", NO_INT_1, [2.07438016528926, 0.165289256198347e-1]),
        ("power", DAN_WOOD, [0.76886226176, 0.01828197386, 3.8604055871, 0.051726610913]),
    ],
    ids=["Norris", "NoInt1", "DanWood"],
)
def test_constants_and_standard_errors_are_the_certified_ones(shape, pairs, certified):
    numbers = list(map(float, pairs.split()))
    fit = fitted(shape, numbers[::2], numbers[1::2])
    assert [number for constant in fit.constants for number in constant] == pytest.approx(certified, rel=1e-8)


@given(st.floats(1e-3, 1e3), st.floats(-3, 3), st.sampled_from([1e-4, 1, 1e4]))
def test_an_exact_power_is_found_at_any_scale(factor, power, scale):
    xs = [scale * step for step in (1, 2, 3, 5, 8)]
    fit = fitted("power", xs, [factor * x**power for x in xs])
    assert [it.value for it in fit.constants] == pytest.approx([factor, power], rel=1e-6, abs=1e-8)


@pytest.mark.parametrize(
    ("shape", "xs", "ys", "why"),
    [
        ("line", [1, 2], [1, 2], "at least 3"),
        ("proportion", [], [], "at least 2"),
        ("line", [2, 2, 2], [1, 2, 3], "at one value"),
        ("proportion", [0, 0], [1, 2], "at one value"),
        ("power", [0, 1, 2], [0, 1, 2], "above 0"),
    ],
)
def test_points_that_fix_no_curve_are_refused_with_the_reason(shape, xs, ys, why):
    with pytest.raises(Refusal, match=why):
        fitted(shape, xs, ys)
