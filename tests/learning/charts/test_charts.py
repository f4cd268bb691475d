from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning.charts.axes import ChartAxis, round_steps
from learning.charts.svg import Polyline, chart

SIZES = st.floats(1e-9, 1e12)


@given(SIZES)
def test_a_step_is_the_least_round_number_that_is_large_enough(least):
    rounds = [float(f"{digit}e{power}") for power in range(-10, 14) for digit in (1, 2, 5)]
    step = round_steps(least)[0]
    assert any(step == pytest.approx(it, rel=1e-12, abs=0) for it in rounds)
    assert step >= least and not any(least * 1.000001 < it < step * 0.999999 for it in rounds)


@pytest.mark.parametrize("largest", [0, 0.3, 1, 5.99, 6, 6.01, 447.2, 600, 1e14])
@pytest.mark.parametrize("least", [0, -0.4, -7, -450])
def test_an_axis_covers_its_values_in_a_few_steps(least, largest):
    axis = ChartAxis.around(least, largest)
    assert -1e-11 <= axis.share(least) <= axis.share(largest) <= 1 + 1e-11 and 3 <= len(axis.ticks) <= 7


def test_marks_stand_where_their_values_are_on_the_axes():
    across, up = ChartAxis.between(-1, 3, "<t>"), ChartAxis.around(0, 400, scale=0.01)
    drawn = chart(across, up, [Polyline([-1, 1], [0, 400], "red")], dots=[(0, 100, False)], error_bars=[(2, 200, 40)])
    svg = ElementTree.fromstring(f"<svg>{drawn}</svg>")
    assert [it.text for it in svg.findall("text")] == [*"01234", "−1", *"0123", "<t>"]
    assert (svg.find("circle").get("cx"), svg.find("circle").get("cy")) == ("25.00%", "75.00%")
    assert svg.find("svg[@x='75.00%']/line").attrib == {"y1": "60.00%", "y2": "40.00%"}
    assert svg.find("svg[@viewBox='0 0 510 288']/polyline").get("points") == "0.0,288.0 255.0,0.0"
