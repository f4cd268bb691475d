import csv
import io
import math

import pytest

from learning.exports.evidence import run_data, run_tables
from learning.exports.scaling import for_reader
from learning.exports.tables import to_csv
from learning.reports.report import lab_report
from learning.traces.trace import Trace
from model.language.reader import Reader
from model.parts import Ball, Lever, Pulley
from model.simulate import simulate
from model.units import METRES
from tests.model.runs.joined import cart, every_source, trolley, winch
from tests.model.scenes import G, scene

IN_METRES = Reader(units=METRES)


def loaded(design, **options):
    return Trace(simulate(design, forces=True, **options), "")


def tables_of(trace):
    texts = {it.name: to_csv(it).decode("utf-8-sig") for it in for_reader(run_tables([trace]), IN_METRES)}
    return {name: list(csv.DictReader(io.StringIO(text))) for name, text in texts.items()}


def test_a_trolleys_forces_tension_and_measures_are_in_newtons():
    tables = tables_of(loaded(trolley(), seconds=1))
    now = [row for row in tables["forces"] if (row["time_s"], row["part"]) == ("0.5", "block-1")]
    assert {(row["kind"], row["by"]): (float(row["x_N"]), float(row["y_N"])) for row in now} == {
        ("weight", ""): pytest.approx((0, 10)),
        ("normal", "ramp-1"): pytest.approx((0, -10), abs=1e-3),
        ("tension", "rope-1"): pytest.approx((2, 0), abs=1e-3),
        ("resultant", ""): pytest.approx((2, 0), abs=1e-3),
    }
    assert {row["moment_N_m"] for row in now} == {""}
    assert [float(row["tension_N"]) for row in tables["tensions"]] == pytest.approx([2] * 61, rel=1e-3)
    (measure,) = (row for row in tables["measures"] if row["measure"] == "rope-1.tension")
    assert (float(measure["value"]), measure["unit"]) == (pytest.approx(2, rel=1e-3), "N")


def test_a_landing_is_a_knock_in_newton_seconds():
    trace, impulse = loaded(scene(Ball(x=500, y=366, bounce=0, mass=2))), 2 * math.sqrt(2 * G * 200)
    (row,) = tables_of(trace)["knocks"]
    assert (row["by"], float(row["impulse_y_N_s"])) == ("floor", pytest.approx(-impulse / 100))
    assert run_data(trace)["knocks"]["ball"] == [
        {"t": pytest.approx(math.sqrt(400 / G)), "by": "floor", "x": 0, "y": pytest.approx(-impulse)}
    ]


def test_levers_and_gears_have_moments_and_nothing_else_has():
    lever = run_data(loaded(scene(None, Lever(x=500, y=300, pivot=0.25, damping=0)), seconds=0.1))["forces"]["lever-1"]
    assert lever["weight"]["moment"][0] == pytest.approx(G * 75, rel=1e-3)
    forces = run_data(loaded(winch()))["forces"]
    assert abs(forces["gear-2"]["tension"]["moment"][-1]) == pytest.approx(2 * G * 15, rel=1e-3)
    assert abs(forces["gear-1"]["motor"]["moment"][-1]) == pytest.approx(G * 15, rel=1e-3)
    assert forces["block-1"]["tension"].keys() == {"x", "y"}
    driven = cart().with_values({"pin-1.torque": 5000, "pin-1.speed": 5})
    assert "motor" not in run_data(loaded(driven, seconds=0.2))["forces"]["ball-1"]


def test_each_bucket_has_its_own_forces():
    trace = loaded(scene(None, Pulley(x=500, y=100, right_mass=1.5, damping=0)), seconds=0.5)
    forces = run_data(trace)["forces"]
    assert [forces[it]["resultant"]["y"][10] for it in ("pulley-1", "pulley-1.left")] == pytest.approx([150, -100])
    assert {row["type"] for row in tables_of(trace)["forces"]} == {"pulley"}


def test_what_was_released_keeps_its_place():
    trace = Trace(simulate(every_source(), energy=True), "")
    data, tables = run_data(trace), tables_of(trace)
    assert "forces" not in data and list(tables)[-2:] == ["measures", "tensions"]
    assert list(data["samples"])[-4:] == ["travel_speeds", "energy", "tensions", "extensions"]
    kinds = ("ball", "domino", "block", "lever", "pendulum", "spring", "pulley")
    released = [f"{kind}_{form}" for kind in kinds for form in ("kinetic", "potential")]
    released += ["motor_work", "impact_loss", "friction_loss", "damping_loss", "remainder"]
    assert list(data["samples"]["energy"])[:19] == released
    released += [f"store_{name}" for name in ("movement", "height", "spring", "warmed")]
    assert list(tables["samples"][0])[8:31] == [f"energy_{name}_J" for name in released]


def test_the_report_gives_a_trolleys_tension_and_acceleration():
    report = lab_report([Trace(simulate(trolley()), "")], reader=IN_METRES)
    assert 'Tension in Rope 1: <b class="time">2.000 N</b>' in report
    assert 'Acceleration of Block 1: <b class="time">1.000 m/s²</b>' in report
