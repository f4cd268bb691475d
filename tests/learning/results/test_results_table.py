import json
import math
import re
from dataclasses import replace
from functools import cache
from itertools import product
from statistics import fmean, stdev

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning.classroom import work
from learning.exports.scaling import for_reader
from learning.reports.report import lab_report
from learning.results.analysis import StraightLine, analysis_of, stored_line
from learning.results.exports import graph_tables
from learning.results.fitting import SHAPES
from learning.results.graph import FORMS
from learning.results.labels import measure_label, variable_label
from learning.results.picture import picture
from learning.results.table import MOST_ROWS, Plot, ResultsCell, ResultsRow, started
from learning.results.tablefile import from_data, to_data
from model.designs.design import Design
from model.designs.variables import find_variable, variables_of
from model.errors import Refusal
from model.language.reader import Reader
from model.parts import Ball, Block, Coil, Push
from model.runs.measures import measures_of
from model.simulate import simulate
from model.units import GRAVITIES, METRES, PIXELS
from tests.learning.results.practicals import practicals
from tests.learning.scenes import every_kind

VALUES = {
    "pendulum": (50, 100, 200, 300),
    "sliding": (50, 100, 200, 350),
    "rolling": (50, 100, 200, 350),
    "spring": (0.5, 1, 2, 4),
    "buckets": (0.1, 0.5, 1, 2),
}


def run_at(name, value, design=None):
    design = design or practicals()[name].design
    return simulate(find_variable(design, practicals()[name].changed).set_in(design, value).design)


@cache
def table_of(name, gravity=981):
    practical = practicals()[name]
    results = started(practical.design, practical.changed, practical.measured, 7)
    for value in VALUES[name]:
        results = results.with_run(run_at(name, value, practical.design.replace(gravity=gravity)), str(value))
    return results


def analysed(results, units=METRES, **plot):
    return analysis_of({"": results}, Plot(**plot), units)


def constant_in(analysis):
    return float(re.search(r"[gk] = ([\d.]+) ±", analysis.law)[1])


@pytest.mark.parametrize("planet", ["Earth", "Mars", "Jupiter"])
@pytest.mark.parametrize("name", VALUES)
def test_each_practical_gives_its_constant_within_one_per_cent(name, planet):
    results = table_of(name, GRAVITIES[planet])
    analysis = analysed(results, up="plain" if name == "buckets" else "square", shape="line")
    assert not any(results.also_changed)
    assert constant_in(analysis) == pytest.approx(40 if name == "spring" else GRAVITIES[planet] / 100, rel=0.01)
    *_, (_, symbol, value, _, unit) = graph_tables(analysis)[1].rows
    assert (symbol, unit) == (("k", "N/m") if name == "spring" else ("g", "m/s²"))
    assert value == pytest.approx(constant_in(analysis), rel=0.001)


HUNG = Design(ball=Ball(x=500, y=150), parts=[Coil(id="coil-1", x=500, y=50, x2=500, y2=150, b="ball", damping=10)])
PUSHED = Design(
    ball=None,
    seconds=1,
    parts=[Block(id="block-1", x=100, y=560, mass=2, friction=0), Push(id="push-1", x=100, y=560, on="block-1")],
)


@pytest.mark.parametrize("units", [PIXELS, METRES])
@pytest.mark.parametrize(
    ("design", "changed", "values", "measured", "plot", "constant"),
    [
        (HUNG, "ball.mass", (1, 2, 3), "coil-1.extension", {}, ("k", 50, "balls/s²")),
        (PUSHED, "push-1.force", (200, 400, 600), "block-1.acceleration", {}, ("m", 2, "balls")),
        (PUSHED, "block-1.mass", (1, 2, 4), "block-1.acceleration", {"across": "inverse"}, ("F", 500, "balls·px/s²")),
        (PUSHED, "block-1.mass", (1, 2, 4), "block-1.acceleration", {"up": "inverse"}, ("F", 500, "balls·px/s²")),
    ],
)
def test_hookes_and_newtons_laws_give_their_constants(design, changed, values, measured, plot, constant, units):
    results = started(design, changed, measured, 7)
    for value in values:
        results = results.with_run(simulate(design.with_values({changed: value})), str(value))
    *_, (_, symbol, value, _, unit) = graph_tables(analysed(results, units, shape="line", **plot))[1].rows
    expected = pytest.approx(units.value(*constant[1:]), rel=1e-3)
    assert (symbol, value, unit) == (constant[0], expected, units.unit(constant[2]))


def test_a_row_joins_the_set_up_that_an_earlier_release_stored_under_another_digest():
    results = table_of("spring")
    rows, ((_, build),) = tuple(replace(row, setup="old") for row in results.rows), results.builds
    stored = replace(results, rows=rows, builds=(("old", build),), flags=(("old", ()),))
    design = practicals()["spring"].design.replace(gravity=981)
    assert stored.with_run(run_at("spring", 3, design), "new").rows[-1].setup == "old"


@pytest.mark.parametrize("name", VALUES)
def test_a_law_is_named_only_after_a_fit_on_axes_that_straighten_it_and_is_then_true(name):
    named = 0
    for across, up, shape in product(FORMS, FORMS, [None, *SHAPES]):
        analysis = analysed(table_of(name), across=across, up=up, shape=shape)
        if analysis.law:
            named += 1
            assert shape and constant_in(analysis) == pytest.approx(40 if name == "spring" else 9.81, rel=0.01)
    assert named >= 2


def test_slopes_carry_their_units_and_a_power_finds_the_root():
    results = table_of("pendulum")
    assert [it.unit for it in analysed(results, up="square", shape="line").constants] == ["s²/m", "s²"]
    assert analysed(results, PIXELS, across="root", shape="proportion").constants[0].unit == "s/√px"
    factor, power = (it.estimate.value for it in analysed(results, shape="power").constants)
    assert (factor, power) == pytest.approx((2 * math.pi / math.sqrt(9.81), 0.5), rel=0.003)


def test_a_row_with_another_change_is_flagged_even_if_it_came_first():
    practical = practicals()["pendulum"]
    results = started(practical.design, practical.changed, practical.measured, 7)
    results = results.with_run(run_at("pendulum", 80, practical.design.replace(gravity=162)), "slip")
    for value in (100, 120):
        results = results.with_run(run_at("pendulum", value), str(value))
    assert results.also_changed == [("Gravity, 981 px/s² → 162 px/s²",), (), ()]
    assert [point.flagged for point in analysed(results).graph.points] == [True, False, False]
    assert [point.row for point in analysed(results.leaving_out("slip", True)).graph.points] == [2, 3]
    assert results.leaving_out("slip", True).leaving_out("slip", False).rows == results.rows
    assert results.with_run(run_at("pendulum", 100), "100") is results


def test_a_change_of_the_buckets_total_is_flagged():
    design = practicals()["buckets"].design
    heavier = design.with_things(design.parts[0].replace(right_mass=3))
    assert table_of("buckets").with_run(simulate(heavier), "more").also_changed[-1] == (
        "Pulley 1 total mass, 4 balls → 4.9 balls",
    )


def test_real_instruments_scatter_as_stated_and_the_same_for_the_same_seed():
    run, empty = run_at("pendulum", 100), replace(table_of("pendulum"), rows=(), real=True)

    def filled(results):
        for number in range(MOST_ROWS):
            results = results.with_run(run, str(number))
        return results

    results = filled(empty)
    readings = [row.value("T") for row in results.rows]
    assert fmean(readings) == pytest.approx(table_of("pendulum").rows[1].value("T"), abs=3 * 0.02 / 10)
    assert stdev(readings) == pytest.approx(0.02, rel=0.25) and {row.cells["T"].error for row in results.rows} == {0.02}
    assert filled(empty) == results != filled(replace(empty, seed=8))
    (mean,) = analysed(results).graph.means
    assert mean == pytest.approx((1, fmean(readings), stdev(readings) / 10, 100))
    with pytest.raises(Refusal, match="room for 100"):
        results.with_run(run, "one more")


def test_a_line_drawn_in_metres_is_the_same_line_in_pixels():
    results = table_of("sliding")
    own = stored_line(analysed(results, up="square").graph, StraightLine(19.62, 0.5))
    assert analysed(results, PIXELS, up="square", own_line=own).own_line == pytest.approx((1962, 5000))


@given(
    st.lists(st.tuples(st.floats(-2500, 2500), st.none() | st.floats(-5000, 5000)), max_size=6),
    st.sampled_from(list(FORMS)),
    st.sampled_from(list(FORMS)),
    st.sampled_from(list(SHAPES)),
)
def test_any_rows_on_any_axes_give_finite_numbers_or_a_reason(pairs, across, up, shape):
    results = table_of("sliding")
    first = results.rows[0]
    rows = tuple(
        ResultsRow(str(n), {"h": ResultsCell(x), "v": ResultsCell(y)}, first.setup, first.model_version)
        for n, (x, y) in enumerate(pairs)
    )
    analysis = analysed(replace(results, rows=rows), across=across, up=up, shape=shape, own_line=(1, 1))
    assert bool(analysis.fit) != bool(analysis.problem)
    said = [analysis.constants, analysis.fit_text, analysis.own_line_text, analysis.law, analysis.means_in_words]
    assert not re.search(r"\b(nan|inf)\b", f"{said} {picture(analysis)}")


def test_a_table_is_stored_whole_and_a_damaged_one_is_refused():
    results = replace(table_of("spring"), plot=Plot("root", "inverse", "power", (1, 2)))
    data = json.loads(json.dumps(to_data(results)))
    assert from_data(data) == results
    for damaged in (None, data | {"version": 3}, data | {"table": data["table"] | {"builds": []}}):
        with pytest.raises(Refusal):
            from_data(damaged)


def test_the_report_has_the_table_the_graph_and_the_fit_in_metres():
    results = replace(table_of("rolling"), plot=Plot(up="square", shape="line")).leaving_out("50", True)
    report = lab_report([], results=results, reader=Reader(units=METRES), author="<b>")
    words = re.sub("<[^>]*>", " ", report.partition("</style>")[2])
    assert report.count("<circle cx") >= 3 and "Left out." in words and "g = 9.81" in words
    assert "px" not in words and "&lt;b&gt;" in words


GERMAN = Reader("de", ",", METRES)


def test_every_columns_label_is_made_again_from_what_is_stored():
    for design in (every_kind(), practicals()["sliding"].design):
        for name, variable in variables_of(design).items():
            label = variable_label(name, started(design, name, "steps", 1).columns[0].kind)
            assert GERMAN.say(label) == GERMAN.say(variable.title(design))
        for name, measure in measures_of(design).items():
            label = measure_label(name, started(design, "gravity", name, 1).columns[1].kind)
            assert GERMAN.say(label) == GERMAN.say(measure.label)


def test_a_handed_in_table_is_reported_in_the_readers_language_and_units():
    slip = run_at("pendulum", 80, practicals()["pendulum"].design.replace(gravity=162))
    results = replace(table_of("pendulum"), plot=Plot(up="square", shape="line"))
    results = results.with_run(slip, "slip").leaving_out("slip", True)
    stored = from_data(json.loads(work.of_table(results, "", "").record))
    report = lab_report([], results=stored, reader=GERMAN)
    text = re.sub("<[^>]*>", " ", report.partition("</style>")[2])
    assert '<html lang="de">' in report and "Periodendauer" in text and "9,81 m/s² → 1,62 m/s²" in text
    assert re.search(r"g = 9,\d{3} ± 0,\d{3} m/s²", text) and not re.search(r"px|\d\.\d", text)
    _, fit = for_reader(graph_tables(analysis_of({"": stored}, stored.plot, METRES)), GERMAN)
    assert next(iter(fit.rows))[:2] == ["y = slope × x + intercept", "slope"]
