import csv
import io
import re
from dataclasses import replace
from html import escape

import pytest

import presets
from learning.comparing.comparison import comparison_tables, outcome_cells
from learning.exports.evidence import run_tables
from learning.exports.tables import to_csv
from learning.lessons.library import starter_step
from learning.reports.report import lab_report
from learning.reports.sketch import style
from learning.traces.trace import Trace
from model.designs import buildfile
from model.designs.design import Design
from model.parts import Lever, Pulley, Ramp, Spring
from model.simulate import simulate
from tests.learning.scenes import AWKWARD_LABELS, every_kind, everything, glide, trace


def read(traces):
    texts = {table.name: to_csv(table).decode("utf-8-sig") for table in comparison_tables(traces)}
    return {name: list(csv.DictReader(io.StringIO(text, newline=""))) for name, text in texts.items()}


def test_runs_with_different_parts_share_tidy_tables():
    traces = [trace(glide()), trace(everything())]
    tables = read(traces)
    assert all(None not in row and None not in row.values() for rows in tables.values() for row in rows)
    assert [row["run"] for row in tables["samples"]] == ["1"] * len(traces[0].run.t) + ["2"] * len(traces[1].run.t)
    assert {(row["run"], row["type"]) for row in tables["parts"]} == {
        ("2", "wheel"),
        ("2", "pendulum"),
        ("2", "domino"),
    }
    assert [float(row["time_s"]) for row in tables["events"]] == [event.t for event in traces[1].run.events]
    assert tables["runs"][0]["goal_time_s"] == ""


def test_samples_are_those_of_the_glide():
    for row in read([trace(glide(direction=180, speed=10))])["samples"]:
        assert float(row["x_px"]) == pytest.approx(100 - 10 * float(row["time_s"]))
        assert (float(row["vx_px_per_s"]), float(row["height_px"])) == pytest.approx((-10, 580 - 300 - 14))


def test_a_run_can_be_repeated_from_its_row():
    kept = trace(everything().replace(name="a;=1,-2"))
    (row,) = read([kept])["runs"]
    again = simulate(buildfile.loads(row["design"]))
    assert again.design.seconds == float(row["time_limit_s"])
    assert again.design == kept.run.design and again.events == kept.run.events


def test_energy_columns_are_empty_for_a_run_without_the_account():
    run = simulate(glide(), seconds=0.1)
    samples = read([Trace(run, ""), Trace(replace(run, energy={"kinetic": run.ball.speed**2 / 2}), "")])["samples"]
    assert {(row["run"], row["energy_kinetic_px2_per_s2"]) for row in samples} == {("1", ""), ("2", "5000")}


def test_the_energy_bars_are_columns_and_the_springs_has_no_height_in_it():
    design = Design(ball=None, parts=(Spring(id="spring-1", x=300, y=300, stiffness=40, squeeze=20),), seconds=0.1)
    run = simulate(design, energy=True)
    first = read([Trace(run, "")])["samples"][0]
    spring, height = (float(first[f"energy_store_{name}_px2_per_s2"]) for name in ("spring", "height"))
    assert spring == pytest.approx(40 * 20**2 / 2) and height > 0
    assert spring + height == pytest.approx(float(first["energy_spring_potential_px2_per_s2"]))


def test_a_comparison_says_what_changed():
    tables = read([trace(glide()), trace(glide().replace(gravity=100))])
    assert [row["fair_test"] for row in tables["runs"]] == ["", "true"]
    assert [(row["run"], row["field"], row["from"], row["to"]) for row in tables["changes"]] == [
        ("2", "gravity", "0", "100")
    ]


def test_the_report_holds_the_evidence_and_needs_nothing_else():
    first = replace(trace(everything(), "First", "It will arrive"), experiment="marble-delivery")
    second = trace(everything().with_values({"ramp-1.angle": 25}), "Steeper")
    report = lab_report([first, second], conclusion="Steeper is not better.")
    wanted = ["It will arrive", "No prediction was made", "Ramp 1 angle, 15° → 25°", "a fair test", "not better"]
    for text in (*wanted, starter_step("marble-delivery").title, *outcome_cells(second.run), "1 cm"):
        assert text in report
    assert not re.search(r"<script|<link|src=|href=|url\(", report)


@pytest.mark.parametrize("text", AWKWARD_LABELS)
def test_typed_text_stays_text_in_the_report(text):
    design = everything().replace(name=text)
    design = design.replace(parts=[design.parts[0].replace(id=text), *design.parts[1:]])
    report = lab_report([trace(design, text, text)], author=text, question=text, conclusion=text)
    assert "<b>x" not in report
    assert report.count(escape(text).replace("&quot;", "&#34;")) >= 7


def test_thirty_traces_all_look_different():
    assert len({style(index) for index in range(30)}) == 30


def test_a_machine_without_a_ball_has_all_its_numbers_in_the_tables():
    kept = trace(every_kind())
    tables, run = read([kept]), kept.run
    assert {row["x_px"] for row in tables["samples"]} == {tables["runs"][0]["top_speed_px_per_s"]} == {""}
    assert {row["type"] for row in tables["tracks"]} == {"ball", "block", "pendulum"}
    assert {row["type"] for row in tables["travel"]} == {"spring", "pulley"}
    # Ball 1 falls 100 px to the gate: t = √(2 × 100 / 500), v = 500 t.
    crossing = next(row for row in tables["events"] if row["kind"] == "gate")
    measures = {row["measure"]: (row["value"], row["unit"]) for row in tables["measures"]}
    assert (crossing["by"], float(crossing["time_s"])) == ("ball-1", pytest.approx(0.4**0.5))
    assert measures["gate-1.speed"] == (crossing["speed_before_px_per_s"], "px/s")
    assert {row["target"] for row in tables["chain"] if row["through"] == "gate-1"} == {"spring-1", "pendulum-1"}
    falling = [row for row in tables["tracks"] if row["part"] == "ball-1" and float(row["time_s"]) < 1]
    assert [float(row["height_px"]) for row in falling] == pytest.approx(466 - 250 * run.t[run.t < 1] ** 2)


def test_the_report_tells_the_chain():
    report = lab_report([trace(every_kind())])
    assert "Ball 1 set off Pendulum 1 through Gate 1" in report and "(a row of 3 tiles)" in report
    assert Pulley.leaves_out in report


@pytest.mark.parametrize(
    ("part", "chart"),
    [
        (Pulley(id="pulley-1", x=500, y=100, right_mass=2), "Travel (px)"),
        (Lever(id="lever-1", x=500, y=300, pivot=0.8), "Angle (°)"),
    ],
)
def test_without_a_ball_the_report_follows_what_moves_most(part, chart):
    report = lab_report([trace(Design(ball=None, parts=[Lever(id="lever-2", x=200, y=500), part]))])
    assert f"follow {part.label}." in report and chart in report


def test_a_report_where_nothing_can_move_has_no_charts():
    report = lab_report([trace(Design(ball=None, parts=[Ramp(id="ramp-1", x=300, y=300)]))] * 2)
    assert "against time" not in report and "Nothing changed" in report


@pytest.mark.parametrize("name", ["marble-delivery", "motor-powered-delivery", "playground-swing"])
def test_a_ball_that_rests_on_the_floor_has_a_height_of_zero(name):
    trace = Trace(simulate(presets.load(name), through_goal=True), name)
    for table in run_tables([trace]):
        if "height_px" in table.columns:
            rows = [dict(zip(table.columns, row, strict=True)) for row in table.rows]
            heights = [row["height_px"] for row in rows if row.get("part", "ball") == "ball"]
            assert heights[-1] == min(heights) == 0
