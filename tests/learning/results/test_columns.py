import csv
import io
import json
import math
import re
from dataclasses import replace

import openpyxl
import pytest

from learning.classroom import work
from learning.classroom.fingerprints import _fingerprint, table_fingerprint
from learning.exports.tables import to_csv
from learning.exports.workbook import to_xlsx
from learning.lessons import lessonfile
from learning.lessons.tables import home_of, layout_of, table_for
from learning.reports.report import lab_report
from learning.results import findings
from learning.results.analysis import analysis_of
from learning.results.arranging import laid_out, with_column, without_column
from learning.results.columns import ResultsColumn, of_model
from learning.results.entering import restored, with_time, with_typed
from learning.results.exports import many_tables, own_table
from learning.results.pasting import pasted
from learning.results.pooling import pooled_by
from learning.results.table import Plot, Results, started
from learning.results.tablefile import from_data, to_data
from learning.results.units import number_in
from learning.results.values import values_of
from model.designs import buildfile
from model.designs.design import Design
from model.errors import Refusal
from model.language.reader import ENGLISH, Reader
from model.parts import Pendulum
from model.simulate import simulate
from model.units import METRES, PIXELS
from tests.released import stored

SWING = Design(gravity=981, seconds=6, ball=None, parts=[Pendulum(id="bob", x=500, y=100, angle=5, damping=0)])
BLANK = Results((ResultsColumn("x", "typed"), ResultsColumn("y", "typed")), 0)
GERMAN = Reader("de", ",", METRES)
BY_HAND = [
    {"symbol": "L", "changes": "bob.length"},
    {"symbol": "t", "label": "Ten swings", "unit": "s"},
    {"symbol": "T", "formula": "t/10", "stands_for": "bob.period"},
]


def calculating(results, symbol, formula, **more):
    return with_column(results, ResultsColumn(symbol, "calculated", formula=formula, **more))


def swung(results, *lengths, **values):
    for length in lengths:
        run = simulate(SWING.with_values({"bob.length": length, **values}))
        results = results.with_run(run, str(len(results.rows)))
    return results


def numbers(results, units=METRES):
    return [(it.title, list(it.numbers)) for it in values_of(results, units).values()]


def lesson_of(*tables, **more):
    design = json.loads(buildfile.dumps(SWING))["design"]
    steps = [{"design": design, **more} | ({"table": it} if it else {}) for it in tables]
    return lessonfile.loads(json.dumps({"title": "Swings", "steps": steps}))


def period(metres):
    return 2 * math.pi * math.sqrt(metres / 9.81)


@pytest.fixture(scope="module")
def swings():
    return swung(started(SWING, "bob.length", "bob.period", 7), 50, 100, 200)


@pytest.mark.parametrize("units", [METRES, PIXELS])
@pytest.mark.parametrize(("across", "up"), [("L", "Q"), ("Q", "L")])
@pytest.mark.parametrize("unit", ["", "ms^2"])
def test_the_law_is_found_through_a_calculated_power_either_way_round(swings, across, up, unit, units):
    results = calculating(swings, "Q", "T²", unit=unit)
    found = analysis_of({"": results}, Plot(shape="line", across_column=across, up_column=up), units).law_found
    assert found.constant.value == pytest.approx(units.value(981, "px/s²"), rel=0.002)


@pytest.mark.parametrize("formula", ["2 T²", "T² + {1 s²}", "T² L / L", "T^3"])
def test_no_law_is_claimed_for_another_formula(swings, formula):
    assert not analysis_of({"": calculating(swings, "Q", formula)}, Plot(shape="line", up_column="Q"), METRES).law


def test_hand_readings_give_their_own_constant():
    results = table_for(lesson_of({"columns": BY_HAND, "graph": {"across": "L", "up": "T", "fit": "line"}}), 0)
    for length in (50, 100, 200):
        results, _ = with_time(swung(results, length), 10.3 * period(length / 100))
    found = findings.quantities(replace(results, plot=replace(results.plot, up="square")))
    assert number_in(found["constant"], "N/kg") == pytest.approx(9.81 / 1.03**2, rel=0.002)
    assert number_in(findings.column(results, "T")[1], "ms") == pytest.approx(1030 * period(1), abs=1)
    with pytest.raises(Refusal, match="Run first"):
        with_time(results, 1)


def test_a_second_changed_value_is_filled_in_and_no_longer_flagged(swings):
    results = swung(swings, 100, **{"bob.mass": 5})
    assert results.also_changed[-1]
    results = calculating(with_column(results, of_model(SWING, "changed", "bob.mass")), "E", "m g L")
    results, mass = swung(results, 150, **{"bob.mass": 2}), SWING.parts[0].mass
    energies = [9.81 * it for it in (mass / 2, mass, 2 * mass, 5, 3)]
    assert not any(results.also_changed) and numbers(results)[-1] == ("m g L (J)", pytest.approx(energies))
    assert numbers(results, PIXELS)[-1] == ("m g L (balls·px²/s²)", pytest.approx([1e4 * it for it in energies]))
    assert swung(results, 100, gravity=162).also_changed[-1]


def test_two_measures_have_errors_of_their_own(swings):
    results = with_column(replace(swings, real=True), of_model(SWING, "measured", "bob.top_speed"))
    results = swung(results, 100, 100, 100)
    assert [row.value("v") is None for row in results.rows] == [True] * 3 + [False] * 3
    assert {(row.cells["T"].error, row.cells["v"].error) for row in results.rows[3:]} == {(0.02, 3)}
    assert "bob.top_speed_error_m_per_s" in own_table(results, METRES).columns


def test_a_hidden_gravity_reaches_no_formula(swings):
    results = calculating(replace(swings, rows=()), "G", "g").with_run(simulate(SWING), "1", hides_gravity=True)
    assert numbers(results)[-1][1] == [None]
    with pytest.raises(Refusal, match="hides gravity"):
        lesson_of({"columns": [BY_HAND[0], {"symbol": "G", "formula": "g L"}]}, hidden=["gravity"])


def test_a_cell_keeps_its_digits_and_whatever_is_no_number():
    results = with_column(BLANK, ResultsColumn("x", "typed", unit="cm"), "x")
    for place, text in enumerate(("2,50", "0.3 m", "1,125", "1.125", "l2", "1e999")):
        results = with_typed(results, place, "x", text, GERMAN)
    cells = [(row.cells["x"].value, row.cells["x"].text) for row in from_data(to_data(results)).rows]
    assert cells == [(2.5, "2.50"), (30, "30"), (1.125, "1.125"), (None, "1.125"), (None, "l2"), (None, "1e999")]
    assert len(with_typed(results, 5, "x", " ", GERMAN).rows) == 5
    with pytest.raises(Refusal, match="room for 100"):
        with_typed(results, 100, "x", "1", GERMAN)


@pytest.mark.parametrize(
    "text",
    [
        "Length (cm)\tTime (s)\r\n25\t1.125\r\n50\t\r\n100\t2.01\r\n",
        "Length / cm\tTime / s\n25\t1,125\n50\t-\n100\t2,01",
        "My pendulum\t\t\n\t\t\n\tLength [cm]\tTime in s\n\t25\t1.125\n\t50\t#DIV/0!\n\n\t100\t2.01",
        "Length\tTime\ncm\ts\n25\t1.125\n50\n100\t2.01",
        'No.\t"Length\n(cm)"\tTime (s)\tNotes\n1\t25\t1.125\tgood\n2\t50\t\tslipped\n3\t100\t2.01\t',
        "Length\tTime\n25 cm\t1.125 s\n0.5 m\t\n100 cm\t2.01 s",
        "Length (cm);Time (s)\n25;1,125\n50;\n100;2,01",
        "Length (cm),Time (s)\n25,1.125\n50,\n100,2.01",
    ],
)
@pytest.mark.parametrize("reader", [ENGLISH, GERMAN])
def test_what_a_spreadsheet_copies_becomes_a_table(text, reader):
    found = numbers(pasted(BLANK, 0, "x", text, reader))
    assert found == [("Length (cm)", [25, 50, 100]), ("Time (s)", [1.125, None, 2.01])]


def test_a_paste_goes_under_its_own_headings_in_their_units_or_is_refused_whole():
    results = pasted(BLANK, 0, "x", "Length (cm)\tTime (s)\n25\t1", ENGLISH)
    results = pasted(results, 1, "L", "time (ms)\tlength (m)\n1400\t0.5", ENGLISH)
    results = pasted(results, 2, "t", "1,5\n\n2,5", ENGLISH)
    assert [it for _, it in numbers(results)] == [[25, 50, None, None, None], [1, 1.4, 1.5, None, 2.5]]
    for text, why in (("a (kg)\tb\n1\t2", "in kg"), ("a\tb", "no numbers"), ("1\t2\n" * 101, "room for 100")):
        with pytest.raises(Refusal, match=why):
            pasted(results, 0, "L", text, ENGLISH)


def test_no_pasted_row_or_column_slips_out_of_its_place():
    results = pasted(BLANK, 0, "x", "a\tb\n1\tabout 2\n1\xa0200\t4", ENGLISH)
    assert numbers(results) == [("a", [1, 1200]), ("b", [None, 4])] and results.rows[0].cells["b"].text == "about 2"
    assert [it[0] for _, it in numbers(pasted(results, 0, "a", "5\t\t6", ENGLISH))] == [5, None, 6]


def test_benches_pool_whatever_their_units_order_and_formulas():
    first = pasted(BLANK, 0, "x", f"L (cm)\tT (s)\n25\t{period(0.25)}\n100\t{period(1)}", ENGLISH)
    first = replace(calculating(first, "Q", "T^2"), plot=Plot(up_column="Q"))
    second = pasted(BLANK, 0, "x", f"Zeit (ms)\tLänge (m)\n{1000 * period(2)}\t2", ENGLISH)
    assert pooled_by(first) == pooled_by(second) != pooled_by(pasted(BLANK, 0, "x", "m (g)\tT (s)\n1\t2", ENGLISH))
    analysis = analysis_of({"Ann": first, "Ben": second}, Plot(shape="proportion"), PIXELS)
    assert [it.x for it in analysis.graph.points] == [25, 100, 200] and analysis.constants[0].unit == "s²/cm"
    assert analysis.constants[0].estimate.value == pytest.approx(4 * math.pi**2 / 981)


def test_a_column_is_renamed_in_its_formulas_and_stays_while_one_needs_it(swings):
    results = calculating(swings, "G", "4π²L/T²")
    renamed = with_column(results, replace(results.columns[0], symbol="len"), "L")
    assert renamed.columns[-1].formula == "4π²len/T²"
    assert numbers(renamed)[-1] == ("4π²len/T² (m/s²)", pytest.approx([9.81] * 3, rel=0.002))
    with pytest.raises(Refusal, match="needs this column"):
        without_column(results, "T")
    with pytest.raises(Refusal, match="cannot be turned into kg"):
        calculating(swings, "Q", "T^2", unit="kg")
    later = swung(renamed, 80)
    assert [row.value("L") for row in restored(later, results).rows] == [50, 100, 200, 80]


def test_files_keep_headings_as_text_and_say_what_was_typed(swings):
    results = with_column(swings, ResultsColumn("t", "typed", "=1+1 <b>_px", "s"))
    results = calculating(with_typed(with_typed(results, 0, "t", "14.2", ENGLISH), 1, "t", "=A1", ENGLISH), "P", "t/10")
    header, first, second, _ = csv.reader(io.StringIO(to_csv(own_table(results, METRES)).decode("utf-8-sig")))
    assert header[4:6] == ["'=1+1 <b>_px, t (s)", "P = t/10 (s)"]
    assert (first[1], first[4:6], second[4:6]) == ("0.5", ["14.2", "1.42"], ["'=A1", ""])
    for table in (own_table(results, METRES), many_tables([results], {})):
        cells = [cell for row in openpyxl.load_workbook(io.BytesIO(to_xlsx([table]))).active for cell in row]
        assert {cell.data_type for cell in cells if str(cell.value).startswith("=")} == {"s"}
    assert [row[-1] for row in many_tables([results], {}).rows][:3] == ["measured", "typed", "calculated"]
    report = lab_report([], results=from_data(json.loads(work.of_table(results, "", "").record)))
    assert all(it in report for it in ("t: Typed by hand", "T: Measured by the model", "1.420", "&lt;b&gt;"))
    assert "model" not in re.sub(
        "<style.*</style>", "", lab_report([], results=pasted(BLANK, 0, "x", "1\t2", ENGLISH)), flags=re.S
    )


def test_a_released_table_keeps_its_fingerprint_and_takes_a_lessons_new_columns():
    old = stored("results-1.json")
    results, table = from_data(old), old["table"]
    rows, plot = [list(row.values()) for row in table["rows"]], list(table["plot"].values())
    assert table_fingerprint(results) == _fingerprint(table["seed"], rows, plot)
    length, time = (replace(it, symbol=symbol, is_set=True) for it, symbol in zip(results.columns, "TL", strict=True))
    wider = laid_out(calculating(results, "Q", "T^2"), Results((length, ResultsColumn("Q", "typed"), time), 0))
    assert [it.formula for it in wider.columns] == ["", "", "", "L^2"] and wider.plotted() == (length, time)
    assert [row.value("L") for row in wider.rows] == [row["reading"] for row in table["rows"]]


def test_later_steps_go_on_with_a_table_and_a_layout_is_written_back_whole():
    more = {"continues": True, "columns": [{"symbol": "Q", "formula": "T²"}], "graph": {"across": "L", "up": "Q"}}
    lesson = lessonfile.loads(lessonfile.dumps(lesson_of(None, {"columns": BY_HAND}, None, more)))
    assert [home_of(lesson, number) for number in range(4)] == [None, 1, None, 1]
    assert layout_of(table_for(lesson, 3), table_for(lesson, 1)) == more
    assert layout_of(table_for(lesson, 1))["columns"] == BY_HAND


@pytest.mark.parametrize(
    ("table", "why"),
    [
        ({"continues": True}, "No earlier step"),
        ({"columns": BY_HAND[:1]}, "at least two"),
        ({"changes": "bob.length"}, "Choose what you change"),
        ({"columns": [*BY_HAND, {"symbol": "L"}]}, "Column 4: Another column"),
        ({"columns": [*BY_HAND, {"symbol": "2x"}]}, "cannot stand for"),
        ({"columns": [*BY_HAND, {"symbol": "x", "formula": "L + t"}]}, "do not fit"),
        ({"columns": [*BY_HAND, {"symbol": "x", "measures": "bob.colour"}]}, "nothing called"),
        ({"columns": [*BY_HAND, {"symbol": "x", "unit": "kg", "stands_for": "bob.period"}]}, "cannot be turned"),
        ({"columns": BY_HAND, "graph": {"across": "L", "up": "Z"}}, "graph needs"),
        ({"columns": [{"symbol": "x", "formular": "1"}]}, 'Did you mean "formula"'),
    ],
)
def test_a_wrong_layout_is_refused_with_its_reason(table, why):
    with pytest.raises(Refusal, match=why):
        lesson_of(table)
